//! From a position to the checker of its family.

use std::sync::Arc;

use rules::{Position, Verdict};

use crate::{Reader, Rejection, achievement, boxes, cases, pentominoes, placement, pursuit};

/// The checked lemmas of a proof, of whichever kind.
pub enum Lemmas {
    /// A placement game on flat grids.
    Grids(Arc<placement::Checked<rules::placement::Position>>),
    /// A packing game.
    Packing(Arc<placement::Checked<rules::packing::Position>>),
    /// Nim.
    Nim(Arc<placement::Bouton>),
    /// An achievement game on a finite board.
    Cards(Arc<achievement::CardProof>),
    /// An avoidance game.
    Avoidance(Arc<achievement::Table>),
    /// A defence of the plane.
    Blockade(Arc<achievement::Blockade>),
    /// A win on the plane.
    Window(Arc<achievement::Window>),
    /// Quadraphage.
    Pursuit(Arc<pursuit::Cards>),
    /// Pentominoes.
    Pentominoes(Arc<pentominoes::Values>),
    /// Dots and boxes.
    Boxes(Arc<boxes::Bounds>),
    /// Proofs that were found apart.
    Cases(Arc<cases::Cases>),
}

/// Checks that the lemmas up to the end establish `claim`, by the rules of the game's own family.
pub fn check_lemmas(
    position: &Position,
    claim: &Verdict,
    reader: &mut Reader,
) -> Result<Lemmas, Rejection> {
    let lemmas = match position {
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
        None => Ok(lemmas),
    }
}
