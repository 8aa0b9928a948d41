//! One board of a table.

use serde::{Serialize, Serializer};

use crate::{Answer, InputError, Status, Winner};

/// One board of a [`Table`](crate::Table). In JSON it is its size, with its answer's fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TableEntry {
    /// The board's rows.
    pub rows: usize,
    /// Its columns.
    pub columns: usize,
    /// Who wins, if that is known.
    pub winner: Option<Winner>,
    /// Its nimber, if that was asked and is known.
    pub nimber: Option<u64>,
    /// The whole answer. There is none if the board was refused, or if a [`Period`](crate::Period) gave it.
    pub answer: Option<Answer>,
    /// Why the board was refused, such as being too small for the game.
    pub error: Option<InputError>,
}

impl TableEntry {
    pub(super) fn new((rows, columns): (usize, usize), found: Result<Answer, InputError>) -> Self {
        let (winner, nimber) = found.as_ref().map_or((None, None), |it| (it.winner, it.nimber));
        let error = found.as_ref().err().cloned();
        Self { rows, columns, winner, nimber, answer: found.ok(), error }
    }

    /// Whether all that was asked of it is known.
    pub fn is_solved(&self) -> bool {
        self.error.is_none() && self.answer.as_ref().is_none_or(|it| it.status == Status::Solved)
    }
}

impl Serialize for TableEntry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Fields<'a> {
            Answer(&'a Answer),
            Refused {
                status: &'static str,
                reason: String,
            },
            Periodic {
                status: Status,
                winner: Option<Winner>,
                #[serde(skip_serializing_if = "Option::is_none")]
                nimber: Option<u64>,
            },
        }
        #[derive(Serialize)]
        struct Board<'a> {
            rows: usize,
            columns: usize,
            #[serde(flatten)]
            fields: Fields<'a>,
        }
        let Self { rows, columns, winner, nimber, .. } = *self;
        let fields = match (&self.answer, &self.error) {
            (Some(answer), _) => Fields::Answer(answer),
            (None, Some(error)) => Fields::Refused { status: "error", reason: error.to_string() },
            (None, None) => Fields::Periodic { status: Status::Solved, winner, nimber },
        };
        Board { rows, columns, fields }.serialize(serializer)
    }
}
