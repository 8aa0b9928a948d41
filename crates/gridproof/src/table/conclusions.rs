//! What a table shows of all boards, beyond its own.

use std::fmt;

use engine::placement::CramStrips;
use serde::Serialize;

use super::entry::TableEntry;
use crate::Player;

/// A period that is proved to hold for ever. It prints as a sentence that says by what theorem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Period {
    /// The first side from which the nimbers repeat.
    pub start: usize,
    /// After how many they do.
    pub length: usize,
}

impl Period {
    pub(super) fn of_cram_strips() -> Self {
        Self { start: CramStrips::get().start(), length: CramStrips::get().period() }
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&CramStrips::get().note())
    }
}

/// What a table of quadraphage shows of the least square on which the eater wins.
#[derive(Clone, Copy, Serialize)]
pub struct LeastTrap {
    at_least: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_most: Option<usize>,
}

impl LeastTrap {
    /// An eater's win carries over to every larger square, so each answer bounds the least.
    pub fn note(known: &mut Option<Self>, entry: &TableEntry) {
        let (side, nothing) = (entry.rows, Self { at_least: 1, at_most: None });
        let wins = |player: Player| entry.columns == side && entry.winner == Some(player.into());
        if wins(Player::Runner) {
            known.get_or_insert(nothing).at_least = side + 1;
        } else if wins(Player::Eater) {
            known.get_or_insert(nothing).at_most.get_or_insert(side);
        }
    }
}

impl fmt::Display for LeastTrap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LEAST: &str = "The least square on which the eater wins";
        match (self.at_least, self.at_most) {
            (least, Some(side)) if side == least => write!(f, "{LEAST} is {side}x{side}."),
            (1, Some(side)) => write!(f, "{LEAST} has a side of at most {side}."),
            (least, Some(side)) => write!(f, "{LEAST} has a side from {least} to {side}."),
            (least, None) => {
                write!(f, "The eater wins on no square of side {} or less.", least - 1)
            }
        }
    }
}
