//! A solution as result stores and cluster folders hold it.

use rules::{Player, Position, Verdict};
use serde::{Deserialize, Serialize};
use values::Game;

use crate::solution::{Genus, Solution};

/// The lasting part of a [`Solution`], with its moves as text. A field may be added, but not changed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[expect(missing_docs, reason = "each field is that of a solution")]
pub struct SavedSolution {
    pub verdict: Verdict,
    pub best_move: Option<String>,
    pub openings: Vec<(Player, String)>,
    pub winning_moves: Option<Vec<String>>,
    #[serde(with = "saved_value")]
    pub value: Option<Game>,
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

/// A value is saved as text, with its measures. Only the form is read: the rest follow from it.
mod saved_value {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
    use values::Game;

    #[derive(Serialize, Deserialize)]
    struct Measured {
        form: String,
        temperature: String,
        mean: String,
        stops: [String; 2],
        atomic_weight: Option<String>,
        thermograph: Vec<[String; 3]>,
    }

    pub fn serialize<S: Serializer>(value: &Option<Game>, out: S) -> Result<S::Ok, S::Error> {
        let measured = |game: &Game| Measured {
            form: game.to_string(),
            temperature: game.temperature().to_string(),
            mean: game.mean().to_string(),
            stops: game.stops().map(|stop| stop.to_string()),
            atomic_weight: game.atomic_weight().map(Game::to_string),
            thermograph: game.thermograph().iter().map(|it| it.map(|x| x.to_string())).collect(),
        };
        value.as_ref().map(measured).serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Game>, D::Error> {
        let measured = Option::<Measured>::deserialize(input)?;
        measured.map(|measured| measured.form.parse().map_err(D::Error::custom)).transpose()
    }

    #[test]
    fn a_released_value_is_written_back_alike() {
        let saved = r#"{"form":"{^^|*}","temperature":"0","mean":"0","stops":["0","0"],"atomic_weight":"1","thermograph":[["0","0","0"]]}"#;
        let value = deserialize(&mut serde_json::Deserializer::from_str(saved)).unwrap();
        let mut written = Vec::new();
        serialize(&value, &mut serde_json::Serializer::new(&mut written)).unwrap();
        assert_eq!(written, saved.as_bytes());
    }
}
