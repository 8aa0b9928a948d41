//! Pursuit: quadraphage, where an eater tries to trap a chess piece.

use crate::{Asks, Game, InputError, Player, Setup, Winner};

/// The games of this family.
pub const NAMES: &[&str] = &["quadraphage"];

/// A legal position.
#[derive(Clone, Debug)]
pub enum Position {}

impl Position {
    /// Checks a setup against the rules, and plays its moves.
    pub fn parse(setup: &Setup) -> Result<Self, InputError> {
        Err(InputError::new("game", format!("{} is not supported", setup.game), "cram"))
    }
}

impl Game for Position {
    fn setup(&self) -> Setup {
        match *self {}
    }
    fn description(&self) -> String {
        match *self {}
    }
    fn diagram(&self, _: Option<&str>) -> String {
        match *self {}
    }
    fn to_move(&self) -> Option<Player> {
        match *self {}
    }
    fn legal_moves(&self) -> Box<dyn Iterator<Item = String> + '_> {
        match *self {}
    }
    fn play(&mut self, _: &str) -> Result<(), InputError> {
        match *self {}
    }
    fn result(&self) -> Option<Winner> {
        match *self {}
    }
    fn admit(&self, _: Asks) -> Result<(), InputError> {
        match *self {}
    }
}
