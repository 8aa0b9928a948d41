//! A solution as result stores and cluster folders hold it.

use rules::{Player, Position, Verdict};
use serde::{Deserialize, Serialize};

use crate::solution::{Genus, PartisanValue, Solution};

/// The lasting part of a [`Solution`], with its moves as text. A field may be added, but not changed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[expect(missing_docs, reason = "each field is that of a solution")]
pub struct SavedSolution {
    pub verdict: Verdict,
    pub best_move: Option<String>,
    pub openings: Vec<(Player, String)>,
    pub winning_moves: Option<Vec<String>>,
    pub value: Option<PartisanValue>,
    pub notes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub genus: Option<Genus>,
}

impl From<&Solution> for SavedSolution {
    fn from(solution: &Solution) -> Self {
        let Solution { best_move, openings, winning_moves, .. } = solution;
        Self {
            verdict: solution.verdict.clone(),
            best_move: best_move.as_ref().map(ToString::to_string),
            openings: openings.iter().map(|(player, step)| (*player, step.to_string())).collect(),
            winning_moves: winning_moves
                .as_ref()
                .map(|all| all.iter().map(ToString::to_string).collect()),
            value: solution.value.clone(),
            notes: solution.notes.clone(),
            genus: solution.genus.clone(),
        }
    }
}

impl SavedSolution {
    /// The solution again, unless a move is not one of the game of `position`.
    pub fn restore(self, position: &Position) -> Option<Solution> {
        let read = |text: &String| position.game().read_move(text).ok();
        let openings = self.openings.iter().map(|(player, text)| Some((*player, read(text)?)));
        let winning_moves = match &self.winning_moves {
            Some(texts) => Some(texts.iter().map(read).collect::<Option<_>>()?),
            None => None,
        };
        Some(Solution {
            best_move: self.best_move.as_ref().map_or(Some(None), |text| read(text).map(Some))?,
            openings: openings.collect::<Option<_>>()?,
            winning_moves,
            value: self.value,
            notes: self.notes,
            genus: self.genus,
            ..self.verdict.into()
        })
    }
}
