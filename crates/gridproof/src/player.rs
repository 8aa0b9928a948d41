//! The players of all the games.

use std::fmt;

use serde::{Serialize, Serializer};

/// Declares the public enum beside the internal one, which is then free to change.
macro_rules! players {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// A player. It prints as its name in JSON: `first`, `vertical`, `O`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Player {
            $($(#[$doc])* $name,)*
        }

        impl Player {
            pub(crate) fn from_rules(player: rules::Player) -> Self {
                match player {
                    $(rules::Player::$name => Self::$name,)*
                }
            }

            pub(crate) fn to_rules(self) -> rules::Player {
                match self {
                    $(Self::$name => rules::Player::$name,)*
                }
            }
        }
    };
}

players! {
    /// Whoever moves next in the position asked about.
    First,
    /// Whoever does not.
    Second,
    /// Left, in a partisan placement game.
    Vertical,
    /// Right, in a partisan placement game.
    Horizontal,
    /// Harary's first player; Maker in the weak game.
    O,
    /// Harary's second player; Breaker in the weak game.
    X,
    /// The attacker of a `.pg` file.
    Black,
    /// The defender of a `.pg` file.
    White,
    /// The fleeing piece in quadraphage.
    Runner,
    /// Whoever places the quads.
    Eater,
    /// The player with the `left` tiles.
    Left,
    /// The player with the `right` tiles.
    Right,
}

impl Player {
    /// The other player of the same game.
    #[must_use]
    pub fn opponent(self) -> Self {
        Self::from_rules(self.to_rules().opponent())
    }

    /// The player as a sentence names him: `Vertical`, `the runner`.
    pub fn title(self) -> String {
        self.to_rules().to_string()
    }
}

impl Serialize for Player {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.to_rules().name())
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.to_rules().name())
    }
}

/// How a game ends with best play. It prints as the player, or as `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Winner {
    /// This player wins.
    Player(Player),
    /// Nobody does.
    Draw,
}

impl Winner {
    pub(crate) fn from_rules(winner: rules::Winner) -> Self {
        match winner {
            rules::Winner::Player(player) => Self::Player(Player::from_rules(player)),
            rules::Winner::Draw => Self::Draw,
        }
    }
}

impl From<Player> for Winner {
    fn from(player: Player) -> Self {
        Self::Player(player)
    }
}

impl fmt::Display for Winner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Player(player) => player.fmt(f),
            Self::Draw => f.pad("draw"),
        }
    }
}

impl Serialize for Winner {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// How a game ends for one player, from worst to best. It prints as `loss`, `draw` or `win`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// He loses.
    Loss,
    /// Nobody wins.
    Draw,
    /// He wins.
    Win,
}

impl Outcome {
    pub(crate) const fn from_rules(outcome: rules::Outcome) -> Self {
        [Self::Loss, Self::Draw, Self::Win][outcome as usize]
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["loss", "draw", "win"][*self as usize])
    }
}
