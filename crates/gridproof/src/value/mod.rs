//! The value of a partisan game.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::Figure;

/// The canonical form of a short game. It prints in CGSuite's notation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Value(pub(crate) values::Game);

impl Value {
    /// Its thermograph.
    pub fn figure(&self) -> Figure {
        Figure(play::figure::Scene::thermograph(&self.0))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
