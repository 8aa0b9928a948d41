//! What every game in progress can do.

use crate::{Asks, InputError, Move, Player, Setup, Winner};

/// A legal position of some game, with its rules.
pub trait Game: Send + Sync {
    /// A setup that parses to this position, in one canonical spelling: the game's main name,
    /// boards as [`Grid`](crate::Grid) prints them, and shapes drawn. Proofs store it.
    fn setup(&self) -> Setup;

    /// Whose turn it is, unless the question leaves that open.
    fn to_move(&self) -> Option<Player>;

    /// The legal moves, lazily: there may be very many.
    fn legal_moves(&self) -> Box<dyn Iterator<Item = Move> + '_>;

    /// Reads a move as it prints. It need not be legal.
    fn read_move(&self, text: &str) -> Result<Move, InputError>;

    /// Plays one move. An illegal move changes nothing, and the error says why.
    fn make_move(&mut self, step: &Move) -> Result<(), InputError>;

    /// Where the players are called first and second, calls whoever is to move the first, as a
    /// question about this position does.
    fn call_mover_first(&mut self);

    /// How the game has ended, if it has.
    fn result(&self) -> Option<Winner>;

    /// Refuses what cannot be asked of this position.
    fn admit(&self, asks: Asks) -> Result<(), InputError>;

    /// Reads a move and plays it.
    fn play(&mut self, text: &str) -> Result<(), InputError> {
        self.make_move(&self.read_move(text)?)
    }

    /// Plays a question's `moves`.
    fn play_all(&mut self, moves: &[String]) -> Result<(), InputError> {
        for (index, text) in moves.iter().enumerate() {
            self.play(text).map_err(|error| {
                error.within(format!("number {}", index + 1)).of_option("moves")
            })?;
        }
        Ok(())
    }
}
