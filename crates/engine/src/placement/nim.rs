//! Nim.

use rules::{Asks, placement::Nim};

use crate::{Solution, Stop};

/// Answers what `asks` wants to know of `position`.
pub fn solve(_: &Nim, _: Asks) -> Result<Solution, Stop> {
    Err(Stop::Beyond("no engine plays this game"))
}
