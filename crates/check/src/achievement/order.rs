//! Who moves when. A clock is the number of plies left before the deadline.

use rules::achievement::{Board, Side};

use super::{Goal, Task};

/// The highest clock: more plies than any board has cells.
pub const FOREVER: usize = 9999;

/// The order of play up to one deadline.
pub struct Order {
    goal: Goal,
    /// Where plies are listed, whether the attacker plays each ply, from the deadline backwards.
    /// Otherwise turns alternate, and the attacker moves when the clock is odd.
    listed: Option<Vec<bool>>,
}

impl Order {
    /// The order for the cards of `goal`, where `attacker` has so many `turns`. The deadline
    /// comes just after the last of them.
    pub fn new(board: &Board, goal: Goal, attacker: Side, turns: Option<usize>) -> Self {
        let listed = board.plies().map(|plies| {
            let (mut end, mut seen, mut turns) = (0, 0, turns.unwrap_or(usize::MAX));
            for turn in plies.chunk_by(PartialEq::eq) {
                seen += turn.len();
                if turn[0] == attacker && turns > 0 {
                    (end, turns) = (seen, turns - 1);
                }
            }
            plies[..end].iter().rev().map(|&side| side == attacker).collect()
        });
        Self { goal, listed }
    }

    /// The highest clock that there is.
    pub fn longest(&self) -> usize {
        self.listed.as_ref().map_or(FOREVER, Vec::len)
    }

    /// The clock of `task` at the question's position.
    pub fn start(&self, board: &Board, task: Task) -> usize {
        let waits = usize::from(board.mover() != task.attacker());
        match task.turns {
            _ if self.listed.is_some() => self.longest(),
            None => FOREVER - waits,
            Some(0) => 0,
            Some(turns) => 2 * turns - 1 + waits,
        }
    }

    fn attacker_moves(&self, clock: usize) -> bool {
        self.listed.as_ref().map_or(clock % 2 == 1, |plies| plies[clock - 1])
    }

    /// How many stones the hero places, from `clock` on, before the enemy's next.
    pub fn hero_run(&self, clock: usize) -> usize {
        let is_heros = |&clock: &usize| self.attacker_moves(clock) == (self.goal == Goal::Win);
        (1..=clock).rev().take_while(is_heros).count()
    }

    /// How many stones the attacker places from `clock` on.
    pub fn attacker_stones(&self, clock: usize) -> usize {
        let count = |plies: &Vec<bool>| plies[..clock].iter().filter(|&&attacks| attacks).count();
        self.listed.as_ref().map_or(clock.div_ceil(2), count)
    }

    /// Whether the attacker ever places two stones running, from `clock` on.
    pub fn attacker_repeats(&self, clock: usize) -> bool {
        self.listed
            .as_ref()
            .is_some_and(|plies| plies[..clock].windows(2).any(|two| two[0] && two[1]))
    }

    /// Whether a card for the clock `stated` serves at the clock `actual`. With alternate turns, a
    /// win serves any later deadline and a hold any earlier one, and the hero may waste a move.
    pub fn serves(&self, stated: usize, actual: usize) -> bool {
        match self.goal {
            _ if self.listed.is_some() => stated == actual,
            _ if self.hero_run(stated) > self.hero_run(actual) => false,
            Goal::Win => stated <= actual,
            Goal::Hold => stated >= actual,
        }
    }
}
