//! Sliders on the plane, which need no search: the strategies are in the `proof` crate, and this
//! picks one and its numbers.

use rules::{
    Player,
    pursuit::{Piece, Position, Slider},
};

/// The lemma of a strategy that traps the piece, if there is one.
pub fn lemma(position: &Position) -> Option<String> {
    let (Piece::Slider(slider, Some(range)), None) = (position.piece, position.board.last()) else {
        return None;
    };
    let (range, quads) = (u64::from(range), position.quads);
    let (chase, pen, wall) =
        if slider == Slider::Queen { (7, 3, 2 * range) } else { (3, 1, range) };
    if quads >= chase {
        Some(format!("chase {}", 3 + range.ilog2()))
    } else if quads >= pen {
        let moves = (4 * wall).div_ceil(quads) + u64::from(position.mover == Player::Runner);
        Some(format!("box {} {wall}", (moves * range).max(wall) + 1))
    } else {
        None
    }
}
