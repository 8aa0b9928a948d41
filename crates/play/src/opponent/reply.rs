//! A move, and why it was chosen.

use rules::Move;
use serde::Serialize;

/// Why a move was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// It keeps a proved win.
    Win,
    /// It keeps a proved draw.
    Draw,
    /// Every move loses, and none was found that holds out longer.
    Loss,
    /// It comes from a checked proof.
    Proof,
    /// The position was not solved in time.
    #[serde(rename = "judgement")]
    RuleOfThumb,
}

/// A legal move, and why it was chosen.
#[derive(Clone, Debug, Serialize)]
pub struct Reply {
    #[serde(rename = "move")]
    pub step: Move,
    pub basis: Basis,
    /// The final score with best play, in a scoring game that was solved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<i64>,
}
