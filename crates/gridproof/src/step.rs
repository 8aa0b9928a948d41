//! A move.

use std::fmt;

use serde::Serialize;

/// A move of any game. It prints and serialises in the manual's notation, such as `b1-b2`, and equals
/// that text. [`Position::read_move`](crate::Position::read_move) reads one.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct Move(pub(crate) rules::Move);

impl Move {
    /// The row and column, from 0, of each cell that it takes or dot that it joins. There are none
    /// in a game that is not played on a finite grid.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.0.cells().iter().map(|cell| (cell.row, cell.col))
    }

    /// The board of a sum on which it is played, from 0.
    pub fn board(&self) -> usize {
        if let rules::Move::Cells { board: Some(board), .. } = self.0 { board } else { 0 }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.to_string())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Move({})", self.0)
    }
}

impl PartialEq<&str> for Move {
    fn eq(&self, text: &&str) -> bool {
        self.0 == *text
    }
}
