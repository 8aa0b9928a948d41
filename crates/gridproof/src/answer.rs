//! What a search found.

use std::{fmt, time::Duration};

use engine::Solution;
use rules::Position;
use serde::Serialize;

use crate::{Winner, wording};

/// Whether a question was answered in full.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// It was.
    Solved,
    /// It was not, and [`Answer::reason`] says why. Any other field that is set still holds.
    Unknown,
}

/// The answer to a [`Question`](crate::Question). A field that does not apply, or was not asked
/// for, is `None`.
///
/// It prints as the command line's text, with the board drawn, and serialises as its JSON.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// Solved, or unknown.
    pub status: Status,
    /// Why the answer is unknown, and which limit to raise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Who wins with best play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winner: Option<Winner>,
    /// The Grundy value of an impartial game; in misère play, the misère Grundy value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nimber: Option<u64>,
    /// The canonical form of a partisan game, in CGSuite's notation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    /// The value's temperature.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub temperature: Option<String>,
    /// The value's mean.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean: Option<String>,
    /// The value's left stop, then its right stop.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stops: Option<[String; 2]>,
    /// The atomic weight of a value that is all small.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub atomic_weight: Option<String>,
    /// The corners of the value's thermograph, upwards: a temperature, the left wall, the right.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thermograph: Option<Vec<[String; 3]>>,
    /// The exact score of a scoring game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<i64>,
    /// A lower bound on a score that was not found exactly.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score_at_least: Option<i64>,
    /// An upper bound on a score that was not found exactly.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score_at_most: Option<i64>,
    /// The fewest further turns of his own that the winner needs, against the longest defence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u64>,
    /// An upper bound on a length that was not found exactly.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length_at_most: Option<u64>,
    /// A move that keeps the result for the player to move, unless he has lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_move: Option<String>,
    /// Every winning move of the player to move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winning_moves: Option<Vec<String>>,
    /// Sentences on how the answer was reached.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Whether it came from the [`Store`](crate::Store), with no search.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub remembered: bool,
    /// The positions searched.
    pub nodes: u64,
    /// The time taken.
    pub seconds: f64,
    /// The contents of a proof file, for [`check`](crate::check).
    #[serde(skip)]
    pub proof: Option<Vec<u8>>,
    #[serde(skip)]
    text: String,
}

impl Answer {
    /// For the command line alone. Its arguments are internal, and may change.
    #[doc(hidden)]
    pub fn new(position: &Position, mut solution: Solution, nodes: u64, time: Duration) -> Self {
        solution.notes.extend(
            solution.unproved.map(|stop| format!("The proof could not be finished: {stop}.")),
        );
        let text = wording::answer(position, &solution, nodes, time);
        let Solution { verdict, value, unfinished, .. } = solution;
        let value = value.as_ref();
        Self {
            status: if unfinished.is_some() { Status::Unknown } else { Status::Solved },
            reason: unfinished.map(|stop| match stop.option() {
                Some(option) => format!("{stop}; raise --{option}"),
                None => stop.to_string(),
            }),
            winner: verdict.winner.map(Winner::from_rules),
            nimber: verdict.nimber,
            value: value.map(ToString::to_string),
            temperature: value.map(|value| value.temperature().to_string()),
            mean: value.map(|value| value.mean().to_string()),
            stops: value.map(|value| value.stops().map(|stop| stop.to_string())),
            atomic_weight: value.and_then(|value| value.atomic_weight()).map(ToString::to_string),
            thermograph: value.map(|value| {
                value.thermograph().iter().map(|level| level.map(|at| at.to_string())).collect()
            }),
            score: verdict.score,
            score_at_least: verdict.score_at_least,
            score_at_most: verdict.score_at_most,
            length: verdict.length,
            length_at_most: verdict.length_at_most,
            best_move: solution.best_move.map(|step| step.to_string()),
            winning_moves: solution
                .winning_moves
                .map(|all| all.iter().map(ToString::to_string).collect()),
            notes: solution.notes,
            remembered: false,
            nodes,
            seconds: time.as_micros() as f64 / 1e6,
            proof: solution.proof,
            text,
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
