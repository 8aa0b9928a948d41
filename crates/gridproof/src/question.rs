//! What to ask.

use rules::{Asks, Position, Setup};

use crate::InputError;

/// A position of some game, and what is wanted beyond its winner.
///
/// Each method is the command line's option of the same name, and takes the same text, except that
/// no text ever names a file. Nothing is checked until the question is solved.
///
/// ```
/// use gridproof::{Limits, Question, solve};
///
/// let question = Question::new("domineering").board("3x3").first("vertical").all_moves();
/// let answer = solve(&question, &Limits::default())?;
/// assert_eq!(answer.winning_moves.unwrap(), ["b1-b2", "b2-b3"]);
/// # Ok::<(), gridproof::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Question {
    setup: Setup,
    pub(crate) asks: Asks,
}

/// Declares methods that each switch one option on.
macro_rules! flags {
    ($($(#[$doc:meta])* $part:ident.$name:ident,)*) => {$(
        $(#[$doc])*
        pub fn $name(mut self) -> Self {
            self.$part.$name = true;
            self
        }
    )*};
}

impl Question {
    /// A question about the game of this name, such as `cram` or `animal`.
    pub fn new(game: impl Into<String>) -> Self {
        Self { setup: Setup { game: game.into(), ..Setup::default() }, asks: Asks::default() }
    }

    /// Adds a board: a size such as `5x7`, or a picture such as `..#|...`. Several boards of a
    /// placement game are played as one sum.
    pub fn board(mut self, board: impl Into<String>) -> Self {
        self.setup.boards.push(board.into());
        self
    }

    /// Plays moves first. Blanks, commas or semicolons separate them: `c3 d3`.
    pub fn moves(mut self, moves: impl AsRef<str>) -> Self {
        self.setup.moves.extend(notation::split_moves(moves.as_ref()));
        self
    }

    /// Says who moves first on the given board, such as `vertical`, `X` or `runner`.
    pub fn first(mut self, player: impl Into<String>) -> Self {
        self.setup.first = Some(player.into());
        self
    }

    /// The pentominoes that may be placed, by Golomb's letters: `FILN`. Without this, all twelve.
    pub fn pieces(mut self, pieces: impl Into<String>) -> Self {
        self.setup.pieces = Some(pieces.into());
        self
    }

    /// The animal to achieve: a name such as `skinny`, `L` or `row4`, or a picture such as `##.|.##`.
    pub fn shape(mut self, shape: impl Into<String>) -> Self {
        self.setup.shape = Some(shape.into());
        self
    }

    /// The fleeing piece of quadraphage, such as `king` or `knight`.
    pub fn piece(mut self, piece: impl Into<String>) -> Self {
        self.setup.piece = Some(piece.into());
        self
    }

    /// The fleeing piece is a leaper with this leap, such as `1,2` for the knight.
    pub fn leap(mut self, leap: impl Into<String>) -> Self {
        self.setup.leap = Some(leap.into());
        self
    }

    /// How many cells the eater takes in a turn.
    pub fn quads(mut self, quads: u64) -> Self {
        self.setup.quads = Some(quads);
        self
    }

    /// How far a rook, bishop or queen may slide.
    pub fn range(mut self, range: u64) -> Self {
        self.setup.range = Some(range);
        self
    }

    flags! {
        /// The last player to move loses.
        setup.misere,
        /// In Cram, the second move may not be the half-turn image of the first.
        setup.no_echo,
        /// In Cram, the first move may not be its own half-turn image.
        setup.no_centre,
        /// X only blocks.
        setup.weak,
        /// Whoever completes the shape loses.
        setup.avoid,
        /// The board wraps round both ways.
        setup.torus,
        /// Silverman's scoring game of quadraphage.
        setup.scoring,
        /// Asks for the nimber of an impartial game, or the canonical form of a partisan one.
        asks.value,
        /// Asks for the length of the quickest win.
        asks.shortest,
        /// Asks for every winning move.
        asks.all_moves,
        /// Asks for a proof, in [`Answer::proof`](crate::Answer::proof).
        asks.proof,
    }

    pub(crate) fn position(&self) -> Result<Position, InputError> {
        let position = notation::read(&self.setup).map_err(InputError)?.position;
        position.game().admit(self.asks).map_err(InputError)?;
        Ok(position)
    }
}
