//! What a lemma shows.

use std::fmt;

/// What is to be shown of one player, the victim. The clock counts the moves of both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// He loses.
    Loses,
    /// He loses, and the game is over within this many moves.
    LosesWithin(i64),
    /// He cannot both win and have the game over within this many moves.
    NoWinWithin(i64),
}

impl Goal {
    /// The same goal, one move later.
    #[must_use]
    pub fn later(self) -> Self {
        match self {
            Self::Loses => self,
            Self::LosesWithin(moves) => Self::LosesWithin(moves.saturating_sub(1)),
            Self::NoWinWithin(moves) => Self::NoWinWithin(moves.saturating_sub(1)),
        }
    }

    /// Whether the goal is met, if the clock has run out.
    pub(super) fn expired(self) -> Option<bool> {
        match self {
            Self::LosesWithin(..0) => Some(false),
            Self::NoWinWithin(..0) => Some(true),
            _ => None,
        }
    }
}

/// The goal as a lemma spells it.
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Loses => write!(f, "loses"),
            Self::LosesWithin(moves) => write!(f, "loses-within {moves}"),
            Self::NoWinWithin(moves) => write!(f, "no-win-within {moves}"),
        }
    }
}
