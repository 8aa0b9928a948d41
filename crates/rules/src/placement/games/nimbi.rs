use crate::placement::{Piece, Ruleset, Side};

/// Piet Hein's game: either player takes any unbroken run of cells in a row or a column.
pub static NIMBI: Ruleset = Ruleset {
    names: &["nimbi", "tactix"],
    title: "Nimbi",
    a_move_is: "an unbroken run of cells in a row or a column",
    partisan: false,
    sizes: |longer_side| 1..=longer_side,
    pieces: |_, size| {
        let mut runs = Vec::from(Side::BOTH.map(|direction| Piece::run(direction, size)));
        runs.dedup(); // One cell is the same run both ways.
        runs
    },
};
