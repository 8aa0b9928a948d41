//! A finite board, at a bit for each cell.

use crate::{Cell, Grid, Square};

/// A rectangle, and which of its cells are eaten.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rectangle {
    rows: usize,
    cols: usize,
    /// The cells in reading order, 64 to a word.
    eaten: Vec<u64>,
}

impl Rectangle {
    /// A board with nothing eaten.
    pub fn bare(rows: usize, cols: usize) -> Self {
        Self { rows, cols, eaten: vec![0; (rows * cols).div_ceil(64)] }
    }

    /// The height.
    pub const fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    pub const fn cols(&self) -> usize {
        self.cols
    }

    /// Whether `cell` is on the board and not eaten.
    pub fn is_free(&self, Cell { row, col }: Cell) -> bool {
        let is_eaten = |at: usize| self.eaten[at / 64] >> (at % 64) & 1 == 1;
        row < self.rows && col < self.cols && !is_eaten(row * self.cols + col)
    }

    /// The board with its eaten cells filled.
    pub fn grid(&self) -> Grid {
        Grid::from_fn(self.rows, self.cols, |cell| {
            if self.is_free(cell) { Square::Free } else { Square::Filled }
        })
    }

    pub(super) fn eaten(&self) -> u64 {
        self.eaten.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    pub(super) fn eat(&mut self, Cell { row, col }: Cell) {
        let at = row * self.cols + col;
        self.eaten[at / 64] |= 1 << (at % 64);
    }
}

/// The board whose eaten cells are the filled ones.
impl From<&Grid> for Rectangle {
    fn from(grid: &Grid) -> Self {
        let mut board = Self::bare(grid.rows(), grid.cols());
        grid.cells_with(Square::Filled).for_each(|cell| board.eat(cell));
        board
    }
}
