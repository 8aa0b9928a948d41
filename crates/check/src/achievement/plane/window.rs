//! A win of the weak game on a square of the plane.
//!
//! The winner plays inside the square. When his opponent plays outside, he imagines a stone
//! inside instead, which can only harm him. So he still completes a copy, and no later.

use std::sync::Arc;

use rules::{
    Move, Player, Verdict,
    achievement::{Board, Plane, Point, Rule, Side},
};

use crate::{Lemmas, Limits, Reader, Rejection, achievement::check_finite};

/// The longest side of a window.
const MAX_SIDE: u8 = 64;

/// A checked win inside a square.
pub struct Window {
    /// The question.
    pub plane: Plane,
    /// Who wins it.
    pub winner: Side,
    /// The square's side.
    pub side: u8,
    /// Its top left cell, unless any empty square will do.
    pub corner: Option<Point>,
    /// The square as a board, on which the winner is O.
    pub board: Board,
    /// The proof for that board.
    pub inside: Lemmas,
}

impl Window {
    /// Whether `step`, which the winner makes, keeps the win inside the square.
    pub(crate) fn keeps(&self, step: &Move, limits: &Limits) -> Result<bool, Rejection> {
        let corner = self.corner.unwrap_or_else(|| self.plane.clearing(self.side));
        let cell = Point::of_move(step).and_then(|point| (point - corner).cell());
        cell.map_or(Ok(false), |cell| self.inside.keep_with(&Move::of_cells([cell]), limits))
    }
}

/// Checks the line `window SIDE CORNER [TURNS]`, and the proof for that board after it.
pub fn check(
    plane: &Plane,
    winner: Side,
    claim: &Verdict,
    reader: &mut Reader,
) -> Result<Lemmas, Rejection> {
    let line = reader.line()?.ok_or_else(|| Rejection::claim("it needs a window"))?;
    let mut words = line.words();
    if words.next() != Some("window") {
        return Err(line.reject("this line must begin `window`"));
    }
    let side = words.parse("a side")?;
    let corner = match words.peek() {
        Some("-") => words.next().and(None),
        _ => Some(words.parse("a corner")?),
    };
    let turns: Option<u64> = words.peek().map(|_| words.parse("a number of turns")).transpose()?;
    words.finish()?;
    if !(1..=MAX_SIDE).contains(&side) {
        return Err(line.reject(format!("a window's side runs from 1 to {MAX_SIDE}")));
    }

    // No win comes sooner than it takes to fill the fullest copy.
    let soonest = fewest_missing(plane, winner, &reader.limits)?;
    let shown = Verdict {
        length: claim.length.and(turns).filter(|&turns| turns == soonest),
        length_at_most: claim.length_at_most.and(turns),
        ..Verdict::won_by(winner.player())
    };
    if *claim != shown {
        return Err(Rejection::claim("the window shows less than this"));
    }
    // In the strong game the loser must have too few turns to complete a copy of his own.
    let danger = fewest_missing(plane, winner.opponent(), &reader.limits)?;
    let latest = danger.saturating_sub(u64::from(plane.mover() != winner));
    if plane.rule() == Rule::Strong && turns.is_none_or(|turns| turns > latest) {
        return Err(line.reject("the loser might complete a copy first"));
    }

    let copies = usize::from(side).pow(2) * plane.forms().len();
    reader.limits.keep(copies * (plane.forms()[0].len() + 8) * 16)?;
    let board = plane.window(side, corner, winner).map_err(|error| line.reject(error.cause))?;
    let claim = Verdict { length: turns, ..Verdict::won_by(Player::O) };
    let inside = check_finite(&board, &claim, reader)?;
    let window = Window { plane: plane.clone(), winner, side, corner, board, inside };
    Ok(Lemmas::Window(Arc::new(window)))
}

/// The fewest cells that `side` lacks of any copy that he could still complete.
fn fewest_missing(plane: &Plane, side: Side, limits: &Limits) -> Result<u64, Rejection> {
    plane.residuals(side).try_fold(plane.forms()[0].len() as u64, |fewest, cells| {
        limits.tick().map(|()| fewest.min(cells.len() as u64))
    })
}
