//! Achievement games: the players mark cells, and a shape decides.
//!
//! On a finite [`Board`] every game of the family is a game of winning sets over numbered cells.
//! `animal`, `cube` and `pg` each turn one kind of question into such sets.

mod animal;
mod bias;
mod board;
mod cube;
mod goal;
mod pg;
mod plane;
mod shape;

pub use animal::OPTIONS as ANIMAL_OPTIONS;
pub use bias::Bias;
pub use board::{Board, Layout};
pub use cube::OPTIONS as CUBE_OPTIONS;
pub use goal::Goal;
pub use pg::OPTIONS as PG_OPTIONS;
pub use plane::{Plane, Point};
pub use shape::Shape;

use crate::{Asks, Game, InputError, Move, Player, Setup, Square, Winner};

/// The games of this family.
pub const NAMES: &[&str] = &["animal", "qubic", "positional"];

/// One of the two players. In a `.pg` file O is Black, and X is White.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// Harary's first player; Maker in the weak game.
    O,
    /// Harary's second player; Breaker in the weak game.
    X,
}

impl Side {
    /// O, then X: the order of every array that a side indexes.
    pub const BOTH: [Self; 2] = [Self::O, Self::X];

    /// The other side.
    #[must_use]
    pub const fn opponent(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// The player of an animal game.
    pub const fn player(self) -> Player {
        [Player::O, Player::X][self as usize]
    }

    /// What his cells hold.
    pub const fn stone(self) -> Square {
        [Square::O, Square::X][self as usize]
    }

    /// The side that `--first` names.
    fn named_first(setup: &Setup) -> Result<Option<Self>, InputError> {
        let first = setup.first_of(Self::BOTH.map(Self::player))?;
        Ok(Self::BOTH.into_iter().find(|side| Some(side.player()) == first))
    }
}

/// What completing a set does, and what happens when nobody has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    /// Whoever first completes a set wins; otherwise the game is drawn. Both have the same sets.
    Strong,
    /// O wins by completing a set, and X wins otherwise. In a `.pg` file X may have sets of his
    /// own, with which he wins at once.
    Weak,
    /// Whoever first completes a set loses; otherwise the game is drawn. Both have the same sets.
    Avoid,
}

impl Rule {
    /// The rule that `--weak` and `--avoid` choose.
    fn of(setup: &Setup) -> Result<Self, InputError> {
        match (setup.weak, setup.avoid) {
            (false, false) => Ok(Self::Strong),
            (true, false) => Ok(Self::Weak),
            (false, true) => Ok(Self::Avoid),
            (true, true) => Err(InputError::about(
                "avoid",
                "the weak game and avoidance are different games; choose one",
                "",
            )),
        }
    }

    /// A setup of `game` on `board` under this rule.
    fn setup(self, game: &str, board: &str) -> Setup {
        Setup { weak: self == Self::Weak, avoid: self == Self::Avoid, ..Setup::new(game, board) }
    }
}

/// A legal position.
#[derive(Clone, Debug)]
pub enum Position {
    /// A game on finitely many cells.
    Finite(Board),
    /// An animal game on the infinite plane.
    Plane(Plane),
}

impl Position {
    /// Checks a setup against the rules, and plays its moves.
    pub fn parse(setup: &Setup) -> Result<Self, InputError> {
        let mut position = match setup.game.as_str() {
            "qubic" => Self::Finite(cube::parse(setup)?),
            "positional" => Self::Finite(pg::parse(setup)?),
            _ => animal::parse(setup)?,
        };
        position.play_all(&setup.moves)?;
        Ok(position)
    }

    /// The animal or the row, in an animal game.
    pub fn goal(&self) -> Option<&Goal> {
        match self {
            Self::Finite(board) => match board.layout() {
                Layout::Grid { goal, .. } => Some(goal),
                _ => None,
            },
            Self::Plane(plane) => Some(plane.goal()),
        }
    }

    fn game(&self) -> &dyn Game {
        match self {
            Self::Finite(board) => board,
            Self::Plane(plane) => plane,
        }
    }
}

impl Game for Position {
    fn setup(&self) -> Setup {
        self.game().setup()
    }

    fn to_move(&self) -> Option<Player> {
        self.game().to_move()
    }

    fn legal_moves(&self) -> Box<dyn Iterator<Item = Move> + '_> {
        self.game().legal_moves()
    }

    fn read_move(&self, text: &str) -> Result<Move, InputError> {
        self.game().read_move(text)
    }

    fn call_mover_first(&mut self) {}

    fn make_move(&mut self, step: &Move) -> Result<(), InputError> {
        match self {
            Self::Finite(board) => board.make_move(step),
            Self::Plane(plane) => plane.make_move(step),
        }
    }

    fn result(&self) -> Option<Winner> {
        self.game().result()
    }

    fn admit(&self, asks: Asks) -> Result<(), InputError> {
        asks.refuse_genus()?;
        if asks.value {
            let cause = "an achievement game has a winner, but no nimber or value";
            return Err(InputError::about("value", cause, ""));
        }
        self.game().admit(asks)
    }
}
