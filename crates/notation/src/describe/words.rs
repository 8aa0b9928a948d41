//! What can be said of a position of any game.

use rules::Move;

/// A position in words and in a diagram.
///
/// The description and the diagram together say exactly which position it is, and
/// [`read`](crate::read) takes them back. Where a board is too large to draw, the description has a
/// fingerprint of it instead.
pub trait Describe {
    /// One line: the game, its variant, and who is to move. Where the players are called first and
    /// second, it is silent if the first is to move.
    fn description(&self) -> String;

    /// The position drawn with its labels, and with the move `marked` starred. It is empty where
    /// there is nothing to draw or the board is too large, and otherwise ends in a newline.
    fn diagram(&self, marked: Option<&Move>) -> String;

    /// The rules of exactly this variant, in a paragraph.
    fn rules_in_words(&self) -> String;

    /// A clause on why the game is over, which it must be.
    fn why_over(&self) -> String;
}
