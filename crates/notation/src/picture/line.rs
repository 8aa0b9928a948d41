//! What each line of a picture is.

use std::borrow::Cow;

use super::{
    label,
    list::{self, Listed},
    remark::{is_comment, is_heading, split_heading, split_remark},
    symbol::{Fault, SEPARATORS, is_cell, is_spacing, matrix_digit, square, symbols, tokens},
};
use crate::{
    size::leading_size,
    text::{Passage, is_number, words},
};

/// The most lines of a picture that has anything but cells in it.
pub const MAX_LINES: usize = 100_000;

/// A line that is not a comment.
pub struct Line<'a> {
    pub number: usize,
    /// Without any heading or remark. Blanks stand for a heading, so that the columns stay.
    pub text: Cow<'a, str>,
    pub kind: Kind,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Kind {
    Blank,
    /// A title or a sentence.
    Words,
    Size(Vec<usize>),
    /// The labels of so many columns.
    Columns(usize),
    /// A border, or a line between rows, such as `+---+---+`.
    Rule,
    /// Cells, with their separators and the row's label.
    Row,
    /// A row that was a list, such as `[0, 0, 1]`. Its text is its cells and nothing else.
    Listed,
    /// The same, from a list that need not be a row if it stands alone.
    Flat,
}

impl Line<'_> {
    pub fn is_row(&self) -> bool {
        matches!(self.kind, Kind::Row | Kind::Listed | Kind::Flat)
    }
}

/// The lines of `passage`. Whatever is in words also goes to `remarks`.
pub fn scan<'a>(
    mut passage: Passage<'a>,
    remarks: &mut Vec<Passage<'a>>,
) -> Result<Vec<Line<'a>>, Fault> {
    let (mut lines, top) = (Vec::new(), passage.line);
    while let (from_here, Some(line)) = (passage, passage.next_line()) {
        let number = line.line;
        if number - top >= MAX_LINES {
            return Err(Fault::new(format!("it may have at most {MAX_LINES} lines")));
        } else if is_comment(line.text) {
            remarks.push(line);
            continue;
        }
        let (heading, rest) = split_heading(line.text);
        if list::starts(rest) {
            remarks.push(line.part(heading));
            passage = from_here.part(&from_here.text[heading.len()..]);
            let (kind, texts) = match list::read(&mut passage, remarks)? {
                Listed::Size(sides) => (Kind::Size(sides), vec![line.text.into()]),
                Listed::Picture(text) => (Kind::Row, text.split('\n').map(Into::into).collect()),
                Listed::Rows(rows) => (Kind::Listed, rows),
                Listed::Flat(row) => (Kind::Flat, vec![row]),
            };
            lines.extend(texts.into_iter().map(|text| Line {
                number,
                text: text.into(),
                kind: kind.clone(),
            }));
            continue;
        }
        let (kind, mut text, remark) = classify(rest);
        if kind == Kind::Words || kind == Kind::Blank && !heading.is_empty() {
            remarks.push(line);
            lines.push(Line { number, text: line.text.into(), kind: Kind::Words });
            continue;
        } else if !heading.is_empty() {
            text = (" ".repeat(heading.chars().count()) + &text).into();
        }
        let is_size = matches!(kind, Kind::Size(_));
        remarks.extend(if is_size {
            [line, line.part("")]
        } else {
            [line.part(heading), line.part(remark)]
        });
        lines.push(Line { number, text, kind });
    }
    remarks.retain(|remark| !remark.text.is_empty());
    Ok(lines)
}

/// What a line is, its text without any remark, and the remark.
pub fn classify(line: &str) -> (Kind, Cow<'_, str>, &str) {
    let is_binary = symbols(line).all(|c| matches!(c, '0' | '1'));
    if line.trim_matches(' ').is_empty() {
        return (Kind::Blank, line.into(), "");
    } else if let Some(digits) = spelt_matrix(line) {
        return (Kind::Row, digits.into(), "");
    } else if let Some(count) = label::columns(line).filter(|_| !is_binary)
        && (count > 1 || !line.trim().contains(SEPARATORS) || line.starts_with(is_spacing))
    {
        return (Kind::Columns(count), line.into(), "");
    } else if let Some((sides, remark)) = size(line) {
        return (Kind::Size(sides), line.into(), remark);
    }
    let (body, remark) = split_remark(line);
    if is_rule(body) && remark.is_empty() {
        (Kind::Rule, body.into(), "")
    } else if is_row(body, remark) {
        (Kind::Row, body.into(), remark)
    } else {
        (Kind::Words, line.into(), line)
    }
}

/// The size that is all there is to a line, but for headings such as `board`, and a remark.
fn size(line: &str) -> Option<(Vec<usize>, &str)> {
    let (before, from_digit) = line.split_at(line.find(|c: char| c.is_ascii_digit())?);
    let (sides, rest) = leading_size(from_digit)?;
    let is_heading = |word| is_heading(word) || ["a", "an", "the", "empty"].contains(&word);
    let is_plain = |text: &str| text.chars().all(|c| c.is_alphabetic() || is_spacing(c));
    let (_, remark) = split_remark(rest.trim_start_matches([',', ';']));
    let after = &rest[..rest.len() - remark.len()];
    let is_size = is_plain(before)
        && words(before).all(is_heading)
        && symbols(after).all(|c| c == '.')
        && (remark.is_empty() || !after.is_empty())
        && !remark.match_indices(char::is_numeric).any(|(at, _)| {
            remark.starts_with(char::is_alphabetic) && leading_size(&remark[at..]).is_some()
        });
    is_size.then_some((sides, remark))
}

/// A row of `0.0` and `1.0`, or of `True` and `False`, in plain digits.
fn spelt_matrix(line: &str) -> Option<String> {
    let digits: Option<Vec<String>> =
        tokens(line).map(|entry| Some(matrix_digit(entry)?.into())).collect();
    digits.filter(|digits| !digits.is_empty() && line.trim() != "1.").map(|digits| digits.join(","))
}

fn is_rule(text: &str) -> bool {
    let is_stroke = |c| matches!(c, '-' | '=' | '+' | '~');
    symbols(text).any(is_stroke) && symbols(text).all(|c| is_stroke(c) || c == ':')
}

/// Whether `body` is meant for cells, perhaps with a slip among them.
fn is_row(body: &str, remark: &str) -> bool {
    let cells = label::of_row(body).map_or(body, |(label, rest)| label::without_copy(label, rest));
    let count = symbols(cells).count();
    let is_binary = symbols(body).all(|c| matches!(c, '0' | '1'));
    if body.trim_matches(' ').is_empty() {
        false
    } else if remark.starts_with(char::is_alphabetic) || remark.starts_with('(') {
        // `## Title`, `1. Who wins?` and `X marks the spot` begin like rows.
        let is_title =
            body.trim().chars().all(|c| c == '#') || is_number(body.trim().trim_end_matches('.'));
        !is_title && count > 1 && symbols(cells).all(|c| square(c).is_some()) || body.trim() == "."
    } else if count == 0 {
        is_binary || body.contains(SEPARATORS)
    } else {
        let is_stars = cells.trim().len() > 2 && body.trim().chars().all(|c| c == '*');
        let drawn = symbols(cells).filter(|&c| square(c).is_some() && !c.is_alphabetic()).count();
        let is_date = cells.starts_with('-') && cells.contains(|c: char| c.is_ascii_digit());
        symbols(cells).all(is_cell) && !is_stars && !is_date || 2 * drawn >= count
    }
}
