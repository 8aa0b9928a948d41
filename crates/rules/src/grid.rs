//! A rectangular board.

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
    /// The square that `symbol` draws.
    pub fn drawn_as(symbol: char) -> Option<Self> {
        let all = [Self::Free, Self::Filled, Self::O, Self::X, Self::Piece];
        all.into_iter().find(|square| square.symbol() == symbol)
    }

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

    /// A board of free cells.
    pub fn empty(rows: usize, cols: usize) -> Self {
        Self { rows, cols, squares: vec![Square::Free; rows * cols] }
    }

    /// A board with the square that `square` gives for each cell.
    pub fn from_fn(rows: usize, cols: usize, square: impl FnMut(Cell) -> Square) -> Self {
        Self { rows, cols, squares: cells(rows, cols).map(square).collect() }
    }

    /// Reads a size or a picture, as they print.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        if !text.starts_with(|c: char| c.is_ascii_digit()) {
            return Self::parse_picture(text);
        }
        Self::parse_sides(text).map(|(rows, cols)| Self::empty(rows, cols))
    }

    /// Reads the rows and columns of a board that is given by its size.
    pub fn parse_sides(text: &str) -> Result<(usize, usize), InputError> {
        let cause = match Self::parse_size(text).as_deref() {
            Some([0, _] | [_, 0]) => "a board needs at least one row and one column".into(),
            Some(&[rows, cols]) if rows.saturating_mul(cols) <= Self::MAX_CELLS => {
                return Ok((rows, cols));
            }
            Some([_, _]) => too_large(),
            _ => "a size is two numbers: rows, then columns".into(),
        };
        Err(InputError::new(format!("board {}", InputError::quote(text)), cause, "5x7"))
    }

    fn parse_picture(text: &str) -> Result<Self, InputError> {
        let cols = text.find('|').unwrap_or(text.len());
        let mut squares = Vec::with_capacity(text.len().min(Self::MAX_CELLS));
        for (number, row) in (1..).zip(text.split('|')) {
            let cause = if row.len() != cols || cols == 0 {
                format!("it has {} cells, but each row needs {}", row.len(), cols.max(1))
            } else if squares.len() + cols > Self::MAX_CELLS {
                too_large()
            } else {
                squares.extend(row.chars().map_while(Square::drawn_as));
                if squares.len() == number * cols {
                    continue;
                }
                "a cell is one of `.`, `#`, `O`, `X` and `K`".into()
            };
            return Err(InputError::new(format!("board, row {number}"), cause, "'..#|...'"));
        }
        Ok(Self { rows: squares.len() / cols, cols, squares })
    }

    /// Reads a size of two or more dimensions, such as `4x4x4`.
    pub fn parse_size(text: &str) -> Option<Vec<usize>> {
        let number = |digits: &str| {
            let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
            is_number.then(|| digits.parse().unwrap_or(usize::MAX))
        };
        text.split('x').map(number).collect::<Option<Vec<_>>>().filter(|sides| sides.len() > 1)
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
        // With no early exit, a chunk is compared by vector instructions.
        let is_free =
            |chunk: &[Square]| chunk.iter().fold(true, |all, &it| all & (it == Square::Free));
        self.squares.chunks(256).all(is_free)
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
}

fn too_large() -> String {
    format!("a board may have at most {} cells", Grid::MAX_CELLS)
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
        let mut text = String::with_capacity(self.squares.len() + self.rows);
        for row in self.squares.chunks(self.cols) {
            text.extend(row.iter().map(|square| square.symbol()));
            text.push('|');
        }
        f.write_str(&text[..text.len() - 1])
    }
}
