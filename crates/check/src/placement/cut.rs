//! The `cut` lemma of normal-play Domineering.
//!
//! Its picture marks each free cell with a letter, and cells with one letter form a piece. Vertical
//! promises to keep each of her dominoes within a piece, and Horizontal's all lie within one anyway.
//! Play is then the sum of the pieces. If Horizontal, to move, loses that, he loses the position.

use std::collections::BTreeMap;

use rules::{
    Cell, Grid, Square,
    placement::{DOMINEERING, Position, Side},
};

use super::{sum::MAX_CELLS, values::Values};
use crate::{Limits, Rejection};

/// Boards whose free cells are divided into pieces.
pub struct Cut {
    /// The position that the picture shows, with Horizontal to move.
    pub position: Position,
    /// For each board, the character of each cell.
    letters: Vec<Vec<Vec<u8>>>,
}

impl Cut {
    /// Reads pictures joined by `+`, such as `aab|#ab`.
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.bytes().filter(|byte| !b"+|".contains(byte)).count() > MAX_CELLS
            || text.len() > 2 * MAX_CELLS
        {
            return Err(format!("a lemma's boards may have at most {MAX_CELLS} cells"));
        }
        let picture = |board: &str| board.split('|').map(|row| row.as_bytes().to_vec()).collect();
        let letters: Vec<Vec<Vec<u8>>> = text.split('+').map(picture).collect();
        let mut boards = Vec::new();
        for rows in &letters {
            let fits = |row: &Vec<u8>| {
                row.len() == rows[0].len()
                    && row.iter().all(|&byte| byte == b'#' || byte.is_ascii_alphabetic())
            };
            if rows[0].is_empty() || !rows.iter().all(fits) {
                return Err("a cut is a rectangle of letters and `#`, such as aab|#ab".into());
            }
            if rows
                .iter()
                .flat_map(|row| row.windows(2))
                .any(|pair| pair[0] != pair[1] && !pair.contains(&b'#'))
            {
                return Err("two cells side by side are in different pieces".into());
            }
            let square = |cell: Cell| {
                if rows[cell.row][cell.col] == b'#' { Square::Filled } else { Square::Free }
            };
            boards.push(Grid::from_fn(rows.len(), rows[0].len(), square));
        }
        let position =
            Position { mover: Some(Side::Horizontal), ..Position::new(&DOMINEERING, boards) };
        Ok(Self { position, letters })
    }

    /// Whether Horizontal loses the sum of the pieces. `values` must find them [by
    /// search](Values::by_search).
    pub fn holds(&self, values: &mut Values, limits: &Limits) -> Result<bool, Rejection> {
        let mut pieces = BTreeMap::new();
        for (board, grid) in self.position.boards.iter().enumerate() {
            let filled = || Grid::from_fn(grid.rows(), grid.cols(), |_| Square::Filled);
            for cell in grid.cells_with(Square::Free) {
                let letter = self.letters[board][cell.row][cell.col];
                pieces.entry((board, letter)).or_insert_with(filled)[cell] = Square::Free;
            }
        }
        let boards = pieces.into_values().collect();
        let sum = Position { mover: self.position.mover, ..Position::new(&DOMINEERING, boards) };
        values.mover_loses(&sum, limits)
    }
}
