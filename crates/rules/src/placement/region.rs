//! Splitting a board into the parts that are played independently.

use crate::{Cell, Grid, Square};

/// A connected set of free cells, cut out of its board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    /// Where the top left corner of `grid` lies on the board.
    pub corner: Cell,
    /// The region's bounding box, with every cell outside the region filled.
    pub grid: Grid,
}

impl Region {
    /// Where a cell of `grid` lies on the board.
    pub const fn on_board(&self, cell: Cell) -> Cell {
        Cell::new(self.corner.row + cell.row, self.corner.col + cell.col)
    }
}

/// The regions of `board`, in the reading order of their first cells.
pub fn regions(board: &Grid) -> Vec<Region> {
    if board.is_empty() {
        return vec![Region { corner: Cell::new(0, 0), grid: board.clone() }];
    }
    let (mut unseen, mut regions) = (board.clone(), Vec::new());
    for seed in board.cells() {
        if unseen.is_free(seed) {
            regions.push(cut_out(&mut unseen, seed));
        }
    }
    regions
}

/// Fills the region whose first cell is `seed`, and returns it.
fn cut_out(board: &mut Grid, seed: Cell) -> Region {
    board[seed] = Square::Filled;
    let (mut cells, mut next) = (vec![seed], 0);
    let (mut corner, mut far) = (seed, seed);
    while let Some(&cell) = cells.get(next) {
        next += 1;
        corner.col = corner.col.min(cell.col);
        far = Cell::new(far.row.max(cell.row), far.col.max(cell.col));
        for (down, right) in [(-1, 0), (0, -1), (0, 1), (1, 0)] {
            if let Some(neighbour) = cell.shifted(down, right).filter(|&cell| board.is_free(cell)) {
                board[neighbour] = Square::Filled;
                cells.push(neighbour);
            }
        }
    }
    let mut grid =
        Grid::from_fn(far.row - corner.row + 1, far.col - corner.col + 1, |_| Square::Filled);
    for cell in cells {
        grid[Cell::new(cell.row - corner.row, cell.col - corner.col)] = Square::Free;
    }
    Region { corner, grid }
}
