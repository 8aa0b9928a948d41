//! A move of any game.

use std::{fmt, sync::Arc};

use crate::Cell;

/// A move, by what it takes. It needs no position to be printed, and says nothing of being legal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// Cells of a board, or two dots, in reading order: `b1-b2`, or in a sum `2:b1-b2`.
    Cells {
        /// Which board of a sum, from 0. There is none where there is one board.
        board: Option<usize>,
        /// The cells.
        cells: Vec<Cell>,
    },
    /// A cell of a cube: `b3:2`.
    Layered {
        /// The layer, from 0.
        layer: usize,
        /// Its place in the layer.
        cell: Cell,
    },
    /// Counters from a heap: `2:3` takes three from the second.
    Take {
        /// The heap, from 0.
        heap: usize,
        /// How many.
        count: u64,
    },
    /// A cell of an animal's plane: `3:-1`.
    Point {
        /// The column, counted to the right.
        x: i64,
        /// The row, counted downwards.
        y: i64,
    },
    /// Cells of quadraphage's plane, each as its rows down and columns right of the start: `n3e2`.
    Bearings(Vec<(i128, i128)>),
    /// Cells or vertices that have names of their own: `1-2`.
    Named(Vec<Arc<str>>),
}

impl Move {
    /// The move that takes `cells` of the only board, in whatever order they come.
    pub fn of_cells(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells = Vec::from_iter(cells);
        cells.sort();
        Self::Cells { board: None, cells }
    }

    /// The eater's move that takes the cells of `other` too.
    #[must_use]
    pub fn and(mut self, other: &Self) -> Self {
        match (&mut self, other) {
            (Self::Cells { cells, .. }, _) => {
                cells.extend(other.cells());
                cells.sort();
            }
            (Self::Bearings(points), Self::Bearings(more)) => {
                points.extend(more);
                points.sort();
            }
            _ => {}
        }
        self
    }

    /// The cells that it takes of a board. A move of another kind has none.
    pub fn cells(&self) -> &[Cell] {
        if let Self::Cells { cells, .. } = self { cells } else { &[] }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cells { board, cells } => {
                board.iter().try_for_each(|board| write!(f, "{}:", board + 1))?;
                join(f, cells, |f, cell| cell.fmt(f))
            }
            Self::Layered { layer, cell } => write!(f, "{cell}:{}", layer + 1),
            Self::Take { heap, count } => write!(f, "{}:{count}", heap + 1),
            Self::Point { x, y } => write!(f, "{x}:{y}"),
            Self::Bearings(points) => join(f, points, |f, &(down, right)| {
                let vertical = if down > 0 { 's' } else { 'n' };
                let horizontal = if right < 0 { 'w' } else { 'e' };
                write!(f, "{vertical}{}{horizontal}{}", down.abs(), right.abs())
            }),
            Self::Named(names) => join(f, names, |f, name| f.write_str(name)),
        }
    }
}

/// Writes `parts` with dashes between them.
fn join<T>(
    f: &mut fmt::Formatter<'_>,
    parts: &[T],
    write: impl Fn(&mut fmt::Formatter<'_>, &T) -> fmt::Result,
) -> fmt::Result {
    for (index, part) in parts.iter().enumerate() {
        f.write_str(if index > 0 { "-" } else { "" })?;
        write(f, part)?;
    }
    Ok(())
}

impl serde::Serialize for Move {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A move equals the text that it prints as.
impl PartialEq<&str> for Move {
    #[expect(clippy::cmp_owned, reason = "this is the comparison that spares others the copy")]
    fn eq(&self, text: &&str) -> bool {
        self.to_string() == *text
    }
}
