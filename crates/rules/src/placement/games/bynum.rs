use crate::placement::{Piece, Ruleset};

/// James Bynum's game: partisan Nimbi in which a run must be as long as it can be.
pub static BYNUM: Ruleset = Ruleset {
    names: &["bynum", "eatcake"],
    title: "Bynum's game",
    a_move_is: "a whole run of free cells, in a column for Vertical and in a row for Horizontal",
    partisan: true,
    sizes: |longer_side| 1..=longer_side,
    pieces: |side, size| {
        let stops = vec![side.along(-1), side.along(size as isize)];
        vec![Piece { stops, ..Piece::run(side, size) }]
    },
};
