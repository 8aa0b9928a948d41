//! The players, and what can be known about a position.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A player of any of the games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// Whoever moves next in the position asked about.
    First,
    /// The other one.
    Second,
    /// Left, in a partisan placement game.
    Vertical,
    /// Right, in a partisan placement game.
    Horizontal,
    /// The player with the `left` tiles.
    Left,
    /// The player with the `right` tiles.
    Right,
    /// Harary's first player; Maker in the weak game.
    #[serde(rename = "O")]
    O,
    /// Harary's second player; Breaker in the weak game.
    #[serde(rename = "X")]
    X,
    /// The attacker of a `.pg` file.
    Black,
    /// The defender of a `.pg` file.
    White,
    /// The fleeing piece in quadraphage.
    Runner,
    /// Whoever places the quads.
    Eater,
}

impl Player {
    /// The other player of the same game.
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
            Self::Vertical => Self::Horizontal,
            Self::Horizontal => Self::Vertical,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::O => Self::X,
            Self::X => Self::O,
            Self::Black => Self::White,
            Self::White => Self::Black,
            Self::Runner => Self::Eater,
            Self::Eater => Self::Runner,
        }
    }

    /// The name in JSON and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Second => "second",
            Self::Vertical => "vertical",
            Self::Horizontal => "horizontal",
            Self::Left => "left",
            Self::Right => "right",
            Self::O => "O",
            Self::X => "X",
            Self::Black => "black",
            Self::White => "white",
            Self::Runner => "runner",
            Self::Eater => "eater",
        }
    }
}

/// The player as a sentence names him: `Vertical`, `the runner`.
impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name();
        match self {
            Self::First | Self::Second => write!(f, "the {name} player"),
            Self::Runner | Self::Eater => write!(f, "the {name}"),
            _ => write!(f, "{}{}", name[..1].to_uppercase(), &name[1..]),
        }
    }
}

/// How a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Winner {
    /// Nobody wins.
    Draw,
    /// This player wins.
    #[serde(untagged)]
    Player(Player),
}

impl From<Player> for Winner {
    fn from(player: Player) -> Self {
        Self::Player(player)
    }
}

/// How a game ends for one player, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Outcome {
    Loss,
    Draw,
    Win,
}

impl Outcome {
    /// The outcome for `player`.
    pub fn of(winner: Winner, player: Player) -> Self {
        match winner {
            Winner::Draw => Self::Draw,
            _ if winner == player.into() => Self::Win,
            _ => Self::Loss,
        }
    }
}

/// Facts about a position: what an engine found, or what a proof claims.
///
/// A checker must refuse a claim with any field that its proof does not establish.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Verdict {
    /// Who wins with best play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winner: Option<Winner>,
    /// The Grundy value, normal or misère.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nimber: Option<u64>,
    /// The fewest further turns of his own that the winner needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u64>,
    /// A number of turns that is enough for the winner, where the fewest is not known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length_at_most: Option<u64>,
    /// The exact score of a scoring game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<i64>,
    /// A lower bound on a score that is not known exactly.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score_at_least: Option<i64>,
    /// An upper bound on a score that is not known exactly.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score_at_most: Option<i64>,
}

impl Verdict {
    /// The verdict that names a winner and nothing else.
    pub fn won_by(winner: impl Into<Winner>) -> Self {
        Self { winner: Some(winner.into()), ..Self::default() }
    }
}
