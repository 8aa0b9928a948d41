//! The name of a value, and the two players.

use std::ops::Not;

/// The name of a canonical form in one [`Values`](crate::Values) store. Equal games have equal names.
///
/// The derived order is that of creation; [`at_most`](crate::Values::at_most) compares games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(u32);

impl Value {
    /// The game with no moves, in every store.
    pub const ZERO: Self = Self(0);

    /// Values are numbered from 0 in order of creation, and stay below 2^31.
    pub fn index(self) -> u32 {
        self.0
    }

    /// The value with this [`index`](Self::index).
    pub fn from_index(index: u32) -> Self {
        Self(index)
    }
}

/// One of the two players. Left likes positive values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hand {
    /// The player whose options stand before the bar.
    Left,
    /// The player whose options stand after it.
    Right,
}

impl Hand {
    /// Left, then Right.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];
}

impl Not for Hand {
    type Output = Self;

    fn not(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// Folds one more word into a hash.
pub(crate) fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(26) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
