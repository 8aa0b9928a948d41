//! Solving the achievement family. `docs/methods/achievement.md` gives the overview.
//!
//! `verdict` reduces what is asked to attacks with deadlines. `builder` decides those in the games
//! that are won by completing a set, and `avoider` in the game that is lost by it.

mod arena;
mod avoider;
mod builder;
mod clock;
mod ledger;
mod library;
mod moves;
mod pairing;
pub mod plane;
mod potential;
mod prover;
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

use self::{avoider::Avoider, builder::Builder, verdict::Engine};
use crate::{Budget, Solution, Stop, bits::Wide, with_width};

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
    const TOO_WIDE: Stop = Stop::Beyond("the search takes boards of at most 1024 cells");
    let cells = board.squares().len();
    let engine: Box<dyn Engine> = if board.rule() == Rule::Avoid {
        with_width!(cells, B in [u64, Wide<16>] =>
            Box::new(Avoider::<B>::new(board, budget)?), else return Err(TOO_WIDE))
    } else {
        with_width!(cells, B in [u64, u128, Wide<6>, Wide<16>] =>
            Box::new(Builder::<B>::new(board, budget)?), else return Err(TOO_WIDE))
    };
    verdict::solve(&*engine, board, asks, lemmas)
}
