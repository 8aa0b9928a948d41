//! A line between two dots.

use std::fmt;

use crate::{Cell, Move};

/// A line from a dot to the next one right or down. It prints as its two dots: `a1-b1`.
///
/// Dots are named as cells are, and a box has the name of its top left dot. Lines sort in reading
/// order of their first dots, the line across before the line down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line {
    /// The upper or left dot.
    pub from: Cell,
    /// Whether it runs down, and not across.
    pub down: bool,
}

impl Line {
    /// The line between two dots, if they are neighbours.
    pub fn between(a: Cell, b: Cell) -> Option<Self> {
        let line = Self { from: a.min(b), down: a.col == b.col };
        (line.to() == a.max(b)).then_some(line)
    }

    /// The top, left, right and bottom sides of a box.
    pub const fn around(square: Cell) -> [Self; 4] {
        let Cell { row, col } = square;
        [
            Self { from: square, down: false },
            Self { from: square, down: true },
            Self { from: Cell::new(row, col + 1), down: true },
            Self { from: Cell::new(row + 1, col), down: false },
        ]
    }

    /// The lower or right dot.
    pub const fn to(self) -> Cell {
        Cell::new(self.from.row + self.down as usize, self.from.col + !self.down as usize)
    }
}

impl From<Line> for Move {
    fn from(line: Line) -> Self {
        Self::of_cells([line.from, line.to()])
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.from, self.to())
    }
}
