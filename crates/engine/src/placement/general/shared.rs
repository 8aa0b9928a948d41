//! All that the threads of a search share, for one game in one convention and one geometry.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{
    algebra::Algebra,
    geometry::Geometry,
    partisan::Partisan,
    summary::{NOTHING, Theory},
    tree_sums::TreeSums,
};
use crate::search::{Budget, Stop, Table};

/// Beside a region in a key: its summary is meant. No question's move limit is so high.
pub const SUMMARY: u64 = u64::MAX;
/// Beside a region in a key, with a side added: that side's thresholds are meant.
pub const THRESHOLDS: u64 = u64::MAX - 2;

/// How a game is played, whatever its moves are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Play {
    pub partisan: bool,
    pub misere: bool,
    /// Whether its questions have a move limit.
    pub timed: bool,
    /// Whether a side can always move when the other can.
    pub dicotic: bool,
}

pub struct Shared<G: Geometry> {
    pub geometry: G,
    pub play: Play,
    pub theory: Theory,
    pub algebra: Mutex<Algebra>,
    /// The summaries of regions, and the answers to questions.
    pub table: Table<(G::Region, u64)>,
}

impl<G: Geometry> Shared<G> {
    /// `game` names the rules in the journal.
    pub fn new(geometry: G, game: &str, play: Play, budget: &Budget) -> Result<Self, Stop> {
        let Play { partisan, misere, timed, dicotic } = play;
        let memory = budget.memory();
        let (theory, algebra) = if misere || timed {
            (Theory::Trees, Algebra::Trees(TreeSums::new(memory, dicotic && !timed)?))
        } else if partisan {
            (Theory::Values, Algebra::Values(Partisan::new(budget)?))
        } else {
            (Theory::Nimbers, Algebra::Nimbers)
        };
        // The table may forget and the algebra may not, so the table leaves it room.
        let share =
            if theory == Theory::Nimbers { memory.spare() / 4 * 3 } else { memory.spare() / 2 };
        let topic = || {
            let (play, limit) =
                (if misere { "misere" } else { "normal" }, if timed { " timed" } else { "" });
            format!("placement/1 {game} {play}{limit} {}", geometry.layout())
        };
        let lasts: fn(&_, &_) -> bool = match theory {
            Theory::Nimbers => |_, _| true,
            _ => |(_, beside), _| names_no_summary(*beside),
        };
        let table = Table::new(memory, share)?.saved_as(topic, lasts, budget)?;
        Ok(Self { geometry, play, theory, algebra: algebra.into(), table })
    }

    pub fn algebra(&self) -> MutexGuard<'_, Algebra> {
        self.algebra.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Whether the entry whose key has this beside its region needs no summary's number. Values and trees
/// are numbered anew in each run.
const fn names_no_summary(beside: u64) -> bool {
    beside != SUMMARY && (beside >= THRESHOLDS || beside as u32 >> 1 == NOTHING)
}
