//! The fast solvers: a folder for each family, over one table, one budget and one way to use threads.
//!
//! This crate is internal to gridproof: only the `gridproof` crate keeps a stable interface.

pub mod achievement;
pub mod bits;
pub mod boxes;
pub mod budget;
pub mod journal;
pub mod machine;
pub mod memory;
pub mod parallel;
pub mod pentominoes;
pub mod placement;
pub mod pursuit;
pub mod table;

mod saved;
mod solution;
mod value_store;

pub use budget::{Budget, Meter, Stop};
use rules::{Asks, Position};
pub use saved::SavedSolution;
pub use solution::{AnalysedMove, Genus, Solution, ValuedRegion};
pub use value_store::ValueStore;

/// Answers questions, keeping what it learns from one for the next.
#[derive(Default)]
pub struct Solver {
    placement: placement::Solver,
}

impl Solver {
    /// Answers what `asks` wants to know of `position`, which must admit it. Every call on one
    /// solver must draw on the same memory: see [`Budget::renewed`].
    pub fn solve(
        &mut self,
        position: &Position,
        asks: Asks,
        budget: &Budget,
    ) -> Result<Solution, Stop> {
        parallel::on_deep_stack(|| match position {
            Position::Placement(position) => {
                let mut solution = self.placement.solve(position, asks, budget)?;
                if asks.proof {
                    placement::prover::attach(&mut self.placement, position, &mut solution, budget);
                }
                Ok(solution)
            }
            Position::Nim(position) => Ok(placement::nim::solve(position, asks)),
            Position::Achievement(position) => achievement::solve(position, asks, budget),
            Position::Pentominoes(position) => pentominoes::solve(position, asks, budget),
            Position::Boxes(position) => boxes::solve(position, asks, budget),
            Position::Pursuit(position) => pursuit::solve(position, asks, budget),
        })
    }
}
