//! Solving the pursuit family.

use rules::{Asks, pursuit::Position};

use crate::{Budget, Solution, Stop};

/// Answers what `asks` wants to know of `position`.
pub fn solve(_: &Position, _: Asks, _: &Budget) -> Result<Solution, Stop> {
    Err(Stop::Beyond("no engine plays this game"))
}
