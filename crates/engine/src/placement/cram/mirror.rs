//! Mirror play, on regions of any size, in normal play.
//!
//! Suppose that a half turn leaves a region unchanged, and that no domino in it meets its own image.
//! Then the second player answers each move with its image, which is still free, and moves last.
//! Only the cell or domino at the very centre can make a move meet its image.

use rules::{Cell, Grid, Square};

/// What mirror play says of a region.
pub enum Mirror {
    /// The second player wins by it: the nimber is 0.
    Lost,
    /// This move leaves a region that is lost by it.
    WonBy(Vec<Cell>),
    /// Nothing.
    Silent,
}

impl Mirror {
    /// What mirror play says of `grid`.
    pub fn of(grid: &Grid) -> Self {
        let image = |cell: Cell| Cell::new(grid.rows() - 1 - cell.row, grid.cols() - 1 - cell.col);
        let distance = |a: Cell, b: Cell| a.row.abs_diff(b.row) + a.col.abs_diff(b.col);
        let spoils = |&cell: &Cell| !grid.is_free(image(cell)) || distance(cell, image(cell)) <= 1;
        let spoilers: Vec<_> = grid.cells_with(Square::Free).filter(spoils).take(3).collect();
        match spoilers[..] {
            [] => Self::Lost,
            [one, other] if distance(one, other) == 1 => Self::WonBy(spoilers),
            _ => Self::Silent,
        }
    }
}
