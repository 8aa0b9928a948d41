//! Qubic: noughts and crosses in a cube. A line runs from face to face.

use super::{Board, Layout, Rule, Side, board::Terms};
use crate::{Grid, InputError, Setup, Square};

/// The options that Qubic takes.
pub const OPTIONS: &[&str] = &["weak", "avoid", "first", "moves"];

pub(super) fn parse(setup: &Setup) -> Result<Board, InputError> {
    setup.allow_only(OPTIONS)?;
    let text = setup.single_board("4x4x4")?;
    let side = match Grid::parse_size(text).as_deref() {
        Some(&[side, b, c]) if side > 0 && side == b && side == c => side,
        _ => {
            let place = format!("board {}", InputError::quote(text));
            let cause = "Qubic is played in a cube: give three equal sides";
            return Err(InputError::new(place, cause, "4x4x4"));
        }
    };
    let cells = side.saturating_pow(3);
    Board::admit_size(cells, "4x4x4")?;
    let first = Side::named_first(setup)?.unwrap_or(Side::O);
    let terms = Terms::alternating(Layout::Cube { side }, Rule::of(setup)?, lines(side), first);
    Board::new(terms, vec![Square::Free; cells])
}

/// Along a line each coordinate is constant, rising or falling, and not all are constant.
fn lines(side: usize) -> Vec<Vec<usize>> {
    let (rising, falling) = (side, side + 1);
    let at = |course: usize, step: usize| match course {
        _ if course == rising => step,
        _ if course == falling => side - 1 - step,
        constant => constant,
    };
    let mut lines = Vec::new();
    for layer in 0..=falling {
        for row in 0..=falling {
            for col in (0..=falling).filter(|&col| layer.max(row).max(col) >= rising) {
                let cell = |step| (at(layer, step) * side + at(row, step)) * side + at(col, step);
                let mut line: Vec<usize> = (0..side).map(cell).collect();
                line.sort_unstable();
                lines.push(line);
            }
        }
    }
    lines.sort();
    lines.dedup();
    lines
}
