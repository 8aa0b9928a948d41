//! What defines a placement game: the pieces that each side may place.

use std::ops::RangeInclusive;

use crate::{Cell, Grid, Player, Square};

/// A player of a placement game. In an impartial game both have the same pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// Left.
    Vertical,
    /// Right.
    Horizontal,
}

impl Side {
    /// Left, then Right.
    pub const BOTH: [Self; 2] = [Self::Vertical, Self::Horizontal];

    /// The other side.
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::Vertical => Self::Horizontal,
            Self::Horizontal => Self::Vertical,
        }
    }

    /// The side's name in a partisan game.
    pub const fn player(self) -> Player {
        match self {
            Self::Vertical => Player::Vertical,
            Self::Horizontal => Player::Horizontal,
        }
    }

    /// The offset of `steps` cells along the side's own direction.
    pub const fn along(self, steps: isize) -> Offset {
        match self {
            Self::Vertical => (steps, 0),
            Self::Horizontal => (0, steps),
        }
    }
}

/// Rows down and columns right of a piece's first cell.
pub type Offset = (isize, isize);

/// Something to place, in one orientation.
///
/// Its cells are connected, and each stop touches one of them. So a move lies within one region
/// of free cells and does not depend on the others: a position is the sum of its regions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// The free cells that it takes, in reading order, starting with `(0, 0)`.
    pub covers: Vec<Offset>,
    /// The cells that must be filled or off the board.
    pub stops: Vec<Offset>,
}

impl Piece {
    /// An unbroken run of `length` cells in the direction of `side`.
    pub fn run(side: Side, length: usize) -> Self {
        Self {
            covers: (0..length as isize).map(|step| side.along(step)).collect(),
            stops: Vec::new(),
        }
    }

    /// The cells that it takes with its first cell on `first`, if it may go there.
    pub fn placed(&self, board: &Grid, first: Cell) -> Option<Vec<Cell>> {
        let free = |&(down, right): &Offset| {
            first.shifted(down, right).filter(|&cell| board.is_free(cell))
        };
        let fits = self.stops.iter().all(|at| free(at).is_none())
            && self.covers.iter().all(|at| free(at).is_some());
        fits.then(|| self.covers.iter().filter_map(free).collect())
    }
}

/// The rules of one placement game.
///
/// The game must play the same on a board's mirror images, and a quarter turn must exchange the two
/// sides' pieces. The checker relies on it, and a test holds every listed ruleset to it.
#[derive(Debug)]
pub struct Ruleset {
    /// Its name on the command line, then its aliases.
    pub names: &'static [&'static str],
    /// Its name in a sentence.
    pub title: &'static str,
    /// What a move is, to explain an illegal one.
    pub a_move_is: &'static str,
    /// Whether the two sides have different pieces.
    pub partisan: bool,
    /// How many cells a piece may cover on a board whose longer side is given.
    pub sizes: fn(usize) -> RangeInclusive<usize>,
    /// A side's pieces that cover the given number of cells, each once.
    pub pieces: fn(Side, usize) -> Vec<Piece>,
}

impl PartialEq for Ruleset {
    fn eq(&self, other: &Self) -> bool {
        self.names == other.names
    }
}

impl Eq for Ruleset {}

impl Ruleset {
    /// The pieces of `side` on a board of this size, smallest first. Some may not fit.
    pub fn pieces_for(
        &self,
        side: Side,
        rows: usize,
        cols: usize,
    ) -> impl Iterator<Item = Piece> + use<> {
        let pieces = self.pieces;
        (self.sizes)(rows.max(cols)).flat_map(move |size| pieces(side, size))
    }

    /// The moves of `side` on `board`, each as its cells in reading order.
    pub fn moves<'a>(
        &self,
        board: &'a Grid,
        side: Side,
    ) -> impl Iterator<Item = Vec<Cell>> + use<'a> {
        self.pieces_for(side, board.rows(), board.cols()).flat_map(move |piece| {
            board.cells_with(Square::Free).filter_map(move |first| piece.placed(board, first))
        })
    }

    /// Whether `side` may take `cells`, which are in reading order.
    pub fn allows(&self, board: &Grid, side: Side, cells: &[Cell]) -> bool {
        let takes_them = |piece: &Piece| {
            cells.first().and_then(|&first| piece.placed(board, first)).as_deref() == Some(cells)
        };
        (self.sizes)(board.rows().max(board.cols())).contains(&cells.len())
            && (self.pieces)(side, cells.len()).iter().any(takes_them)
    }
}
