//! The lines around a board. None is passed over if it could be a row, or could change the board.

use rules::{Cell, InputError, achievement::Shape};

use super::{
    label::{self, Counting},
    line::{Kind, Line},
    remark::{before_comment, is_heading},
    symbol::{Fault, SEPARATORS, Subject, is_cell, is_spacing, square, symbols, tokens},
};
use crate::text::{is_among, words};

/// What the rows of a picture turned out to be.
pub struct Found {
    pub subject: Subject,
    pub size: [usize; 2],
    /// How the rows' labels count, if they have any.
    pub counting: Option<Counting>,
    pub in_digits: bool,
    /// Whether the cells are ruled with bars.
    pub has_bars: bool,
}

impl Found {
    /// Refuses a line that is not among the rows, if it could be one or says otherwise than they do.
    pub fn check(&self, lines: &[Line]) -> Result<(), Fault> {
        let [rows, cols] = self.size;
        for (index, line) in lines.iter().enumerate() {
            let text = line.text.trim_matches(' ');
            let is_underline = || {
                let above = index.checked_sub(1).map(|above| &lines[above]);
                above.is_some_and(|above| {
                    above.kind == Kind::Words && above.text.trim().chars().count() == text.len()
                })
            };
            let cause = match &line.kind {
                Kind::Size(sides) if sides[..] != self.size => {
                    format!("the picture is {rows}x{cols}, but this gives another size")
                }
                Kind::Columns(count) if !self.is_width(*count) => {
                    format!("it labels {count} columns, but the rows have {cols} cells")
                }
                Kind::Words
                    if self.has_next_label(text)
                        || self.could_be_row(text)
                        || self.holds_row(text) =>
                {
                    doubtful(text)
                }
                Kind::Rule if self.could_be_dashes(text) && !is_underline() => doubtful(text),
                _ => continue,
            };
            return Err(Fault::in_line(line.number, cause));
        }
        Ok(())
    }

    /// Whether a row may have `count` cells. Those of a shape have any number.
    fn is_width(&self, count: usize) -> bool {
        count == self.size[1] || self.subject == Subject::Shape && count > 0
    }

    /// Whether `text` is labelled as the row above the first, or below the last.
    fn has_next_label(&self, text: &str) -> bool {
        let (Some(counting), Some((label, rest))) = (self.counting, label::of_row(text)) else {
            return false;
        };
        (label == "0" || counting.has(self.size[0], label)) && rest.starts_with(is_spacing)
    }

    /// Whether `text` could be a row in other letters, such as `BW.` or `v h h`.
    fn could_be_row(&self, text: &str) -> bool {
        let (count, length) = (tokens(text).count(), symbols(text).count());
        let is_table = text.contains(SEPARATORS) && !text.contains(", ");
        let is_one_cell = |field: &str| symbols(field).count() == 1 && symbols(field).all(is_cell);
        if text.contains(SEPARATORS)
            && text.split(SEPARATORS).any(is_one_cell)
            && text.split(SEPARATORS).count() >= self.size[1]
            && !text.contains([':', '='])
        {
            // Another field may be a spreadsheet's `#N/A`.
            true
        } else if tokens(text).all(|token| token.chars().count() <= 2) {
            is_table || self.is_width(count) || self.is_width(length)
        } else if count == 1 {
            let is_mistyped = text.contains(['.', '#'])
                && symbols(text).all(|c| c.is_ascii_uppercase() || square(c).is_some());
            is_mistyped || self.is_width(length) && !is_word(text)
        } else {
            is_table && count == self.size[1] && !text.contains(' ')
        }
    }

    /// Whether a row's worth of cells stands among the words of `text`, as in `top ...` or `...: top`.
    fn holds_row(&self, text: &str) -> bool {
        let is_drawn = |token: &&str| match self.in_digits {
            true => token.chars().all(|c| matches!(c, '0' | '1')),
            false => token.chars().all(|c| square(c).is_some() || c == '-'),
        };
        let drawn = || text.split(|c: char| !c.is_alphanumeric() && !is_cell(c)).filter(is_drawn);
        // Words have a lone `X`, a `1` or some dashes among them often enough.
        let is_sure = |token: &&str| {
            token.contains(['.', '#', '_']) || token.len() > 1 && !token.contains('-')
        };
        let all: usize = drawn().map(str::len).sum();
        drawn().filter(is_sure).any(|token| self.is_width(token.len()))
            || self.is_width(drawn().filter(is_sure).map(str::len).sum())
            || all > 1 && self.is_width(all)
    }

    /// Whether a rule could be a row with `-` for each free cell.
    fn could_be_dashes(&self, text: &str) -> bool {
        let is_as_wide = symbols(text).all(|c| c == '-') && symbols(text).count() == self.size[1];
        is_as_wide && self.subject == Subject::Board && !self.has_bars && self.counting.is_none()
    }
}

/// Whether a line of one token is plainly a word: `Puzzle`, `board:`, `snaky`.
fn is_word(text: &str) -> bool {
    let word = text.trim_matches(|c: char| !c.is_alphabetic() && square(c).is_none());
    let mut letters = word.chars();
    let is_capitalised =
        letters.next().is_some_and(char::is_uppercase) && letters.all(char::is_lowercase);
    word.len() > 2 && is_capitalised
        || word.len() > 1 && (is_heading(word) || Shape::named(word).is_some())
}

fn doubtful(text: &str) -> String {
    let advice = "draw a row with `.` and `#`, and begin a remark with `//`";
    format!("{} could be a row or a remark; {advice}", InputError::quote(text))
}

/// The one size among `lines`, which have no rows. Words that may fill its cells are refused.
pub fn only_size(lines: &[Line]) -> Result<Option<Vec<usize>>, Fault> {
    const CHANGES: [&str; 14] = [
        "minus",
        "except",
        "hole",
        "holes",
        "filled",
        "removed",
        "blocked",
        "corner",
        "corners",
        "centre",
        "center",
        "mutilated",
        "missing",
        "twice",
    ];
    let mut sizes = lines.iter().filter_map(|line| Some((line.number, line.size()?)));
    let Some((_, sides)) = sizes.next() else { return Ok(None) };
    if let Some((line, _)) = sizes.next() {
        return Err(Fault::in_line(line, "a second size; give each board of a sum apart"));
    }
    let is_change = |word: &str| {
        let is_on_board = |cell: Cell| cell.row < sides[0] && cell.col < sides[1];
        is_among(word, &CHANGES) || word.to_lowercase().parse().is_ok_and(is_on_board)
    };
    let changes = |line: &&Line| {
        !line.text.contains(" denied") && words(before_comment(&line.text)).any(is_change)
    };
    match lines.iter().find(changes) {
        Some(line) => {
            let cause = "a size is an empty board, but this speaks of its cells; draw them, or begin \
                         a remark with `//`";
            Err(Fault::in_line(line.number, cause))
        }
        None => Ok(Some(sides.into())),
    }
}
