//! From a position to the checker of its family.

use std::sync::Arc;

use rules::{Position, Verdict};

use crate::{
    achievement, boxes, file::Reader, pentominoes, placement, pursuit, rejection::Rejection,
    strategy::Evidence,
};

/// Checks that the lemmas up to the end establish `claim`, by the rules of the game's own family.
pub fn check_lemmas(
    position: &Position,
    claim: &Verdict,
    reader: &mut Reader,
) -> Result<Arc<dyn Evidence>, Rejection> {
    let evidence = match position {
        Position::Placement(position) => placement::check(position, claim, reader),
        Position::Packing(position) => placement::check_packing(position, claim, reader),
        Position::Nim(position) => placement::check_nim(position, claim),
        Position::Achievement(position) => achievement::check(position, claim, reader),
        Position::Pentominoes(position) => pentominoes::check(position, claim, reader),
        Position::Boxes(position) => boxes::check(position, claim, reader),
        Position::Pursuit(position) => pursuit::check(position, claim, reader),
    }?;
    match reader.line()? {
        Some(line) => Err(line.reject("the proof was over before this line")),
        None => Ok(evidence),
    }
}
