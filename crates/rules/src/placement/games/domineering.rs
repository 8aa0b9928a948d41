use crate::placement::{Piece, Ruleset};

/// Göran Andersson's game: each side places dominoes in its own direction.
pub static DOMINEERING: Ruleset = Ruleset {
    names: &["domineering", "crosscram", "stop-gate"],
    title: "Domineering",
    a_move_is: "two neighbouring cells, in a column for Vertical and in a row for Horizontal",
    partisan: true,
    sizes: |_| 2..=2,
    pieces: |side, size| vec![Piece::run(side, size)],
};
