//! How a setup spells a position: its size if no line is drawn, and otherwise the rows of its
//! picture, joined by `/`.
//!
//! ```text
//! +-+ +
//! |A|        is   +-+ +/|A|/+-+-+
//! +-+-+
//! ```

use super::{Line, Position};
use crate::{Cell, Grid, InputError, Player};

const EXAMPLE: &str = "3x3, or a picture such as '+-+ +/|A|/+-+-+'";

impl Position {
    /// The board of `rows` by `cols` boxes with no line drawn, unless it is too large or too small.
    pub fn sized(rows: usize, cols: usize) -> Result<Self, InputError> {
        if [rows, cols].iter().all(|side| (1..=Self::MAX_SIDE).contains(side)) {
            return Ok(Self::empty(rows, cols));
        }
        let cause = format!("each side must have from 1 to {} boxes", Self::MAX_SIDE);
        Err(InputError::new("board", cause, EXAMPLE))
    }

    /// The rows of its picture: a character for each dot, line and box. A closed box holds `A` if
    /// it is the first player's, `B` if the second's, and otherwise `#`.
    pub fn picture(&self) -> Vec<String> {
        let symbol = |row: usize, col: usize| {
            let from = Cell::new(row / 2, col / 2);
            match (row % 2, col % 2, self.owners.get(&from)) {
                (0, 0, _) => '+',
                (0, 1, _) if self.drawn.contains(&Line { from, down: false }) => '-',
                (1, 0, _) if self.drawn.contains(&Line { from, down: true }) => '|',
                (1, 1, Some(Player::First)) => 'A',
                (1, 1, Some(_)) => 'B',
                (1, 1, None) if self.is_closed(from) => '#',
                _ => ' ',
            }
        };
        let row = |row| (0..=2 * self.cols).map(|col| symbol(row, col)).collect();
        (0..=2 * self.rows).map(row).collect()
    }

    pub(super) fn compact(&self) -> String {
        if self.drawn.is_empty() && self.owners.is_empty() {
            return format!("{}x{}", self.rows, self.cols);
        }
        self.picture().iter().map(|row| row.trim_end()).collect::<Vec<_>>().join("/")
    }

    pub(super) fn parse_board(text: &str) -> Result<Self, InputError> {
        if let Some(&[rows, cols]) = Grid::parse_size(text).as_deref() {
            return Self::sized(rows, cols);
        }
        let rows = text.split('/');
        let mut position = Self::sized(rows.clone().count() / 2, text.find('/').unwrap_or(0) / 2)?;
        for (row, symbols) in rows.enumerate() {
            for (col, symbol) in symbols.chars().enumerate().take(2 * position.cols + 1) {
                let from = Cell::new(row / 2, col / 2);
                match symbol {
                    '-' | '|' => _ = position.drawn.insert(Line { from, down: symbol == '|' }),
                    'A' => _ = position.owners.insert(from, Player::First),
                    'B' => _ = position.owners.insert(from, Player::Second),
                    _ => {}
                }
            }
        }
        if let Some(square) = position.owners.keys().find(|&&square| !position.is_closed(square)) {
            let cause = "it has an owner, but not four sides";
            return Err(InputError::new(format!("board, box {square}"), cause, EXAMPLE));
        }
        // Whatever is out of place is not there when the position is drawn again.
        if position.picture().iter().map(|row| row.trim_end()).ne(text.split('/')) {
            let place = format!("board {}", InputError::quote(text));
            return Err(InputError::new(place, "it is neither a size nor a picture", EXAMPLE));
        }
        Ok(position)
    }
}
