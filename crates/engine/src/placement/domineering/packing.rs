//! The regions of a sum of boards, side by side on one grid.

use rules::{Cell, Grid, Square};

use super::board::bits_for;

/// Regions on shelves, with a line of filled cells between any two.
pub struct Packing {
    rows: usize,
    cols: usize,
    /// Where each region's top left corner lies.
    corners: Vec<Cell>,
}

impl Packing {
    /// The tighter of a tall packing and a square one.
    pub fn new(regions: &[&Grid]) -> Self {
        let widest = regions.iter().map(|grid| grid.cols()).max().unwrap_or(1);
        let area: usize = regions.iter().map(|grid| (grid.rows() + 1) * (grid.cols() + 1)).sum();
        let [tall, square] =
            [widest, widest.max(area.isqrt())].map(|width| Self::shelved(regions, width));
        if square.bits() < tall.bits() { square } else { tall }
    }

    fn shelved(regions: &[&Grid], width: usize) -> Self {
        let mut tallest_first: Vec<usize> = (0..regions.len()).collect();
        tallest_first.sort_by_key(|&index| std::cmp::Reverse(regions[index].rows()));
        let mut next = Cell::new(0, 0);
        let mut packing = Self { rows: 1, cols: 1, corners: vec![next; regions.len()] };
        for index in tallest_first {
            let grid = regions[index];
            if next.col + grid.cols() > width {
                next = Cell::new(packing.rows + 1, 0);
            }
            packing.corners[index] = next;
            packing.rows = packing.rows.max(next.row + grid.rows());
            packing.cols = packing.cols.max(next.col + grid.cols());
            next.col += grid.cols() + 1;
        }
        packing
    }

    /// The bits that a search of it needs.
    pub fn bits(&self) -> usize {
        bits_for(self.rows, self.cols)
    }

    /// The grid that holds `regions`.
    pub fn grid(&self, regions: &[&Grid]) -> Grid {
        let mut packed = Grid::from_fn(self.rows, self.cols, |_| Square::Filled);
        for (grid, corner) in regions.iter().zip(&self.corners) {
            for cell in grid.cells_with(Square::Free) {
                packed[Cell::new(corner.row + cell.row, corner.col + cell.col)] = Square::Free;
            }
        }
        packed
    }

    /// Which of `regions` a free cell of the grid belongs to, and where it lies in that region.
    pub fn locate(&self, regions: &[&Grid], cell: Cell) -> Option<(usize, Cell)> {
        regions.iter().zip(&self.corners).enumerate().find_map(|(index, (grid, corner))| {
            let inside =
                Cell::new(cell.row.checked_sub(corner.row)?, cell.col.checked_sub(corner.col)?);
            grid.is_free(inside).then_some((index, inside))
        })
    }
}
