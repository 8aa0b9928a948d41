//! The one question that the search answers.

use rules::pentominoes::Pentomino;

use super::catalogue::Id;

/// Whether a position has `value`, in the game that is stopped after `moves_left` moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Query {
    pub value: u8,
    pub moves_left: u8,
}

impl Query {
    /// Whether the mover loses the whole game.
    pub const LOSES: Self = Self { value: 0, moves_left: Pentomino::COUNT as u8 };

    /// The same query, of the position after a move.
    #[inline(always)]
    pub const fn after_move(self) -> Self {
        Self { moves_left: self.moves_left - 1, ..self }
    }
}

/// The answer to a [`Query`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Holds,
    /// It fails, because this move leads to where it holds.
    MovesThere(Id),
    /// It fails for another reason, or for one that was not kept.
    Fails,
}

impl Answer {
    /// An answer with no move.
    #[inline(always)]
    pub const fn of(holds: bool) -> Self {
        if holds { Self::Holds } else { Self::Fails }
    }
}
