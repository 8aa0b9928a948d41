//! A rectangular board.

mod read;

use std::{
    fmt,
    ops::{Index, IndexMut},
};

use crate::{Cell, InputError};

/// What stands on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Square {
    /// `.`: nothing.
    Free,
    /// `#`: a hole, or a cell that was taken or eaten.
    Filled,
    /// `O`: a stone of O's.
    O,
    /// `X`: a stone of X's.
    X,
    /// `K`: the fleeing piece.
    Piece,
}

impl Square {
    /// The character that draws it.
    pub const fn symbol(self) -> char {
        match self {
            Self::Free => '.',
            Self::Filled => '#',
            Self::O => 'O',
            Self::X => 'X',
            Self::Piece => 'K',
        }
    }
}

/// A rectangle of squares, at least 1x1. It prints as `2x3` when all free, else as `..#|...`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid {
    rows: usize,
    cols: usize,
    squares: Vec<Square>,
}

impl Grid {
    /// The most cells that the boards of one question may have.
    pub const MAX_CELLS: usize = 1 << 24;

    /// What people write between the two numbers of a size.
    pub(crate) const TIMES: [&'static str; 4] = ["x", "×", "*", "by"];

    /// A board of free cells.
    pub fn empty(rows: usize, cols: usize) -> Self {
        Self { rows, cols, squares: vec![Square::Free; rows * cols] }
    }

    /// A board with the square that `square` gives for each cell.
    pub fn from_fn(rows: usize, cols: usize, square: impl FnMut(Cell) -> Square) -> Self {
        Self { rows, cols, squares: cells(rows, cols).map(square).collect() }
    }

    /// Reads a size or a picture, as people type and save them.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        read::grid(text)
    }

    /// Reads a size of any number of dimensions, such as `4x4x4`. A number too long for its type
    /// reads as the largest.
    pub fn parse_size(text: &str) -> Option<Vec<usize>> {
        read::size(text)
    }

    /// The height.
    pub const fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    pub const fn cols(&self) -> usize {
        self.cols
    }

    /// The squares in reading order.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The square at `cell`, unless that is off the board.
    pub fn get(&self, cell: Cell) -> Option<Square> {
        (cell.row < self.rows && cell.col < self.cols).then(|| self[cell])
    }

    /// Whether `cell` is on the board and free.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.get(cell) == Some(Square::Free)
    }

    /// Whether every cell is free.
    pub fn is_empty(&self) -> bool {
        self.squares.iter().all(|&square| square == Square::Free)
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        cells(self.rows, self.cols)
    }

    /// The cells that hold `square`, in reading order.
    pub fn cells_with(&self, square: Square) -> impl Iterator<Item = Cell> {
        self.cells()
            .zip(&self.squares)
            .filter(move |(_, held)| **held == square)
            .map(|(cell, _)| cell)
    }

    /// Refuses a board with anything on it but the `allowed` squares.
    pub fn allow_only(&self, allowed: &[Square], example: &str) -> Result<(), InputError> {
        let Some(at) = self.squares.iter().position(|square| !allowed.contains(square)) else {
            return Ok(());
        };
        let symbols: Vec<_> =
            allowed.iter().map(|square| format!("`{}`", square.symbol())).collect();
        let cause = format!(
            "`{}` means nothing in this game, whose boards are drawn with {}",
            self.squares[at].symbol(),
            symbols.join(", ")
        );
        Err(InputError::new(
            format!("board, cell {}", Cell::new(at / self.cols, at % self.cols)),
            cause,
            example,
        ))
    }

    /// The board with its labels, and a star on each free cell in `marked`. [`Self::parse`] reads
    /// it back. A board too large for a screen draws as nothing.
    pub fn draw(&self, marked: &[Cell]) -> String {
        const LARGEST_SIDE: usize = 64;
        if self.rows.max(self.cols) > LARGEST_SIDE {
            return String::new();
        }
        let (margin, width) = (self.rows.to_string().len(), Cell::column_name(self.cols - 1).len());
        let line = |label: String, symbol: &dyn Fn(usize) -> String| {
            let symbols: String =
                (0..self.cols).map(|col| format!(" {:>width$}", symbol(col))).collect();
            format!("{label:>margin$}{symbols}\n")
        };
        let symbol = |cell| {
            if self.is_free(cell) && marked.contains(&cell) {
                read::MARK
            } else {
                self[cell].symbol()
            }
        };
        let rows = (0..self.rows)
            .map(|row| line((row + 1).to_string(), &|col| symbol(Cell::new(row, col)).into()));
        line(String::new(), &Cell::column_name) + &rows.collect::<String>()
    }
}

fn cells(rows: usize, cols: usize) -> impl Iterator<Item = Cell> {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
}

impl Index<Cell> for Grid {
    type Output = Square;

    fn index(&self, cell: Cell) -> &Square {
        debug_assert!(cell.col < self.cols);
        &self.squares[cell.row * self.cols + cell.col]
    }
}

impl IndexMut<Cell> for Grid {
    fn index_mut(&mut self, cell: Cell) -> &mut Square {
        debug_assert!(cell.col < self.cols);
        &mut self.squares[cell.row * self.cols + cell.col]
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return write!(f, "{}x{}", self.rows, self.cols);
        }
        let draw = |row: &[Square]| row.iter().map(|square| square.symbol()).collect::<String>();
        f.write_str(&self.squares.chunks(self.cols).map(draw).collect::<Vec<_>>().join("|"))
    }
}
