//! Asking the engines about the positions of a game, a little time for each.

use std::{
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use engine::{Budget, Solution, Stop};
pub use rules::Outcome;
use rules::{Asks, Move, Player, Position};

use crate::record::{afresh, mover};

/// The engines, with the tables that they keep from one position to the next.
pub struct Analyst {
    engines: engine::Solver,
    budget: Budget,
}

/// What is known of a position, from one player's side.
#[derive(Clone, Debug)]
pub struct Appraisal {
    pub outcome: Outcome,
    /// The further turns that the winner needs.
    pub length: Option<u64>,
    pub nimber: Option<u64>,
    pub value: Option<values::Game>,
    /// The player's lead in boxes, or the king's points.
    pub score: Option<i64>,
    /// A best move of whoever is to move.
    pub best_move: Option<Move>,
    /// The limit that left part of the question open.
    pub unfinished: Option<Stop>,
}

impl Analyst {
    pub fn new(threads: usize, memory: usize) -> Self {
        Self { engines: engine::Solver::default(), budget: Budget::new(threads, memory) }
    }

    /// Ends every search from now on once `cancelled` is set.
    pub fn watch(&mut self, cancelled: Arc<AtomicBool>) {
        self.budget = self.budget.renewed(None).watched(cancelled, Arc::default());
    }

    pub const fn threads(&self) -> usize {
        self.budget.threads()
    }

    /// Frees the tables, and says how much memory that leaves.
    pub fn clear(&mut self) -> usize {
        self.engines = engine::Solver::default();
        self.budget.memory().total()
    }

    /// Answers a question about `position`, which must admit it.
    pub fn solve(
        &mut self,
        position: &Position,
        asks: Asks,
        time: Duration,
    ) -> Result<Solution, Stop> {
        let budget = self.budget.renewed(Some(time));
        budget.check()?;
        if budget.memory().spare() < budget.memory().total() / 2 {
            self.clear();
        }
        self.engines.solve(position, asks, &budget)
    }

    /// How `position` stands for `player`. What its game cannot be asked is left out.
    pub fn appraise(
        &mut self,
        position: &Position,
        player: Player,
        asks: Asks,
        time: Duration,
    ) -> Result<Appraisal, Stop> {
        let question =
            afresh(position).or(Err(Stop::Beyond("the position is too large to ask about")))?;
        let asks = question.game().admit(asks).map_or(Asks::default(), |()| asks);
        let Solution { verdict, value, best_move, unfinished, .. } =
            self.solve(&question, asks, time)?;
        let winner = verdict.winner.ok_or(unfinished.unwrap_or(Stop::Time))?;
        let to_move = player == mover(position);
        let alias = if to_move { mover(&question) } else { mover(&question).opponent() };
        let sign = if matches!(position, Position::Boxes(_)) && !to_move { -1 } else { 1 };
        Ok(Appraisal {
            outcome: Outcome::of(winner, alias),
            length: verdict.length,
            nimber: verdict.nimber,
            value,
            score: verdict.score.map(|score| sign * score),
            best_move,
            unfinished,
        })
    }
}

/// The position after a move, unless a limit of its game forbids it.
pub fn after(position: &Position, step: &Move) -> Result<Position, Stop> {
    let mut next = position.clone();
    next.game_mut()
        .make_move(step)
        .or(Err(Stop::Beyond("the move is past a limit of the game")))?;
    Ok(next)
}
