//! A cell and its name.

use std::{fmt, str::FromStr};

use crate::InputError;

/// A cell, counted from 0 at the top left. Cells sort in reading order.
///
/// Its name is its column's letters, then its row's number from 1: `b3`. After `z` comes `aa`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, from the top.
    pub row: usize,
    /// The column, from the left.
    pub col: usize,
}

impl Cell {
    /// The cell in `row` and `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The cell `down` rows and `right` columns away, unless that is above or left of the board.
    pub fn shifted(self, down: isize, right: isize) -> Option<Self> {
        Some(Self::new(self.row.checked_add_signed(down)?, self.col.checked_add_signed(right)?))
    }

    /// The letters of column `col`.
    pub fn column_name(col: usize) -> String {
        let last = char::from(b'a' + (col % 26) as u8);
        if col < 26 {
            last.to_string()
        } else {
            format!("{}{last}", Self::column_name(col / 26 - 1))
        }
    }

    /// The cells joined by `-`, as a move of several cells is written.
    pub fn join(cells: &[Self]) -> String {
        cells.iter().map(Self::to_string).collect::<Vec<_>>().join("-")
    }

    /// Reads cells joined by dashes, in the order written.
    pub fn split(text: &str) -> Result<Vec<Self>, InputError> {
        text.split('-').map(str::parse).collect()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Self::column_name(self.col), self.row + 1)
    }
}

impl FromStr for Cell {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let read = |name: &str| {
            let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_lowercase())?);
            let col = letters.bytes().try_fold(0u32, |col, letter| {
                col.checked_mul(26)?.checked_add(u32::from(letter - b'a') + 1)
            })?;
            let row: u32 = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
            Some(Self::new(row.checked_sub(1)? as usize, col.checked_sub(1)? as usize))
        };
        read(text).ok_or_else(|| {
            let place = format!("cell {}", InputError::quote(text));
            InputError::new(place, "a cell is a column letter, then a row number from 1", "b3")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_read_back() {
        assert_eq!(Cell::new(2, 1).to_string(), "b3");
        assert_eq!(Cell::new(0, 26).to_string(), "aa1");
        assert_eq!("b3".parse(), Ok(Cell::new(2, 1)));
        for col in 0..20_000 {
            let cell = Cell::new(col / 7, col);
            assert_eq!(cell.to_string().parse(), Ok(cell));
        }
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", "b", "3", "b0", "3b", "b+3", "é1", "zzzzzzzzzzzzzzz1", "a99999999999999"]
        {
            assert!(text.parse::<Cell>().is_err(), "{text}");
        }
    }
}
