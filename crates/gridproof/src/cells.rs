//! A board as an array, and back.

use rules::{Grid, achievement, boxes};

use crate::{InputError, Position, Question};

/// What stands on a cell. As a number it is its entry in a matrix.
///
/// No square is 2 or -1, so that a matrix in which 1 is a player's stone is not taken for one with holes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Square {
    /// Nothing.
    Free = 0,
    /// A hole, a cell that was taken or eaten, a drawn line, or a box that is nobody's.
    Filled = 1,
    /// A stone of O's, or a box of the player to move.
    O = 3,
    /// A stone of X's, or a box of the other player's.
    X = 4,
    /// The fleeing piece.
    Piece = 5,
}

/// The squares of one board, in reading order.
///
/// ```
/// use gridproof::{Position, Question, Square};
///
/// let position: Position = "cram 2x3 --moves a1-b1".parse()?;
/// let cells = &position.cells()[0];
/// assert_eq!((cells.shape(), cells.squares()[1]), (&[2, 3][..], Square::Filled));
/// assert_eq!(Position::new(&Question::new("cram").cells(cells)?)?, position);
/// # Ok::<(), gridproof::InputError>(())
/// ```
///
/// A cube has layers, rows and columns. In dots and boxes each dot, line and box is a square, as in
/// the board's picture, so 2x3 boxes have 5x7 squares. A dot is free.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cells {
    shape: Vec<usize>,
    squares: Vec<Square>,
}

/// Each square, with its symbol on a grid.
const SYMBOLS: [(Square, char); 5] = [
    (Square::Free, '.'),
    (Square::Filled, '#'),
    (Square::O, 'O'),
    (Square::X, 'X'),
    (Square::Piece, 'K'),
];

impl Square {
    fn drawn_as(symbol: char) -> Self {
        let symbol = match symbol {
            '-' | '|' => '#',
            'A' => 'O',
            'B' => 'X',
            _ => symbol,
        };
        SYMBOLS.iter().find(|it| it.1 == symbol).map_or(Self::Free, |it| it.0)
    }

    fn symbol(self) -> char {
        SYMBOLS.iter().find(|it| it.0 == self).map_or('.', |it| it.1)
    }

    /// Its symbol at this place in a picture of dots and boxes, if it can stand there.
    const fn symbol_among_dots(self, row: usize, col: usize) -> Option<char> {
        Some(match (row % 2, col % 2, self) {
            (0, 0, Self::Free) => '+',
            (_, _, Self::Free) => ' ',
            (0, 1, Self::Filled) => '-',
            (1, 0, Self::Filled) => '|',
            (1, 1, Self::Filled) => '#',
            (1, 1, Self::O) => 'A',
            (1, 1, Self::X) => 'B',
            _ => return None,
        })
    }
}

impl Cells {
    /// The board of this shape whose entries, in reading order, are the numbers of [`Square`]s.
    pub fn from_numbers(shape: &[usize], numbers: &[f64]) -> Result<Self, InputError> {
        const EXAMPLE: &str = "[[0, 0, 1], [0, 0, 0]]";
        let size = shape.iter().try_fold(1, |size: usize, &side| size.checked_mul(side));
        if !(2..=3).contains(&shape.len()) || numbers.is_empty() || size != Some(numbers.len()) {
            return Err(InputError::new("board", "give rows of cells, all of one length", EXAMPLE));
        }
        let read = |(index, &number): (usize, &f64)| {
            let found = SYMBOLS.iter().find(|it| f64::from(it.0 as u8) == number);
            found.map(|it| it.0).ok_or_else(|| {
                let cause = format!(
                    "{number} is not a cell; 0 is free, 1 filled, 3 O, 4 X, and 5 the piece"
                );
                InputError::new(place(shape, index), cause, EXAMPLE)
            })
        };
        let squares = numbers.iter().enumerate().map(read).collect::<Result<_, _>>()?;
        Ok(Self { shape: shape.into(), squares })
    }

    /// Its rows and columns, after its layers if it has any.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// Its squares, row after row.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    fn of(shape: &[usize], squares: &[rules::Square]) -> Self {
        let squares = squares.iter().map(|square| Square::drawn_as(square.symbol())).collect();
        Self { shape: shape.into(), squares }
    }

    fn of_grid(grid: &Grid) -> Self {
        Self::of(&[grid.rows(), grid.cols()], grid.squares())
    }

    fn of_marks(position: &achievement::Position) -> Option<Self> {
        let achievement::Position::Finite(board) = position else { return None };
        match *board.layout() {
            achievement::Layout::Grid { rows, cols, .. } => {
                Some(Self::of(&[rows, cols], board.squares()))
            }
            achievement::Layout::Cube { side } => Some(Self::of(&[side; 3], board.squares())),
            achievement::Layout::Listed { .. } => None,
        }
    }

    fn of_boxes(position: &boxes::Position) -> Self {
        Self {
            shape: vec![2 * position.rows + 1, 2 * position.cols + 1],
            squares: position.picture().concat().chars().map(Square::drawn_as).collect(),
        }
    }

    /// Its rows, one a line, in the symbols that `symbol` gives each square by its row and column.
    fn picture(
        &self,
        symbol: impl Fn(Square, usize, usize) -> Option<char>,
    ) -> Result<String, InputError> {
        let (cols, mut text) = (self.shape[self.shape.len() - 1], String::new());
        for (index, &square) in self.squares.iter().enumerate() {
            let misplaced = || {
                let cause = "a dot is 0, a line 0 or 1, and only a box has an owner";
                InputError::new(place(&self.shape, index), cause, ONE_BOX)
            };
            text.push(symbol(square, index / cols, index % cols).ok_or_else(misplaced)?);
            text.extend((index % cols == cols - 1).then_some('\n'));
        }
        Ok(text)
    }
}

const ONE_BOX: &str = "[[0, 1, 0], [1, 0, 0], [0, 0, 0]], which is one box with two lines";

/// Where the square numbered `index` is, counting from 1.
fn place(shape: &[usize], index: usize) -> String {
    let [.., rows, cols] = *shape else { return "board".into() };
    let layer = (shape.len() > 2).then(|| format!("layer {}, ", index / cols / rows + 1));
    let (row, col) = (index / cols % rows + 1, index % cols + 1);
    format!("board, {}row {row}, column {col}", layer.unwrap_or_default())
}

impl Position {
    /// The squares of each of its boards. There are none for heaps, a graph, a `.pg` file or the plane.
    pub fn cells(&self) -> Vec<Cells> {
        match &*self.0 {
            rules::Position::Placement(it) => it.boards.iter().map(Cells::of_grid).collect(),
            rules::Position::Packing(it) => it.grids().iter().map(Cells::of_grid).collect(),
            rules::Position::Nim(_) => Vec::new(),
            rules::Position::Achievement(it) => Vec::from_iter(Cells::of_marks(it)),
            rules::Position::Pursuit(it) => it.grid().iter().map(Cells::of_grid).collect(),
            rules::Position::Pentominoes(it) => vec![Cells::of_grid(&it.board)],
            rules::Position::Boxes(it) => vec![Cells::of_boxes(it)],
        }
    }

    /// The sizes of its heaps, if it is a position of Nim.
    pub fn heaps(&self) -> Option<&[u64]> {
        if let rules::Position::Nim(nim) = &*self.0 { Some(&nim.heaps) } else { None }
    }
}

impl Question {
    /// Adds a board, as [`Position::cells`] gives it for this game.
    pub fn cells(self, cells: &Cells) -> Result<Self, InputError> {
        let game = notation::find_game(self.game()).map_err(InputError::of)?.name();
        let board = match (game, cells.shape()) {
            (boxes::NAME, &[rows, cols]) if rows % 2 == 1 && cols % 2 == 1 => {
                cells.picture(Square::symbol_among_dots)
            }
            (boxes::NAME, _) => {
                let cause = "give an entry for each dot, line and box, so that both sides are odd";
                Err(InputError::new("board", cause, ONE_BOX))
            }
            ("qubic", _) | (_, [_, _]) => cells.picture(|square, _, _| Some(square.symbol())),
            _ => {
                let cause = format!("a board of {game} has rows and columns, and no layers");
                Err(InputError::new("board", cause, "one board at a time"))
            }
        };
        Ok(self.board(board?))
    }
}
