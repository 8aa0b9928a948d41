//! From attacks with deadlines to the winner, the length, the winning moves and the proof.

use proof::Writer;
use rules::{
    Asks, Game, Move, Verdict, Winner,
    achievement::{Board, Rule, Side},
};

use super::schedule::{
    Deadline,
    Role::{self, Attacker, Defender},
    Schedule,
};
use crate::{Budget, Solution, Stop};

/// Ends a proof that cannot be finished, which is a fault in an engine.
pub const DISAGREES: Stop =
    Stop::Beyond("the proof does not bear out the search; please report this");

/// The question whether `attacker` can force a win on `board` before `deadline` runs out.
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

    fn after(&self, cell: usize) -> Self {
        let mut board = self.board.clone();
        board.apply(cell);
        Self { board, attacker: self.attacker, deadline: self.deadline.next() }
    }

    /// Who has succeeded, if the game or the time is over.
    fn result(&self) -> Option<Role> {
        match self.board.result() {
            Some(winner) if winner == self.board.player(self.attacker).into() => Some(Attacker),
            None if self.deadline.plies > 0 => None,
            _ => Some(Defender),
        }
    }
}

/// Who succeeds in an attack, and by which move if he is to move.
pub type Decision = (Role, Option<usize>);

/// A solver of attacks on one game. It is given only positions in play, with any free cell legal.
pub trait Engine {
    fn decide(&self, attack: &Attack) -> Result<Decision, Stop>;

    /// Writes the lemmas by which each role succeeds in its attack. Returns how many are cards.
    fn prove(&self, tasks: &[(Attack, Role)], writer: &mut Writer) -> Result<usize, Stop>;
}

/// Answers what `asks` wants to know. Once the winner is known, a limit leaves only the rest open.
pub fn solve(
    engine: &dyn Engine,
    board: &Board,
    asks: Asks,
    budget: &Budget,
    lemmas: &mut Writer,
) -> Result<Solution, Stop> {
    let mut inquiry =
        Inquiry { engine, board, budget, tasks: Vec::new(), solution: Solution::default() };
    let winner = inquiry.winner()?;
    inquiry.solution.unfinished = inquiry.details(winner, asks, lemmas).err();
    Ok(inquiry.solution)
}

struct Inquiry<'a> {
    engine: &'a dyn Engine,
    board: &'a Board,
    budget: &'a Budget,
    /// The attacks that the verdict rests on, each with the role that succeeds.
    tasks: Vec<(Attack, Role)>,
    solution: Solution,
}

impl Inquiry<'_> {
    fn winner(&mut self) -> Result<Option<Side>, Stop> {
        let (board, mover) = (self.board, self.board.mover());
        let winner = if board.rule() == Rule::Weak {
            Some(if self.attack(Side::O, None)? == Attacker { Side::O } else { Side::X })
        } else if self.attack(mover, None)? == Attacker {
            Some(mover)
        } else if board.rule() == Rule::Strong
            && board.stones(Side::O).chain(board.stones(Side::X)).count() == 0
        {
            // Strategy stealing: the second player holds the empty board, so the first holds it
            // after any move, by the same strategy and the same lemmas.
            let mut sets_through = vec![0; board.squares().len()];
            board.sets(mover).iter().flatten().for_each(|&cell| sets_through[cell] += 1);
            let busiest = board.moves().max_by_key(|&cell| sets_through[cell]);
            self.solution.best_move = busiest.map(|cell| board.name(cell));
            None
        } else {
            (self.attack(mover.opponent(), None)? == Attacker).then_some(mover.opponent())
        };
        let named = winner.map_or(Winner::Draw, |side| board.player(side).into());
        self.solution.verdict = Verdict::won_by(named);
        Ok(winner)
    }

    fn details(
        &mut self,
        winner: Option<Side>,
        asks: Asks,
        lemmas: &mut Writer,
    ) -> Result<(), Stop> {
        if let Some(side) = winner {
            // Only the last attack bears on a win.
            self.tasks.drain(..self.tasks.len() - 1);
            if asks.shortest && self.tasks[0].1 == Attacker {
                self.solution.verdict.length = Some(self.length(side)? as u64);
            }
        }
        if asks.all_moves {
            let wins = winner == Some(self.board.mover());
            self.solution.winning_moves =
                Some(if wins { self.winning_moves()? } else { Vec::new() });
        }
        if asks.proof {
            self.prove(lemmas)?;
        }
        Ok(())
    }

    /// The fewest turns in which `winner` wins.
    fn length(&mut self, winner: Side) -> Result<usize, Stop> {
        self.tasks.clear();
        let mut turns = 0;
        while self.attack(winner, Some(turns))? == Defender {
            turns += 1;
        }
        self.tasks.drain(..turns.saturating_sub(1));
        Ok(turns)
    }

    fn winning_moves(&self) -> Result<Vec<Move>, Stop> {
        let attacker = if self.board.rule() == Rule::Weak { Side::O } else { self.board.mover() };
        let attack = self.question(attacker, None);
        let mut moves = Vec::new();
        for cell in self.board.moves() {
            if attack.result().is_some() || self.decide(&attack.after(cell))?.0 == attack.mover() {
                moves.push(self.board.name(cell));
            }
        }
        Ok(moves)
    }

    fn prove(&self, lemmas: &mut Writer) -> Result<(), Stop> {
        let mut tasks = Vec::new();
        for (attack, hero) in self.tasks.iter().filter(|(attack, _)| attack.result().is_none()) {
            if !attack.board.is_restricted() {
                tasks.push((attack.clone(), *hero));
            } else if let (_, Some(cell)) = self.decide(attack)? {
                tasks.push((attack.after(cell), *hero));
            } else {
                for cell in attack.board.moves() {
                    self.budget.check()?;
                    tasks.push((attack.after(cell), *hero));
                }
            }
        }
        tasks.retain(|(attack, _)| attack.result().is_none());
        self.engine.prove(&tasks, lemmas).map(drop)
    }

    /// Decides an attack from the question's position, and notes it and its move.
    fn attack(&mut self, attacker: Side, turns: Option<usize>) -> Result<Role, Stop> {
        let attack = self.question(attacker, turns);
        let (role, step) = self.decide(&attack)?;
        // Holding out to a deadline is no best move, since the game is lost after it.
        if role == attack.mover() && (role == Attacker || turns.is_none()) {
            let step = step.or(self.board.moves().next());
            self.solution.best_move = step.map(|cell| self.board.name(cell));
        }
        self.tasks.push((attack, role));
        Ok(role)
    }

    fn question(&self, attacker: Side, turns: Option<usize>) -> Attack {
        let deadline = Schedule::new(self.board).start(self.board, attacker, turns);
        Attack { board: self.board.clone(), attacker, deadline }
    }

    fn decide(&self, attack: &Attack) -> Result<Decision, Stop> {
        self.budget.check()?;
        if let Some(role) = attack.result() {
            return Ok((role, None));
        } else if !attack.board.is_restricted() {
            return self.engine.decide(attack);
        }
        for cell in attack.board.moves() {
            if self.decide(&attack.after(cell))?.0 == attack.mover() {
                return Ok((attack.mover(), Some(cell)));
            }
        }
        Ok((!attack.mover(), None))
    }
}
