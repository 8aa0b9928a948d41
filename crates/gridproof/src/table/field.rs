//! The fact about each board that a table shows.

use rules::Asks;

use super::{entry::TableEntry, term::Term};
use crate::{Answer, Status, Value};

/// The field of each [`Answer`] that a [`Table`](crate::Table) shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Field {
    /// Who wins.
    Winner,
    /// The nimber, or a partisan game's canonical form.
    Value,
    /// A partisan value's temperature.
    Temperature,
    /// Its mean.
    Mean,
    /// Its two stops.
    Stops,
    /// Its atomic weight, where it is all-small.
    AtomicWeight,
    /// An impartial game's genus.
    Genus,
    /// The length of the quickest win.
    Length,
    /// The winner and that length together: `O in 5`.
    WinnerAndLength,
    /// The score, or its bounds.
    Score,
    /// A best move.
    BestMove,
    /// Every winning move.
    WinningMoves,
    /// The positions searched.
    Nodes,
    /// The time taken.
    Seconds,
}

const FIELDS: [(Field, &str); 14] = [
    (Field::Winner, "winner"),
    (Field::Value, "value"),
    (Field::Temperature, "temperature"),
    (Field::Mean, "mean"),
    (Field::Stops, "stops"),
    (Field::AtomicWeight, "atomic_weight"),
    (Field::Genus, "genus"),
    (Field::Length, "length"),
    (Field::WinnerAndLength, "winner_and_length"),
    (Field::Score, "score"),
    (Field::BestMove, "best_move"),
    (Field::WinningMoves, "winning_moves"),
    (Field::Nodes, "nodes"),
    (Field::Seconds, "seconds"),
];

impl Field {
    /// Every field.
    pub fn all() -> impl Iterator<Item = Self> {
        FIELDS.into_iter().map(|(field, _)| field)
    }

    /// Its name, which is that in an answer's JSON.
    pub const fn name(self) -> &'static str {
        FIELDS[self as usize].1
    }

    /// The field with this name, in which `-` may stand for `_`. A `nimber` is a value.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase().replace('-', "_").replace("nimber", "value");
        Self::all().find(|field| field.name() == name)
    }

    pub(super) const fn is_measure(self) -> bool {
        matches!(self, Self::Temperature | Self::Mean | Self::Stops | Self::AtomicWeight)
    }

    /// `asks`, and what this field needs.
    pub(super) const fn asks(self, mut asks: Asks) -> Asks {
        asks.value |= self.is_measure() || matches!(self, Self::Value);
        asks.shortest |= matches!(self, Self::Length | Self::WinnerAndLength);
        asks.all_moves |= matches!(self, Self::WinningMoves);
        asks.genus |= matches!(self, Self::Genus);
        asks
    }

    pub(super) fn term(self, entry: &TableEntry) -> Term {
        let term = match (self, &entry.answer) {
            (Self::Score, Some(answer)) => score(answer),
            (Self::Winner, _) => entry.winner.map(Term::Winner),
            (Self::Value, _) if entry.nimber.is_some() => {
                entry.nimber.map(|it| Term::Integer(it as i64))
            }
            (_, Some(answer)) if answer.status == Status::Solved => self.of(answer),
            _ => None,
        };
        term.unwrap_or(if entry.is_solved() { Term::Absent } else { Term::Unknown })
    }

    fn of(self, answer: &Answer) -> Option<Term> {
        let value = answer.canonical_form();
        Some(match (self, answer.length) {
            (Self::Value, _) => Term::Value(value?.clone()),
            (Self::Temperature, _) => Term::Number(value?.temperature()),
            (Self::Mean, _) => Term::Number(value?.mean()),
            (Self::Stops, _) => Term::Stops(value?.stops()),
            (Self::AtomicWeight, _) => Term::Value(value.and_then(Value::atomic_weight)?),
            (Self::Genus, _) => Term::Genus(answer.genus.clone()?),
            (Self::Length, length) => Term::Integer(length? as i64),
            (Self::WinnerAndLength, Some(length)) => {
                Term::Text(format!("{} in {length}", answer.winner?))
            }
            (Self::Winner | Self::WinnerAndLength, _) => Term::Winner(answer.winner?),
            (Self::Score, _) => score(answer)?,
            (Self::BestMove, _) => Term::Text(answer.best_move.clone()?),
            (Self::WinningMoves, _) => {
                Term::Text(crate::wording::list(answer.winning_moves.as_ref()?))
            }
            (Self::Nodes, _) => Term::Integer(answer.nodes as i64),
            (Self::Seconds, _) => Term::Text(format!("{:.3}", answer.seconds)),
        })
    }
}

/// The score, or what is known of it: `3..?`.
fn score(answer: &Answer) -> Option<Term> {
    let bounds = [answer.score_at_least, answer.score_at_most];
    let [least, most] = bounds.map(|bound| bound.map_or(Term::Unknown, Term::Integer));
    let range = (bounds != [None; 2]).then(|| Term::Text(format!("{least}..{most}")));
    answer.score.map(Term::Integer).or(range)
}
