//! The `cut` lemma of normal-play Domineering.
//!
//! Its picture marks each free cell with a letter, and cells with one letter form a piece. Vertical
//! promises to keep each of her dominoes within a piece, and Horizontal's all lie within one anyway.
//! Play is then the sum of the pieces. If Horizontal, to move, loses that, he loses the position.

mod games;
mod pieces;

use std::collections::BTreeMap;

use rules::{
    Cell, Grid, Square,
    placement::{DOMINEERING, Move, Position, Side, regions},
};

pub use self::pieces::Pieces;
use super::{goal::Goal, knowledge::simplified, sum::MAX_CELLS};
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

    /// Whether Horizontal loses the sum of the pieces.
    pub fn holds(&self, values: &mut Pieces, limits: &Limits) -> Result<bool, Rejection> {
        let mut pieces: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (board, grid) in self.position.boards.iter().enumerate() {
            for Cell { row, col } in grid.cells_with(Square::Free) {
                pieces
                    .entry((board, self.letters[board][row][col]))
                    .or_default()
                    .push((row as u8, col as u8));
            }
        }
        values.horizontal_loses(pieces.into_values().collect(), limits)
    }
}

/// A cut, laid over a game in which the victim is to move.
pub struct Overlay {
    cut: Cut,
    /// The board and cell of the cut that each cell of the game stands for. The game's other
    /// regions are twins, which cancel.
    places: BTreeMap<(usize, Cell), (usize, Cell)>,
    values: Pieces,
}

impl Overlay {
    /// Matches each region of `cut` with an image of it in `game`.
    pub fn new(cut: Cut, game: &Position) -> Option<Self> {
        let all_regions = |position: &Position| -> Vec<_> {
            let of_board =
                |(board, grid)| regions(grid).into_iter().map(move |region| (board, region));
            position
                .boards
                .iter()
                .enumerate()
                .flat_map(of_board)
                .filter(|(_, it)| it.grid.squares().len() > 1)
                .collect()
        };
        let (mut unmatched, mut places) = (all_regions(game), BTreeMap::new());
        let turned = game.mover == Some(Side::Vertical);
        for (board, region) in all_regions(&cut.position) {
            let (rows, cols) = (region.grid.rows(), region.grid.cols());
            // The cell of `region` that a cell of one of its images comes from.
            let source = |flip: usize, cell: Cell| {
                let (row, col) = if turned { (cell.col, cell.row) } else { (cell.row, cell.col) };
                Cell::new([row, rows - 1 - row][flip / 2], [col, cols - 1 - col][flip % 2])
            };
            let (height, width) = if turned { (cols, rows) } else { (rows, cols) };
            let (flip, index) = (0..4).find_map(|flip| {
                let image = Grid::from_fn(height, width, |cell| region.grid[source(flip, cell)]);
                Some((flip, unmatched.iter().position(|(_, other)| other.grid == image)?))
            })?;
            let (game_board, image) = unmatched.swap_remove(index);
            for cell in image.grid.cells_with(Square::Free) {
                places.insert(
                    (game_board, image.on_board(cell)),
                    (board, region.on_board(source(flip, cell))),
                );
            }
        }
        Some(Self { cut, places, values: Pieces::default() })
    }

    /// Whether the victim, to move after `step` in `game`, still loses both the pieces and the twins.
    pub fn survives(&mut self, game: &Position, step: &Move) -> bool {
        let mut twins = game.after(step);
        for (&(board, cell), &(cut_board, cut_cell)) in &self.places {
            self.cut.position.boards[cut_board][cut_cell] = twins.boards[board][cell];
            twins.boards[board][cell] = Square::Filled;
        }
        let unlimited = Limits::new(usize::MAX, None, Default::default());
        simplified(&twins, Goal::Loses).boards.is_empty()
            && self.cut.holds(&mut self.values, &unlimited).is_ok_and(|holds| holds)
    }
}
