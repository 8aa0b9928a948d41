//! What placement games have in common, on grids and on lists of pieces.

use super::Side;
use crate::{Asks, Game, InputError, Player, Winner};

/// A position in which two sides take cells, and the last move decides.
pub trait Placement: Game + Clone + 'static {
    /// A move, in the game's own terms.
    type Move: Clone + Ord + Send;

    /// Whether the two sides have moves of their own.
    fn is_partisan(&self) -> bool;

    /// Whether the last player to move loses.
    fn is_misere(&self) -> bool;

    /// Whether a proviso restricts the next moves, so that the position is not a sum of its regions.
    fn is_restricted(&self) -> bool;

    /// Who is to move, unless a partisan game leaves that open.
    fn mover(&self) -> Option<Side>;

    /// The same position, with `side` to move.
    #[must_use]
    fn with_mover(&self, side: Side) -> Self;

    /// The player whom `side` stands for.
    fn player(&self, side: Side) -> Player;

    /// How many cells are free.
    fn free_cells(&self) -> usize;

    /// The legal moves of `side`, were it his turn.
    fn moves(&self, side: Side) -> impl Iterator<Item = Self::Move>;

    /// The position after a move that is known to be legal.
    #[must_use]
    fn after(&self, step: &Self::Move) -> Self;

    /// A move as all games have it.
    fn name(&self, step: &Self::Move) -> crate::Move;

    /// `step` as a move of this game, if it is legal for `side`.
    fn legal(&self, step: &crate::Move, side: Side) -> Result<Self::Move, InputError>;

    /// Who is to move, which must not be left open.
    fn need_mover(&self) -> Result<Side, InputError> {
        let cause = "the sides have different moves, so say who starts";
        self.mover()
            .ok_or_else(|| InputError::about("first", cause, self.player(Side::Vertical).name()))
    }

    /// Who has won, if the mover has no move.
    fn result_when_stuck(&self) -> Option<Winner> {
        let stuck = self.mover().filter(|&side| self.moves(side).next().is_none())?;
        Some(self.player(if self.is_misere() { stuck } else { stuck.opponent() }).into())
    }

    /// Refuses what cannot be asked of a partisan game.
    fn admit_asks(&self, asks: Asks) -> Result<(), InputError> {
        if asks.all_moves || asks.shortest || asks.analyse {
            self.need_mover()?;
        }
        if !self.is_partisan() {
            Ok(())
        } else if asks.value && self.is_misere() {
            Err(InputError::about("value", "a partisan game has a value in normal play only", ""))
        } else {
            asks.refuse_genus()
        }
    }
}
