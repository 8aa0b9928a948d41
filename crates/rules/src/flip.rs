//! The eight ways to mirror and turn a board.

use crate::{Cell, Grid};

/// A mirroring, and then perhaps an exchange of rows and columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flip {
    upside_down: bool,
    backwards: bool,
    /// Whether rows become columns.
    pub transposes: bool,
}

impl Flip {
    /// The half turn.
    pub const HALF_TURN: Self = Self { upside_down: true, backwards: true, transposes: false };

    /// The exchange of rows and columns.
    pub const TRANSPOSE: Self = Self { upside_down: false, backwards: false, transposes: true };

    /// All eight. The first changes nothing.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|n| Self {
            upside_down: n & 1 != 0,
            backwards: n & 2 != 0,
            transposes: n & 4 != 0,
        })
    }

    /// The flip that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        match self.transposes {
            true => Self { upside_down: self.backwards, backwards: self.upside_down, ..self },
            false => self,
        }
    }

    /// The rows and columns of the image of a board of this size.
    pub const fn size(self, (rows, cols): (usize, usize)) -> (usize, usize) {
        if self.transposes { (cols, rows) } else { (rows, cols) }
    }

    /// Where `cell` of a board of this size goes.
    pub const fn cell(self, cell: Cell, (rows, cols): (usize, usize)) -> Cell {
        let row = if self.upside_down { rows - 1 - cell.row } else { cell.row };
        let col = if self.backwards { cols - 1 - cell.col } else { cell.col };
        if self.transposes { Cell::new(col, row) } else { Cell::new(row, col) }
    }

    /// The image of `grid`.
    pub fn grid(self, grid: &Grid) -> Grid {
        let (size, back) = (self.size((grid.rows(), grid.cols())), self.inverse());
        Grid::from_fn(size.0, size.1, |cell| grid[back.cell(cell, size)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_images_differ_and_take_each_cell_along() {
        let grid = Grid::parse("#O.|X..").unwrap();
        let mut images = std::collections::BTreeSet::new();
        for flip in Flip::all() {
            let image = flip.grid(&grid);
            assert!(grid.cells().all(|cell| image[flip.cell(cell, (2, 3))] == grid[cell]));
            assert_eq!(flip.inverse().grid(&image), grid);
            images.insert(image);
        }
        assert_eq!(images.len(), 8);
    }
}
