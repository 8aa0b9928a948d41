//! Solving the achievement family. `docs/methods/achievement.md` gives the overview.
//!
//! `verdict` reduces what is asked to attacks with deadlines. `paved` settles some at once.
//! `achiever` searches the games that are won by completing a set, and `avoider` the one that is
//! lost by it.

mod achiever;
mod avoider;
pub mod card_index;
mod entry;
mod hypergraph;
mod lemmas;
mod moves;
mod pairing;
mod paved;
pub mod plane;
mod potential;
mod prover;
mod schedule;
mod search;
mod stones;
mod symmetry;
mod threats;
mod verdict;
mod zone;

use proof::Writer;
use rules::{
    Asks, Game,
    achievement::{Board, Position, Rule},
};

use self::{achiever::Achiever, avoider::Avoider, paved::Paved, verdict::Engine};
use crate::{Budget, Solution, Stop, bits::Wide, with_width};

impl crate::Solve for Position {
    type Tables = ();

    fn solve(&self, (): &mut (), asks: Asks, budget: &Budget) -> Result<Solution, Stop> {
        solve(self, asks, budget)
    }
}

/// Answers what `asks` wants to know of `position`.
pub fn solve(position: &Position, asks: Asks, budget: &Budget) -> Result<Solution, Stop> {
    match position {
        Position::Finite(board) => solve_finite(board, asks, budget),
        Position::Plane(plane) => plane::solve(plane, asks, budget),
    }
}

/// Answers by search what `asks` wants to know of a finite board.
pub fn solve_finite(board: &Board, asks: Asks, budget: &Budget) -> Result<Solution, Stop> {
    let mut lemmas = Writer::default();
    let mut solution = solve_into(board, asks, budget, &mut lemmas)?;
    if asks.proof && solution.unfinished.is_none() {
        solution.proof = Some(lemmas.finish(board.setup(), solution.verdict.clone()));
    }
    Ok(solution)
}

/// As [`solve_finite`], but a proof's lines go to `lemmas`.
fn solve_into(
    board: &Board,
    asks: Asks,
    budget: &Budget,
    lemmas: &mut Writer,
) -> Result<Solution, Stop> {
    verdict::solve(&Paved { search: search(board, budget), budget }, board, asks, budget, lemmas)
}

/// The engine for the board's rule and size.
fn search<'a>(board: &Board, budget: &'a Budget) -> Result<Box<dyn Engine + 'a>, Stop> {
    const TOO_WIDE: Stop = Stop::Beyond("the search takes boards of at most 1024 cells");
    let cells = board.squares().len();
    if board.rule() == Rule::Avoid {
        with_width!(cells, B in [u64, Wide<16>] =>
            Ok(Box::new(Avoider::<B>::new(board, budget)?)), else Err(TOO_WIDE))
    } else {
        with_width!(cells, B in [u64, u128, Wide<6>, Wide<16>] =>
            Ok(Box::new(Achiever::<B>::new(board, budget)?)), else Err(TOO_WIDE))
    }
}
