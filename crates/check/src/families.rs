//! From a position to the checker of its family.

use std::sync::Arc;

use rules::{Game, Move, Outcome, Position, Verdict};

use crate::{
    Limits, Line, Reader, Rejection, achievement, boxes, cases,
    details::{Details, check_moves, check_winning_moves, outcome},
    pentominoes, placement, pursuit,
};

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

impl Lemmas {
    /// Whether they show that the mover, after the legal move `step`, has all that they give him.
    pub(crate) fn keep_with(&self, step: &Move, limits: &Limits) -> Result<bool, Rejection> {
        match self {
            Self::Grids(it) => Ok(it.keeps(step)),
            Self::Packing(it) => Ok(it.keeps(step)),
            Self::Nim(it) => Ok(it.keeps(step)),
            Self::Cards(it) => it.keeps(step, limits),
            Self::Avoidance(it) => it.keeps(step, limits),
            Self::Blockade(it) => Ok(it.keeps(step)),
            Self::Window(it) => it.keeps(step, limits),
            Self::Pursuit(it) => it.keeps(step, limits),
            Self::Pentominoes(it) => Ok(it.keeps(step)),
            Self::Boxes(it) => Ok(it.keeps(step)),
            Self::Cases(_) => Ok(false),
        }
    }
}

/// Checks that the lemmas establish `claim` and `details`, by the rules of the game's own family.
pub fn check(
    position: &Position,
    claim: &Verdict,
    details: &Details,
    reader: &mut Reader,
) -> Result<Lemmas, Rejection> {
    let lemmas = match position {
        Position::Placement(it) => placement::check(it, claim, details, reader),
        Position::Packing(it) => placement::check_packing(it, claim, details, reader),
        Position::Nim(it) => placement::check_nim(it, claim, details, reader),
        Position::Achievement(it) => apart(achievement::check, it, claim, details, reader),
        Position::Pentominoes(it) => apart(pentominoes::check, it, claim, details, reader),
        Position::Boxes(it) => apart(boxes::check, it, claim, details, reader),
        Position::Pursuit(it) => apart(pursuit::check, it, claim, details, reader),
    }?;
    // Nim has too many moves to list, and its own theorem.
    if !matches!(position, Position::Nim(_)) {
        check_winning_moves(position.game(), claim, details)?;
    }
    if let Some(text) = &details.best_move {
        let step = Line::header().step(position.game(), text)?;
        let played = position.clone().game_mut().make_move(&step);
        played.map_err(|error| Line::header().refuse(&error))?;
        let has_a_stake = claim.score.is_some()
            || outcome(position.game(), claim).is_some_and(|it| it > Outcome::Loss);
        let is_best = has_a_stake && lemmas.keep_with(&step, &reader.limits)?;
        Rejection::unless(is_best, format_args!("the lemmas do not show that {step} is best"))?;
    }
    Ok(lemmas)
}

/// Checks a proof whose sections share no lemma, so that each is dropped once it is checked.
fn apart<G: Game + Clone>(
    check: fn(&G, &Verdict, &mut Reader) -> Result<Lemmas, Rejection>,
    position: &G,
    claim: &Verdict,
    details: &Details,
    reader: &mut Reader,
) -> Result<Lemmas, Rejection> {
    let section = |position: &G, claim: &Verdict, details: &Details, reader: &mut Reader| {
        details.refuse_values()?;
        let lemmas = check(position, claim, reader)?;
        reader.finish().map(|()| lemmas)
    };
    let lemmas = section(position, claim, details, reader)?;
    check_moves(position, claim, details, reader, |position, claim, details, reader| {
        let memory_left = reader.limits.memory_left();
        section(position, claim, details, reader).map(|_| reader.limits.drop_back_to(memory_left))
    })?;
    Ok(lemmas)
}
