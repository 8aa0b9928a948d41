//! From a game's name to its family.

use crate::{Game, InputError, Setup, achievement, boxes, pentominoes, placement, pursuit};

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
    /// Checks a setup against its game's rules, and plays its moves.
    pub fn parse(setup: &Setup) -> Result<Self, InputError> {
        let name = setup.game.trim().to_lowercase().replace([' ', '_'], "-");
        let setup = &Setup { game: name.clone(), ..setup.clone() };
        if let Some(ruleset) = placement::Ruleset::named(&name) {
            placement::Position::parse(ruleset, setup).map(Self::Placement)
        } else if name == placement::Nim::NAME {
            placement::Nim::parse(setup).map(Self::Nim)
        } else if achievement::NAMES.contains(&name.as_str()) {
            achievement::Position::parse(setup).map(Self::Achievement)
        } else if pursuit::NAMES.contains(&name.as_str()) {
            pursuit::Position::parse(setup).map(Self::Pursuit)
        } else if pentominoes::NAMES.contains(&name.as_str()) {
            pentominoes::Position::parse(setup).map(Self::Pentominoes)
        } else if boxes::NAMES.contains(&name.as_str()) {
            boxes::Position::parse(setup).map(Self::Boxes)
        } else {
            Err(InputError::unknown_name("game", &name, &Self::game_names()).within("game"))
        }
    }

    /// The name of every game, aliases included.
    pub fn game_names() -> Vec<&'static str> {
        let placement = placement::RULESETS.iter().flat_map(|ruleset| ruleset.names);
        let others =
            [&placement::Nim::NAME].into_iter().chain(achievement::NAMES).chain(pursuit::NAMES);
        placement.chain(others).chain(pentominoes::NAMES).chain(boxes::NAMES).copied().collect()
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
