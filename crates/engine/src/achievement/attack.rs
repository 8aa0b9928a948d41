//! The one question that every engine of this family answers.

use proof::Writer;
use rules::{
    Game,
    achievement::{Board, Side},
};

use super::schedule::{
    Deadline,
    Role::{self, Attacker, Defender},
};
use crate::search::{Budget, Stop};

/// Ends a proof that cannot be finished, which is a fault in an engine.
pub const DISAGREES: Stop =
    Stop::Beyond("the proof does not bear out the search; please report this");

/// The question whether `attacker` can force a win on `board` before the `deadline`.
#[derive(Clone)]
pub struct Attack {
    pub board: Board,
    pub attacker: Side,
    pub deadline: Deadline,
}

impl Attack {
    /// The role of the player to move.
    pub fn mover(&self) -> Role {
        if self.board.mover() == self.attacker { Attacker } else { Defender }
    }

    pub fn after(&self, cell: usize) -> Self {
        let mut board = self.board.clone();
        board.apply(cell);
        Self { board, attacker: self.attacker, deadline: self.deadline.next() }
    }

    /// Who has succeeded, if the game or the time is over.
    pub fn result(&self) -> Option<Role> {
        match self.board.result() {
            Some(winner) if winner == self.board.player(self.attacker).into() => Some(Attacker),
            None if self.deadline.plies > 0 => None,
            _ => Some(Defender),
        }
    }

    /// Whether the attacker ever places two stones running.
    pub fn repeats(&self) -> bool {
        let plies = self.board.plies().unwrap_or_default();
        plies.windows(2).any(|two| two == [self.attacker; 2])
    }
}

/// Who succeeds in an attack, and by which move if he is to move.
pub type Decision = (Role, Option<usize>);

/// A solver of attacks on one game. It is given only positions in play, with any free cell legal.
pub trait Engine: Send {
    fn decide(&self, attack: &Attack, budget: &Budget) -> Result<Decision, Stop>;

    /// Writes the lemmas by which each role succeeds in its attack. Returns how many are cards.
    fn prove(
        &self,
        tasks: &[(Attack, Role)],
        writer: &mut Writer,
        budget: &Budget,
    ) -> Result<usize, Stop>;

    /// Disjoint pairs of free cells that block the attacker, if some are found quickly.
    fn pairs(&self, _attack: &Attack, _budget: &Budget) -> Result<Option<Vec<[usize; 2]>>, Stop> {
        Ok(None)
    }
}
