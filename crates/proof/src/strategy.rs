//! Playing from a checked proof.

use std::sync::Arc;

use rules::{Cell, InputError, Move, Player};

/// A position, what holds there, and the lemmas that show it.
pub(crate) type Shown = (rules::Position, rules::Verdict, Arc<dyn Evidence>);

/// The lemmas of an accepted proof.
pub trait Evidence: Send + Sync {
    /// How the claim is shown, in a sentence that says what was checked, and how much of it.
    fn summary(&self) -> String;

    /// The strategy that the proof gives `player`, if it gives him one: a win, or in a drawn game
    /// at least a draw. Where the question leaves open who starts, `first` says; otherwise it is
    /// ignored. In dots and boxes both players have one, which keeps to the score.
    fn strategy(self: Arc<Self>, player: Player, first: Player) -> Option<Box<dyn Strategy>>;

    /// Whether it is [by cases](crate::cases), and so cannot be a part of another proof.
    fn is_by_cases(&self) -> bool {
        false
    }

    /// The wins of an animal game among its lemmas, for a search to build on.
    fn winning_cards(&self) -> Vec<WinningCard> {
        Vec::new()
    }
}

/// A lemma that Maker, to move, wins the weak game wherever she has the `stones` and Breaker has
/// nothing in the `zone`.
pub struct WinningCard {
    /// Her move.
    pub pivot: Cell,
    /// What she must own.
    pub stones: Vec<Cell>,
    /// The stones, the pivot, and every other cell that she may need.
    pub zone: Vec<Cell>,
}

impl WinningCard {
    /// The same card, with each cell where `image` puts it.
    #[must_use]
    pub fn moved(&self, image: impl Fn(Cell) -> Cell) -> Self {
        let [stones, zone] =
            [&self.stones, &self.zone].map(|cells| cells.iter().map(|&cell| image(cell)).collect());
        Self { pivot: image(self.pivot), stones, zone }
    }
}

/// One player's side of one game, starting from the proof's position.
pub trait Strategy: Send {
    /// Takes note of the opponent's move. An illegal or untimely move changes nothing.
    fn opponent_plays(&mut self, step: &Move) -> Result<(), InputError>;

    /// Chooses a move and plays it. `None` if it is the opponent's turn, or the game is over.
    fn play(&mut self) -> Option<Move>;

    /// What the strategy relies on while the opponent is to move, if that can be drawn.
    fn plan(&self) -> Option<Plan> {
        None
    }
}

/// The current card, zone or pairing of a strategy. Each cell is the move that takes it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    /// One sentence for a learner, on what the cells below mean.
    pub caption: String,
    /// The cells that matter: a move outside them changes nothing.
    pub zone: Vec<Move>,
    /// The player's own stones or quads that the card needs.
    pub held: Vec<Move>,
    /// Pairs of cells: a move on one is answered on the other.
    pub pairs: Vec<[Move; 2]>,
}

/// The error for a move by the opponent when it is not his turn.
pub(crate) fn out_of_turn(step: &Move) -> InputError {
    InputError::illegal(step, "it is not the opponent's turn", Some("let the strategy play first"))
}
