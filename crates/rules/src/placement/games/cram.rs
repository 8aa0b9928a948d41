use crate::placement::{Piece, Ruleset, Side};

/// Either player places a domino, either way.
pub static CRAM: Ruleset = Ruleset {
    names: &["cram", "plugg", "dots-and-pairs"],
    title: "Cram",
    a_move_is: "two neighbouring cells",
    partisan: false,
    sizes: |_| 2..=2,
    pieces: |_, size| Side::BOTH.map(|direction| Piece::run(direction, size)).into(),
};
