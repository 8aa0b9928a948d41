//! What stands in for a position in every sum: a nimber, a partisan value, or where neither will
//! do, the game tree.

/// The name of a summary, below 2^31. Threads share names, so they may stand in table keys.
pub type Summary = u32;

/// The summary of a position with no moves, of every kind.
pub const NOTHING: Summary = 0;

/// Which summaries stand in for regions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Theory {
    /// Impartial games in normal play. A summary is the nimber itself.
    Nimbers,
    /// Partisan games in normal play.
    Values,
    /// Misère play, and play against a move limit.
    Trees,
}
