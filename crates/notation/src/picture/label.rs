//! The names of rows and columns.

use rules::Cell;

use super::symbol::{is_blank, is_cell, is_spacing, tokens};
use crate::text::is_number;

/// How labels count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Counting {
    FromOne,
    FromZero,
    Letters,
}

impl Counting {
    /// The counting whose first label this is.
    pub fn starting_with(label: &str) -> Option<Self> {
        [Self::FromOne, Self::FromZero, Self::Letters].into_iter().find(|it| it.has(0, label))
    }

    /// Whether `label` is the one at `index`.
    pub fn has(self, index: usize, label: &str) -> bool {
        match self {
            Self::FromOne => label.parse() == Ok(index + 1),
            Self::FromZero => label.parse() == Ok(index),
            Self::Letters => label.eq_ignore_ascii_case(&Cell::column_name(index)),
        }
    }
}

/// The number of columns, if `text` names them in order: `a b c`, `123`, `col0,col1`.
pub fn columns(text: &str) -> Option<usize> {
    fn count<'a>(labels: impl Iterator<Item = &'a str>) -> Option<usize> {
        let mut labels = labels.peekable();
        let counting = Counting::starting_with(labels.peek()?)?;
        labels.try_fold(0, |index, label| counting.has(index, label).then_some(index + 1))
    }
    let (first, several) = (tokens(text).next()?, tokens(text).nth(1).is_some());
    let stem = first.trim_end_matches(|c: char| c.is_ascii_digit());
    if !several {
        // Labels of one character each start again after 9.
        let counting = Counting::starting_with(first.get(..1)?)?;
        let period = if counting == Counting::Letters { usize::MAX } else { 10 };
        let is_label = |(index, label)| {
            counting.has(index % period, label)
                || (index % period, label) == (9, "0") && counting == Counting::FromOne
        };
        first.split_inclusive(|_| true).enumerate().all(is_label).then_some(first.len())
    } else if stem != first && stem.starts_with(char::is_alphabetic) {
        count(tokens(text).map(|name| name.strip_prefix(stem).unwrap_or_default()))
    } else {
        count(tokens(text))
    }
}

/// What could be the label of a row, and the rest of the row.
pub fn of_row(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(is_spacing);
    let mut rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.len() == text.len() {
        let ends_label = |c| is_spacing(c) || c == ':' || c == ')';
        rest = text.strip_prefix(|c: char| c.is_ascii_alphabetic() && !is_cell(c))?;
        rest.strip_prefix(ends_label)?;
    }
    let label = &text[..text.len() - rest.len()];
    let after_stop =
        rest.strip_prefix('.').filter(|rest| rest.starts_with(' ') && rest.trim() != "");
    Some((label, after_stop.or(rest.strip_prefix([':', ')'])).unwrap_or(rest)))
}

/// A row without the copy of its `label` that may end it.
pub fn without_copy<'a>(label: &str, text: &'a str) -> &'a str {
    let bare = text.trim_end_matches(is_blank).strip_suffix(label);
    let is_matrix = || tokens(text).all(is_number);
    bare.filter(|bare| bare.ends_with(is_spacing) && !is_matrix()).unwrap_or(text)
}
