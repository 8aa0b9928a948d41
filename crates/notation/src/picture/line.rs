//! What each line of a picture is.

use std::borrow::Cow;

use super::{
    label,
    list::{self, Listed},
    remark::{before_comment, is_comment, is_heading, split_heading, split_remark},
    symbol::{Fault, SEPARATORS, is_cell, is_spacing, matrix_digit, square, symbols, tokens},
};
use crate::{
    size::leading_size,
    text::{Passage, head, is_among, is_number, words},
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

    pub fn size(&self) -> Option<&[usize]> {
        if let Kind::Size(sides) = &self.kind { Some(sides) } else { None }
    }

    pub const fn columns(&self) -> Option<usize> {
        if let Kind::Columns(count) = self.kind { Some(count) } else { None }
    }
}

/// The lines of `passage`. Whatever is in words also goes to `remarks`.
pub fn scan<'a>(
    mut passage: Passage<'a>,
    remarks: &mut Vec<Passage<'a>>,
) -> Result<Vec<Line<'a>>, Fault> {
    let (mut lines, top) = (Vec::<Line>::new(), passage.line);
    // Whether the rows so far are a whole board, as a list of rows is.
    let (mut has_rows, mut is_whole) = (false, false);
    let mut first_indent = None;
    while let (from_here, Some(line)) = (passage, passage.next_line()) {
        let (number, old) = (line.line, lines.len());
        if number - top >= MAX_LINES {
            return Err(Fault::new(format!("it may have at most {MAX_LINES} lines")));
        } else if is_comment(line.text) {
            remarks.push(line);
            continue;
        }
        let (heading, rest) = split_heading(line.text);
        let mut ends_board = false;
        if list::starts(rest) {
            remarks.push(line.part(heading));
            passage = from_here.part(&from_here.text[heading.len()..]);
            let listed = list::read(&mut passage, remarks)?;
            ends_board = matches!(listed, Listed::Picture(_) | Listed::Rows(_));
            // Where each cell has brackets of its own, a deeper indent leaves out a cell.
            let indent = line.text.len() - rest.trim_start().len();
            if matches!(listed, Listed::Row(_) | Listed::Flat(_))
                && *first_indent.get_or_insert(indent) != indent
            {
                return Err(Fault::in_line(
                    number,
                    "its cells are not under those of the other rows",
                ));
            }
            lines.extend(of_list(listed, number));
        } else {
            lines.push(of_text(line, heading, remarks));
        }
        if lines[old..].iter().any(Line::is_row) {
            let begins_board =
                ends_board || words(heading).next().is_some_and(|word| !is_among(word, &["row"]));
            if is_whole || has_rows && begins_board {
                return Err(Fault::in_line(
                    number,
                    "a second board begins here; give one at a time",
                ));
            }
            (has_rows, is_whole) = (true, ends_board);
        }
    }
    remarks.retain(|remark| !remark.text.is_empty());
    Ok(lines)
}

fn of_list<'a>(listed: Listed<'_>, number: usize) -> impl Iterator<Item = Line<'a>> + use<'a> {
    let (kind, texts) = match listed {
        Listed::Size(sides) => (Kind::Size(sides), vec![String::new()]),
        Listed::Picture(text) => (Kind::Row, text.split('\n').map(Into::into).collect()),
        Listed::Rows(rows) => (Kind::Listed, rows),
        Listed::Row(row) => (Kind::Listed, vec![row]),
        Listed::Flat(row) => (Kind::Flat, vec![row]),
    };
    texts.into_iter().map(move |text| Line { number, text: text.into(), kind: kind.clone() })
}

fn of_text<'a>(line: Passage<'a>, heading: &'a str, remarks: &mut Vec<Passage<'a>>) -> Line<'a> {
    let (kind, text, remark) = classify(&line.text[heading.len()..]);
    let kind = if kind == Kind::Blank && !heading.is_empty() { Kind::Words } else { kind };
    if matches!(kind, Kind::Words | Kind::Size(_)) {
        remarks.push(line);
        return Line { number: line.line, text: line.text.into(), kind };
    }
    remarks.extend([line.part(heading), line.part(remark)]);
    let text = if heading.is_empty() {
        text
    } else {
        (" ".repeat(heading.chars().count()) + &text).into()
    };
    Line { number: line.line, text, kind }
}

/// What a line is, its text without any remark, and the remark.
pub fn classify(line: &str) -> (Kind, Cow<'_, str>, &str) {
    let is_binary = symbols(line).all(|c| matches!(c, '0' | '1'));
    if line.trim_matches(' ').is_empty() {
        return (Kind::Blank, line.into(), "");
    } else if line.bytes().all(|byte| matches!(byte, b'.' | b'#')) {
        return (Kind::Row, line.into(), "");
    } else if let Some(digits) = spelt_matrix(line) {
        return (Kind::Row, digits.into(), "");
    } else if let Some(count) = label::columns(line).filter(|_| !is_binary)
        && (count > 1 || !line.trim().contains(SEPARATORS) || line.starts_with(is_spacing))
    {
        return (Kind::Columns(count), line.into(), "");
    } else if let Some(sides) = size(line) {
        return (Kind::Size(sides), line.into(), "");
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

/// The size in a line such as `5x7`, `the empty 5x7 board` or `5x7, misère`.
fn size(line: &str) -> Option<Vec<usize>> {
    let (before, from_digit) = line.split_at(head(line).find(|c: char| c.is_ascii_digit())?);
    let (sides, rest) = leading_size(from_digit)?;
    let is_filler = |token| is_heading(token) || is_among(token, &["a", "an", "the", "empty"]);
    let (between, remark) = split_remark(rest);
    let has_second_size = || words(before_comment(remark)).any(|word| leading_size(word).is_some());
    let is_apart = remark.is_empty() || remark.len() < rest.len();
    (tokens(before).all(is_filler)
        && symbols(between).all(|c| c == '.')
        && is_apart
        && !has_second_size())
    .then_some(sides)
}

/// A row of `0.0` and `1.0`, or of `True` and `False`, in plain digits.
fn spelt_matrix(line: &str) -> Option<String> {
    let digits: String = tokens(line).map(matrix_digit).collect::<Option<_>>()?;
    // `1.` is the label of a row, and its one cell.
    (!digits.is_empty() && line.trim() != "1.").then_some(digits)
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
