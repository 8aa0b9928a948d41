//! A graph, as the board of Arc Kayles.

use std::sync::Arc;

use super::tiles::sorted;
use crate::InputError;

/// A graph with no loops. A vertex with no edge plays no part, so there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    /// The names of the vertices: the shorter first, so that numbers are in order.
    pub names: Vec<Arc<str>>,
    /// The edges in order, each with its lesser end first.
    pub edges: Vec<[usize; 2]>,
}

impl Graph {
    /// The name of the game.
    pub const GAME: &str = "arc-kayles";

    /// The options that it takes.
    pub const OPTIONS: &[&str] = &["misere", "moves"];

    /// The most characters in the name of a vertex.
    pub const MAX_NAME: usize = 64;

    /// Whether a vertex's name may have this character.
    pub fn is_in_names(character: char) -> bool {
        character.is_alphanumeric() || "_.".contains(character)
    }

    /// Reads edges with blanks between them, such as `1-2 2-3`. They may stand in braces.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        let bare = text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or(text);
        let pairs = bare.split_whitespace().map(|edge| {
            let is_name = |name: &&str| {
                (1..=Self::MAX_NAME).contains(&name.chars().count())
                    && name.chars().all(Self::is_in_names)
            };
            let cause = match edge.split_once('-').map(<[&str; 2]>::from) {
                Some([from, to]) if from == to => "an edge joins two different vertices".into(),
                Some(ends) if ends.iter().all(is_name) => return Ok(ends),
                _ => format!(
                    "an edge is two names with a dash between, each of at most {} letters and digits",
                    Self::MAX_NAME
                ),
            };
            Err(InputError::new(format!("board, edge {}", InputError::quote(edge)), cause, "1-2 2-3"))
        });
        let pairs = pairs.collect::<Result<Vec<_>, _>>()?;
        let names = sorted(pairs.iter().flatten().map(|&name| (name.len(), name)));
        let number = |name: &str| names.partition_point(|&other| other < (name.len(), name));
        let edge = |&[from, to]: &[&str; 2]| {
            let (from, to) = (number(from), number(to));
            [from.min(to), from.max(to)]
        };
        let edges = sorted(pairs.iter().map(edge));
        Ok(Self { names: names.iter().map(|&(_, name)| name.into()).collect(), edges })
    }

    /// The vertex with this name.
    pub fn vertex(&self, name: &str) -> Option<usize> {
        self.names.binary_search_by_key(&(name.len(), name), |other| (other.len(), other)).ok()
    }
}
