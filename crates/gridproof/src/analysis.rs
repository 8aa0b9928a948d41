//! What each move and each region of a position is worth.

use std::{fmt, ops::Deref};

use serde::Serialize;

use crate::{Move, Outcome, Player, Value};

/// Every legal move of a position, with what it is worth. It prints as a table.
///
/// ```
/// use gridproof::{Limits, Outcome, Question, solve};
///
/// let question = Question::new("animal").board("O..|...|...").shape("row3").analyse();
/// let moves = solve(&question, &Limits::default())?.moves.unwrap();
/// let best = Vec::from_iter(moves.best());
/// assert_eq!((moves.len(), best.len()), (8, 1));
/// assert!(best[0].step == "b2" && best[0].outcome == Outcome::Draw);
/// # Ok::<(), gridproof::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Analysis {
    moves: Vec<AnalysedMove>,
    /// Whether the mover wants the score low, as the eater does.
    #[serde(skip)]
    wants_less: bool,
}

/// A legal move, and what it is worth to the player who makes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct AnalysedMove {
    /// The move.
    #[serde(rename = "move")]
    pub step: Move,
    /// How the game then ends for him, with best play.
    pub outcome: Outcome,
    /// In dots and boxes, his boxes less the other's. In Silverman's game, the king's points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<i64>,
    /// The further turns that the winner then needs, if the shortest win was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u64>,
    /// The nimber that it leaves, if the value was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nimber: Option<u64>,
    /// The partisan value that it leaves, if the value was asked for.
    #[serde(flatten, serialize_with = "measured")]
    pub value: Option<Value>,
}

/// A part of a position that is played independently of the rest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Region {
    /// Its cells, each as the move that would take that cell alone.
    pub cells: Vec<Move>,
    /// Its nimber, in an impartial game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nimber: Option<u64>,
    /// Its value, in a partisan one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Value>,
}

/// Writes a value as the three fields that it has in an answer.
pub(crate) fn measured<S: serde::Serializer>(
    value: &Option<Value>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let fields = |Value(game): &Value| {
        [
            ("value", game.to_string()),
            ("temperature", game.temperature().to_string()),
            ("mean", game.mean().to_string()),
        ]
    };
    serializer.collect_map(value.iter().flat_map(fields))
}

impl Analysis {
    pub(crate) fn of(moves: Vec<engine::AnalysedMove>, mover: Option<Player>) -> Self {
        let public = |it: engine::AnalysedMove| AnalysedMove {
            step: Move(it.step),
            outcome: Outcome::from_rules(it.outcome),
            score: it.score,
            length: it.length,
            nimber: it.nimber,
            value: it.value.map(Value),
        };
        Self {
            moves: moves.into_iter().map(public).collect(),
            wants_less: mover == Some(Player::Eater),
        }
    }

    /// The moves with the best outcome, and in a scoring game the best score.
    pub fn best(&self) -> impl Iterator<Item = &AnalysedMove> {
        let sign = if self.wants_less { -1 } else { 1 };
        let worth = move |it: &AnalysedMove| (it.score.map(|score| sign * score), it.outcome);
        let best = self.iter().map(worth).max();
        self.iter().filter(move |it| Some(worth(it)) == best)
    }
}

impl Deref for Analysis {
    type Target = [AnalysedMove];

    fn deref(&self) -> &[AnalysedMove] {
        &self.moves
    }
}

impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.iter().map(|it| it.step.to_string().len()).max().unwrap_or(0);
        write!(f, "Each move, and how it ends for the player who makes it:")?;
        for AnalysedMove { step, outcome, score, length, nimber, value } in self.iter() {
            write!(f, "\n  {step:width$}  {outcome}")?;
            score.iter().try_for_each(|score| write!(f, ", score {score}"))?;
            length.iter().try_for_each(|turns| write!(f, ", the winner needs {turns} more"))?;
            nimber.iter().try_for_each(|nimber| write!(f, ", leaves {nimber}"))?;
            value.iter().try_for_each(|value| write!(f, ", leaves {value}"))?;
        }
        f.write_str(if self.is_empty() { " there is none." } else { "" })
    }
}

impl Region {
    pub(crate) fn of(region: engine::ValuedRegion) -> Self {
        let cells = region.cells.into_iter().map(Move).collect();
        Self { cells, nimber: region.nimber, value: region.value.map(Value) }
    }

    /// Its value, or its nimber as a value: `*2`.
    pub(crate) fn label(&self) -> String {
        let value = self.value.as_ref().map(Value::to_string);
        value.or(self.nimber.map(play::calls::star)).unwrap_or_default()
    }
}
