//! The symmetries of a board's rectangle.
//!
//! They keep the goals, and every piece moves alike in all of them. So the image of a runner's card
//! is a card too, wherever the image of its zone is free. The eaten cells need not be symmetric.

use rules::pursuit::{Board, Point};

/// One symmetry, by its number in a proof.
#[derive(Clone, Copy)]
pub struct Mirror {
    /// The sum of 1 to reverse the rows, 2 to reverse the columns, and 4 to exchange the two then.
    pub number: usize,
    last: Point,
}

impl Mirror {
    /// The most that a board has.
    pub const COUNT: usize = 8;

    /// The symmetries of `board`, in order. The first is the identity, and the plane's only one.
    pub fn all(board: &Board) -> impl Iterator<Item = Self> + use<> {
        let last = board.last();
        let count = last.map_or(1, |last| if last.row == last.col { Self::COUNT } else { 4 });
        (0..count).map(move |number| Self { number, last: last.unwrap_or_default() })
    }

    pub fn apply(self, point: Point) -> Point {
        let row = if self.number & 1 == 0 { point.row } else { self.last.row - point.row };
        let col = if self.number & 2 == 0 { point.col } else { self.last.col - point.col };
        if self.number & 4 == 0 { Point::new(row, col) } else { Point::new(col, row) }
    }
}
