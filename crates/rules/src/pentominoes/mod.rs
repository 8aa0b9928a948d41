//! Golomb's Pentominoes: the players take turns to place any unused pentomino, turned or mirrored,
//! on free cells. The last to place one wins.

mod pieces;

pub use pieces::{Pentomino, Pieces};

use crate::{Asks, Cell, Game, Grid, InputError, Player, Setup, Square, Winner};

/// The game's name.
pub const NAME: &str = "pentominoes";
/// The options that it takes.
pub const OPTIONS: &[&str] = &["pieces", "misere", "moves"];

/// A pentomino on the board. It prints as its cells: `a1-b1-c1-a2-c2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// Which one.
    pub piece: Pentomino,
    /// The cells covered, in reading order.
    pub cells: [Cell; 5],
}

impl From<Move> for crate::Move {
    fn from(step: Move) -> Self {
        Self::of_cells(step.cells)
    }
}

impl std::fmt::Display for Move {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&Cell::join(&self.cells))
    }
}

/// A legal position of Pentominoes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The board. Holes and covered cells are both filled.
    pub board: Grid,
    /// The pieces not yet used.
    pub pieces: Pieces,
    /// The moves played, for drawing. They have no bearing on the rest of the game.
    pub placed: Vec<Move>,
    /// Whether the last player to move loses.
    pub misere: bool,
    /// [`Player::First`] or [`Player::Second`].
    pub mover: Player,
}

impl Position {
    /// The most cells of a board.
    pub const MAX_CELLS: usize = 64 * 64;

    /// Reads the board and the pieces, and plays the moves.
    pub fn parse(setup: &Setup) -> Result<Self, InputError> {
        const EXAMPLE: &str = "5x5";
        setup.allow_only(OPTIONS)?;
        let board = Grid::parse(setup.single_board(EXAMPLE)?)?;
        board.allow_only(&[Square::Free, Square::Filled], "'....#|.....|.....'")?;
        if board.squares().len() > Self::MAX_CELLS {
            let cause =
                format!("a board of Pentominoes may have at most {} cells", Self::MAX_CELLS);
            return Err(InputError::new("board", cause, EXAMPLE));
        }
        let pieces = setup.pieces.as_deref().map_or(Ok(Pieces::ALL), Pieces::parse)?;
        let mover = Player::First;
        let mut position = Self { board, pieces, placed: Vec::new(), misere: setup.misere, mover };
        position.play_all(&setup.moves)?;
        Ok(Self { mover, ..position })
    }

    /// The legal moves, by piece, then by orientation, then in reading order.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        let images = |piece: Pentomino| piece.images().iter().map(move |image| (piece, image));
        self.pieces.iter().flat_map(images).flat_map(|(piece, image)| {
            let at = move |corner: Cell| {
                let shift = |cell: Cell| Cell::new(corner.row + cell.row, corner.col + cell.col);
                Move { piece, cells: std::array::from_fn(|index| shift(image.cells()[index])) }
            };
            let fits = |step: &Move| step.cells.iter().all(|&cell| self.board.is_free(cell));
            self.board.cells().map(at).filter(fits)
        })
    }

    /// Plays a move that is known to be legal.
    pub fn apply(&mut self, step: &Move) {
        step.cells.iter().for_each(|&cell| self.board[cell] = Square::Filled);
        self.pieces = self.pieces.without(step.piece);
        self.placed.push(*step);
        self.mover = self.mover.opponent();
    }

    /// The position after a move that is known to be legal.
    #[must_use]
    pub fn after(&self, step: &Move) -> Self {
        let mut next = self.clone();
        next.apply(step);
        next
    }

    /// Reads a legal move: five cells in any order.
    pub fn parse_move(&self, text: &str) -> Result<Move, InputError> {
        self.legal(&self.read_move(text)?)
    }

    /// `step` as a move of this game, if it is legal.
    pub fn legal(&self, step: &crate::Move) -> Result<Move, InputError> {
        let illegal = |cause: String| InputError::illegal(step, cause, self.moves().next());
        let cells = <[Cell; 5]>::try_from(step.cells()).map_err(|_| {
            illegal("a move is the five cells of a pentomino, joined by `-`".into())
        })?;
        if let Some(&cell) = cells.iter().find(|&&cell| !self.board.is_free(cell)) {
            let (rows, cols) = (self.board.rows(), self.board.cols());
            return Err(illegal(match self.board.get(cell) {
                Some(_) => format!("{cell} is not free"),
                None => format!("{cell} is off the {rows}x{cols} board"),
            }));
        }
        match Pentomino::covering(&cells) {
            Some(piece) if self.pieces.has(piece) => Ok(Move { piece, cells }),
            Some(piece) => {
                Err(illegal(format!("that is {piece}, but the pieces left are {}", self.pieces)))
            }
            None => Err(illegal("these are not five cells joined by their edges".into())),
        }
    }
}

impl Game for Position {
    fn setup(&self) -> Setup {
        Setup {
            pieces: (self.pieces != Pieces::ALL).then(|| self.pieces.to_string()),
            misere: self.misere,
            ..Setup::new(NAME, &self.board.to_string())
        }
    }

    fn to_move(&self) -> Option<Player> {
        Some(self.mover)
    }

    fn legal_moves(&self) -> Box<dyn Iterator<Item = crate::Move> + '_> {
        Box::new(self.moves().map(Into::into))
    }

    fn read_move(&self, text: &str) -> Result<crate::Move, InputError> {
        let illegal =
            |error: InputError| InputError::illegal(text, error.cause, self.moves().next());
        Cell::split(text).map(crate::Move::of_cells).map_err(illegal)
    }

    fn make_move(&mut self, step: &crate::Move) -> Result<(), InputError> {
        self.legal(step).map(|step| self.apply(&step))
    }

    fn call_mover_first(&mut self) {
        self.mover = Player::First;
    }

    fn result(&self) -> Option<Winner> {
        let winner = if self.misere { self.mover } else { self.mover.opponent() };
        self.moves().next().is_none().then_some(winner.into())
    }

    fn admit(&self, _: Asks) -> Result<(), InputError> {
        Ok(())
    }
}
