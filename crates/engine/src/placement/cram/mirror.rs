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

/// Whether one grid is a turned or mirrored image of the other. The sum of two such regions is
/// lost, since each move can be copied in the other.
pub fn congruent(one: &Grid, other: &Grid) -> bool {
    (0..8).any(|symmetry| {
        let [transpose, flip_rows, flip_cols] = [1, 2, 4].map(|bit| symmetry & bit != 0);
        let turn = |row, col| if transpose { (col, row) } else { (row, col) };
        let image = |cell: Cell| {
            let (row, col) = turn(cell.row, cell.col);
            let row = if flip_rows { other.rows() - 1 - row } else { row };
            Cell::new(row, if flip_cols { other.cols() - 1 - col } else { col })
        };
        turn(one.rows(), one.cols()) == (other.rows(), other.cols())
            && one.cells().all(|cell| one[cell] == other[image(cell)])
    })
}
