//! What a calculator found.

use std::{cmp::Ordering, fmt, time::Duration};

use serde::{Serialize, Serializer};

use crate::{Player, Spelling, Status, Stop, Value, value::Measures};

/// The value of an expression.
///
/// It prints as the text of `gridproof value`. Its JSON has the fields of an
/// [`Answer`](crate::Answer) with a value, and the value's `cgsuite` and `latex` forms.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Calculation {
    /// Solved, or unknown.
    pub status: Status,
    /// Why the value is unknown, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The same, as a type.
    #[serde(skip)]
    pub stop: Option<Stop>,
    /// The value, unless a limit was reached.
    #[serde(flatten, serialize_with = "fields")]
    pub value: Option<Value>,
    /// Sentences on how the expression was read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// The positions searched for its boards.
    pub nodes: u64,
    /// The time taken.
    pub seconds: f64,
}

fn fields<S: Serializer>(value: &Option<Value>, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Fields<'a> {
        winner: Player,
        #[serde(skip_serializing_if = "Option::is_none")]
        nimber: Option<u64>,
        #[serde(flatten)]
        measures: Measures<'a>,
        cgsuite: String,
        latex: String,
    }
    let fields = value.as_ref().map(|value| Fields {
        winner: value.winner(),
        nimber: value.as_nimber(),
        measures: Measures::of(value),
        cgsuite: value.cgsuite(),
        latex: value.latex(),
    });
    fields.serialize(serializer)
}

impl Calculation {
    pub(super) fn new(
        value: Result<Value, Stop>,
        notes: Vec<String>,
        nodes: u64,
        time: Duration,
    ) -> Self {
        let (stop, seconds) = (value.as_ref().err().cloned(), time.as_micros() as f64 / 1e6);
        let (status, reason) = (Status::of(stop.as_ref()), stop.as_ref().map(Stop::to_string));
        Self { status, reason, stop, value: value.ok(), notes, nodes, seconds }
    }

    /// The same, with a reason that says which limit to raise, as `spell` writes it.
    #[must_use]
    pub fn worded(self, spell: Spelling) -> Self {
        Self { reason: self.stop.as_ref().map(|stop| stop.worded(spell)), ..self }
    }
}

impl fmt::Display for Calculation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = Vec::new();
        if let Some(value) = &self.value {
            lines.push(Measures::of(value).to_string());
            lines.push(match value.winner() {
                winner @ (Player::Left | Player::Right) => {
                    format!("{} wins, whoever starts.", winner.title())
                }
                winner => format!("The {winner} player wins."),
            });
        }
        lines.extend(self.notes.iter().cloned());
        lines.extend(self.reason.iter().map(|reason| format!("The value is unknown: {reason}.")));
        f.write_str(&lines.join("\n"))
    }
}

/// How one value stands to another. It prints and serialises as `<`, `=`, `>` or `||`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    /// Right wins the difference, whoever starts.
    Less,
    /// The second player wins it.
    Equal,
    /// Left wins it, whoever starts.
    Greater,
    /// The first player wins it.
    Confused,
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["<", "=", ">", "||"][*self as usize])
    }
}

impl Serialize for Relation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// How two expressions compare. It prints as the text of `gridproof compare`, and serialises as its JSON.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// Solved, or unknown.
    pub status: Status,
    /// Why the relation is unknown, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The same, as a type.
    #[serde(skip)]
    pub stop: Option<Stop>,
    /// How the first stands to the second, unless a limit was reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub relation: Option<Relation>,
    /// Sentences on how the expressions were read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

impl Comparison {
    pub(super) fn new(order: Result<Option<Ordering>, Stop>, notes: Vec<String>) -> Self {
        let relation = order.as_ref().ok().map(|order| match order {
            Some(Ordering::Less) => Relation::Less,
            Some(Ordering::Equal) => Relation::Equal,
            Some(Ordering::Greater) => Relation::Greater,
            None => Relation::Confused,
        });
        let stop = order.err();
        Self {
            status: Status::of(stop.as_ref()),
            reason: stop.as_ref().map(Stop::to_string),
            stop,
            relation,
            notes,
        }
    }

    /// The same, with a reason that says which limit to raise, as `spell` writes it.
    #[must_use]
    pub fn worded(self, spell: Spelling) -> Self {
        Self { reason: self.stop.as_ref().map(|stop| stop.worded(spell)), ..self }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = self.relation.map(|relation| {
            let meaning = match relation {
                Relation::Less => "the first is less, so Right wins A - B whoever starts",
                Relation::Equal => "they are equal, so the second player wins A - B",
                Relation::Greater => "the first is greater, so Left wins A - B whoever starts",
                Relation::Confused => "they are confused, so the first player wins A - B",
            };
            format!("A {relation} B: {meaning}.")
        });
        let unknown =
            self.reason.iter().map(|reason| format!("The relation is unknown: {reason}."));
        f.write_str(
            &Vec::from_iter(verdict.into_iter().chain(self.notes.clone()).chain(unknown))
                .join("\n"),
        )
    }
}
