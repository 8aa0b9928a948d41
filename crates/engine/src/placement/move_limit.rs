//! A limit on the length of play, which turns "how quick is the win?" into "who wins?".

/// How many moves may still be made.
///
/// If it runs out while the mover has a move, he wins in normal play and loses in misère
/// play: the opposite of what having none would bring him. So the side that the parity of the
/// limit favours wins exactly if he can end the game in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveLimit(u32);

impl MoveLimit {
    /// Ordinary play.
    pub const UNLIMITED: Self = Self(u32::MAX);

    /// A move limit that allows so many moves.
    pub const fn new(moves: u32) -> Self {
        Self(moves)
    }

    /// The move limit on which the winner gets `turns` turns, if he can win in so few at all.
    pub fn for_turns(turns: u32, winner_starts: bool, misere: bool) -> Option<Self> {
        // In normal play the winner makes the last move, and in misère play the loser.
        let moves = 2 * turns + u32::from(!winner_starts) + u32::from(misere);
        moves.checked_sub(1).map(Self::new)
    }

    /// The move limit after a move, unless it has run out.
    #[inline(always)]
    pub fn after_move(self) -> Option<Self> {
        if self == Self::UNLIMITED { Some(self) } else { self.0.checked_sub(1).map(Self) }
    }

    /// A number that tells limits apart, and is 0 for ordinary play.
    #[inline(always)]
    pub fn code(self) -> u32 {
        self.0.wrapping_add(1)
    }
}
