//! Solving placement games: each question goes to the fastest engine that can answer it.

pub mod nim;

use rules::{Asks, placement::Position};

use crate::{Budget, Solution, Stop};

/// The placement engines, with the tables that they keep between questions.
#[derive(Default)]
pub struct Solver {}

impl Solver {
    /// Answers what `asks` wants to know of `position`.
    pub fn solve(&mut self, _: &Position, _: Asks, _: &Budget) -> Result<Solution, Stop> {
        Err(Stop::Beyond("no engine plays this game"))
    }
}
