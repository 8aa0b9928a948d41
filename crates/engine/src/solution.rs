//! What an engine hands back.

use rules::{Player, Verdict};
use serde::{Deserialize, Serialize};

use crate::Stop;

/// The answer to one question. What was not asked for, or does not apply, is left out.
///
/// Result stores and cluster folders hold its JSON, so a field may be added but not changed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Solution {
    /// The winner, and the numbers asked for.
    pub verdict: Verdict,
    /// A best move for the player to move, unless every move loses. Where the question leaves open
    /// who starts, there is none.
    pub best_move: Option<String>,
    /// Where the question leaves open who starts: a winning move for each player who wins by
    /// starting.
    pub openings: Vec<(Player, String)>,
    /// Every winning move of the player to move.
    pub winning_moves: Option<Vec<String>>,
    /// The value of a partisan game.
    pub value: Option<PartisanValue>,
    /// Sentences for the reader: the theorem or strategy used, or what the proof leaves out.
    pub notes: Vec<String>,
    /// A whole proof file.
    #[serde(skip)]
    pub proof: Option<Vec<u8>>,
    /// Why there is none, though one was asked for and the answer is whole.
    #[serde(skip)]
    pub unproved: Option<Stop>,
    /// Set when a limit left part of the question open. The rest, such as bounds on a score, holds.
    #[serde(skip)]
    pub unfinished: Option<Stop>,
}

impl From<Verdict> for Solution {
    fn from(verdict: Verdict) -> Self {
        Self { verdict, ..Self::default() }
    }
}

impl From<Stop> for Solution {
    fn from(stop: Stop) -> Self {
        Self { unfinished: Some(stop), ..Self::default() }
    }
}

/// A partisan game's value and its measures, in CGSuite's notation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PartisanValue {
    /// The canonical form.
    pub form: String,
    /// The temperature.
    pub temperature: String,
    /// The mean value.
    pub mean: String,
    /// Left's stop, then Right's.
    pub stops: [String; 2],
    /// The atomic weight, if the game is all small.
    pub atomic_weight: Option<String>,
    /// The thermograph's corners from the bottom up: a temperature, then Left's and Right's walls.
    pub thermograph: Vec<[String; 3]>,
}
