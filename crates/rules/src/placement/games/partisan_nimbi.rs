use crate::placement::{Piece, Ruleset};

/// Nimbi in which each side takes runs in its own direction. Either may take one cell.
pub static PARTISAN_NIMBI: Ruleset = Ruleset {
    names: &["partisan-nimbi"],
    title: "Partisan Nimbi",
    a_move_is: "an unbroken run of cells, in a column for Vertical and in a row for Horizontal",
    partisan: true,
    sizes: |longer_side| 1..=longer_side,
    pieces: |side, size| vec![Piece::run(side, size)],
};
