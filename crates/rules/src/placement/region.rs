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
    let mut regions = Vec::new();
    visit_regions(board, |cells, corner, (rows, cols)| {
        let mut grid = Grid::from_fn(rows, cols, |_| Square::Filled);
        for cell in cells {
            grid[Cell::new(cell.row - corner.row, cell.col - corner.col)] = Square::Free;
        }
        regions.push(Region { corner, grid });
    });
    regions
}

/// The cells of all the regions' bounding boxes. Nested regions make it far more than the board's.
pub fn spread(board: &Grid) -> usize {
    if board.is_empty() {
        return board.squares().len();
    }
    let mut total = 0;
    visit_regions(board, |_, _, (rows, cols)| total += rows * cols);
    total
}

/// Calls `visit` with each region's cells, and the corner and size of its bounding box.
fn visit_regions(board: &Grid, mut visit: impl FnMut(&[Cell], Cell, (usize, usize))) {
    let (mut unseen, mut cells) = (board.clone(), Vec::with_capacity(64));
    for seed in board.cells() {
        if std::mem::replace(&mut unseen[seed], Square::Filled) != Square::Free {
            continue;
        }
        cells.clear();
        cells.push(seed);
        let (mut corner, mut far, mut next) = (seed, seed, 0);
        while let Some(&cell) = cells.get(next) {
            next += 1;
            corner.col = corner.col.min(cell.col);
            far = Cell::new(far.row.max(cell.row), far.col.max(cell.col));
            for (down, right) in [(-1, 0), (0, -1), (0, 1), (1, 0)] {
                if let Some(neighbour) =
                    cell.shifted(down, right).filter(|&cell| unseen.is_free(cell))
                {
                    unseen[neighbour] = Square::Filled;
                    cells.push(neighbour);
                }
            }
        }
        visit(&cells, corner, (far.row - corner.row + 1, far.col - corner.col + 1));
    }
}
