//! The symmetries of a board's rectangle.
//!
//! They keep the goals, and every piece moves alike in all of them. So the image of a runner's card
//! is a card too, wherever the image of its zone is free. The eaten cells need not be symmetric.

use rules::{
    Flip,
    pursuit::{Board, Point},
};

/// One symmetry, by its number in a proof.
#[derive(Clone, Copy)]
pub struct Mirror {
    /// Its place in [`Flip::all`].
    pub number: usize,
    flip: Flip,
    size: (usize, usize),
}

impl Mirror {
    /// The most that a board has.
    pub const COUNT: usize = 8;

    /// The symmetries of `board`, in order. The first is the identity, and the plane's only one.
    pub fn all(board: &Board) -> impl Iterator<Item = Self> + use<> {
        let size = board.last().and_then(Point::cell).map(|last| (last.row + 1, last.col + 1));
        let (count, size) = size.map_or((1, (0, 0)), |size| (Self::COUNT, size));
        let flips = Flip::all().take(count).filter(move |flip| flip.size(size) == size);
        flips.enumerate().map(move |(number, flip)| Self { number, flip, size })
    }

    pub fn apply(self, point: Point) -> Point {
        point.cell().map_or(point, |cell| self.flip.cell(cell, self.size).into())
    }
}
