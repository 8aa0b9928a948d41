//! Playing from a checked proof.

use std::sync::Arc;

use rules::{InputError, Player};

/// The lemmas of an accepted proof.
pub trait Evidence: Send + Sync {
    /// How the claim is shown, in a sentence that says what was checked, and how much of it.
    fn summary(&self) -> String;

    /// The strategy that the proof gives `player`, if it gives him one: a win, or in a drawn game
    /// at least a draw. Where the question leaves open who starts, `first` says; otherwise it is
    /// ignored.
    fn strategy(self: Arc<Self>, player: Player, first: Player) -> Option<Box<dyn Strategy>>;
}

/// One player's side of one game, starting from the proof's position.
pub trait Strategy: Send {
    /// Takes note of the opponent's move. An illegal or untimely move changes nothing.
    fn opponent_plays(&mut self, text: &str) -> Result<(), InputError>;

    /// Chooses a move and plays it. `None` if it is the opponent's turn, or the game is over.
    fn play(&mut self) -> Option<String>;
}

/// The error for a move by the opponent when it is not his turn.
pub(crate) fn out_of_turn(text: &str) -> InputError {
    let place = format!("move {}", InputError::quote(text));
    InputError::new(place, "it is not the opponent's turn", "let the strategy play first")
}
