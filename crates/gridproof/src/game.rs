//! A game in progress.

use notation::Describe;
use play::{family, record::Record};

use crate::{Figure, InputError, Move, Player, Position, Question, Style, Winner};

/// A start, and the moves made since. The players keep the names that they had at the start.
///
/// A game has at most 10,000 cells and 10,000 moves.
///
/// ```
/// use gridproof::{Game, Player};
///
/// let mut game = Game::new(&"cram 2x2 --moves a1-b1".parse()?)?;
/// assert_eq!(game.to_move(), Player::Second);
/// game.play(&game.position().read_move("a2-b2")?)?;
/// assert_eq!(game.result(), Some(Player::Second.into()));
/// # Ok::<(), gridproof::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game(pub(crate) Record);

impl Game {
    /// The game that starts on the boards of `question`, after its moves. Unless it says who starts
    /// a partisan game, Left or Vertical does.
    pub fn new(question: &Question) -> Result<Self, InputError> {
        family::read_game(&question.setup).map(Self).map_err(InputError::of)
    }

    /// The position reached.
    pub fn position(&self) -> Position {
        Position::reached(self.0.now())
    }

    /// Each move so far, with the player who made it.
    pub fn turns(&self) -> impl DoubleEndedIterator<Item = (Player, Move)> + ExactSizeIterator {
        self.0.turns().iter().map(|turn| (Player::from_rules(turn.player), Move(turn.step.clone())))
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Player {
        Player::from_rules(self.0.mover())
    }

    /// How it has ended, if it has.
    pub fn result(&self) -> Option<Winner> {
        self.0.result().map(Winner::from_rules)
    }

    /// Why it is over and who has won, in a sentence, if it is.
    pub fn ending(&self) -> Option<String> {
        notation::ending(self.0.now())
    }

    /// The board as text, with its labels.
    pub fn diagram(&self) -> String {
        self.0.now().diagram(None)
    }

    /// Makes a move. An illegal one changes nothing, and the error says why.
    pub fn play(&mut self, step: &Move) -> Result<(), InputError> {
        self.0.make_move(step.0.clone()).map_err(InputError::of)
    }

    /// Takes back all but the first `kept` moves.
    pub fn rewind(&mut self, kept: usize) {
        self.0.rewind(kept);
    }

    /// Its picture, with each player's pieces in his colour.
    pub fn figure(&self, style: Style) -> Result<Figure, InputError> {
        Figure::of_record(&self.0, style)
    }
}
