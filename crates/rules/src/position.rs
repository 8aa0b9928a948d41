//! From a game's name to its family.

use crate::{
    Game, InputError, Setup, achievement, boxes, packing, pentominoes, placement, pursuit,
};

/// Declares [`Position`], and the macro that reaches inside one. `$d` is a dollar sign.
macro_rules! families {
    ($d:tt $($(#[$doc:meta])* $family:ident($position:ty),)*) => {
        /// A legal position of any game.
        #[derive(Clone, Debug)]
        pub enum Position {
            $($(#[$doc])* $family($position),)*
        }

        /// `each_family!(position, it => it.method())` evaluates the expression on the family's own
        /// position. So a trait that one family lacks does not compile.
        #[macro_export]
        macro_rules! each_family {
            ($d position:expr, $d it:pat => $d body:expr) => {
                match $d position {
                    $($crate::Position::$family($d it) => $d body,)*
                }
            };
        }
    };
}

families! { $
    /// Take cells; the last move decides.
    Placement(placement::Position),
    /// Take the cells of a piece from a list: tiles, boards that wrap round, and graphs.
    Packing(packing::Position),
    /// Take counters from heaps: the placement game that needs no board.
    Nim(placement::Nim),
    /// Mark cells; a shape decides.
    Achievement(achievement::Position),
    /// Quadraphage.
    Pursuit(pursuit::Position),
    /// Golomb's Pentominoes: the placement game whose pieces run out.
    Pentominoes(pentominoes::Position),
    /// Dots and boxes.
    Boxes(boxes::Position),
}

impl Position {
    /// Checks a setup against its game's rules, and plays its moves. It is spelt as
    /// [`Game::setup`] spells one.
    pub fn parse(setup: &Setup) -> Result<Self, InputError> {
        let name = setup.game.as_str();
        if packing::is_asked(setup) {
            packing::Position::parse(setup).map(Self::Packing)
        } else if let Some(ruleset) = placement::Ruleset::named(name) {
            placement::Position::parse(ruleset, setup).map(Self::Placement)
        } else if name == placement::Nim::NAME {
            placement::Nim::parse(setup).map(Self::Nim)
        } else if achievement::NAMES.contains(&name) {
            achievement::Position::parse(setup).map(Self::Achievement)
        } else if pursuit::NAMES.contains(&name) {
            pursuit::Position::parse(setup).map(Self::Pursuit)
        } else if name == pentominoes::NAME {
            pentominoes::Position::parse(setup).map(Self::Pentominoes)
        } else if name == boxes::NAME {
            boxes::Position::parse(setup).map(Self::Boxes)
        } else {
            Err(InputError::new(
                "game",
                format!("unknown game {}", InputError::quote(name)),
                "cram",
            ))
        }
    }

    /// The position as a game in progress.
    pub fn game(&self) -> &dyn Game {
        each_family!(self, position => position)
    }

    /// The position as a game to play on.
    pub fn game_mut(&mut self) -> &mut dyn Game {
        each_family!(self, position => position)
    }
}
