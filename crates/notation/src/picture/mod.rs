//! The grammar of a picture.
//!
//! ```text
//! picture = (words | size | columns | rule)*  row (rule? row)*  (words | columns | rule)*
//! row     = heading? label? cells remark?  |  list
//! cells   = cell (blank* cell)*  |  field (separator field)*
//! ```
//!
//! Comments and blank lines may stand anywhere. Every character is thus a cell, a separator, a
//! label, a rule, or part of a remark that cannot be a cell. What is left over is a [`Fault`] that
//! names its place, and so is whatever could be read in two ways.
//!
//! | Module | Finds |
//! |---|---|
//! | `line`, with `remark` and `list` | what each line is |
//! | `layout` | that the lines fit together |
//! | `row`, with `label` | the rows |
//! | `cell`, with `table` and `spaced` | the squares of each row |
//! | `doubt` | that no other line could be a row |

mod cell;
mod doubt;
mod label;
mod layout;
mod line;
mod list;
mod literal;
mod remark;
mod row;
mod spaced;
mod symbol;
mod table;

use rules::{Grid, Square};

use self::{
    doubt::Found,
    label::Counting,
    line::{Kind, Line},
    row::{Row, Style},
    symbol::{SEPARATORS, is_dot, symbols},
};
pub use self::{
    label::columns,
    remark::{before_comment, is_comment, is_heading, split_heading, split_remark},
    symbol::{Fault, STAR, Subject},
};
use crate::text::Passage;

/// What a text draws.
pub enum Drawing {
    /// There are only words.
    Nothing,
    Size(Vec<usize>),
    Grid(Grid),
}

/// What a text holds beside its picture.
#[derive(Default)]
pub struct Margin<'a> {
    /// Whatever is in words.
    pub remarks: Vec<Passage<'a>>,
    /// What its author should know of how it was read.
    pub notes: Vec<String>,
}

/// Whether `line` has cells and no words, or begins a list.
pub fn is_drawn(line: &str) -> bool {
    matches!(line::classify(line), (Kind::Row, _, "")) || list::starts(split_heading(line).1)
}

/// Reads the one size or picture in `passage`.
pub fn read<'a>(
    passage: Passage<'a>,
    subject: Subject,
    margin: &mut Margin<'a>,
) -> Result<Drawing, Fault> {
    let mut lines = line::scan(passage, &mut margin.remarks)?;
    layout::settle(&mut lines, subject, &mut margin.notes)?;
    if !lines.iter().any(Line::is_row) {
        return Ok(doubt::only_size(&lines)?.map_or(Drawing::Nothing, Drawing::Size));
    }
    let (grid, found) = grid(&lines, subject, &mut margin.notes)?;
    found.check(&lines)?;
    if found.counting.is_some_and(|counting| counting != Counting::FromOne) {
        margin.notes.push(
            "Moves do not use the picture's labels: `b1` is the second cell of the top row.".into(),
        );
    }
    Ok(Drawing::Grid(grid))
}

/// The grid that the rows among `lines` draw. There is at least one.
fn grid(lines: &[Line], subject: Subject, notes: &mut Vec<String>) -> Result<(Grid, Found), Fault> {
    let columns = lines.iter().find_map(Line::columns);
    let rules = lines.iter().filter(|line| line.kind == Kind::Rule);
    let rules: Vec<&str> = rules.map(|line| &*line.text).collect();
    let is_ruled = columns.is_some() || rules.iter().any(|rule| rule.contains(['+', '|']));
    let rows = row::rows(lines, subject, is_ruled)?;
    let read = |may_have_labels: bool| {
        let mut rows = rows.clone();
        let counting = if may_have_labels { row::take_labels(&mut rows)? } else { None };
        let has_dots = rows.iter().any(|row| row.text.contains(is_dot));
        let style =
            Style { subject, has_dots, has_labels: counting.is_some(), columns, rules: &rules };
        check_blank_lines(lines, &rows, &style)?;
        let table = cell::symbols(&rows, &style)?;
        let grid = cell::grid(&rows, &table, &style)?;
        let (size, in_digits) = ([grid.rows(), grid.cols()], cell::is_in_digits(&table));
        let has_bars = rows[0].text.contains('|');
        Ok((grid, Found { subject, size, counting, in_digits, has_bars }))
    };
    // Only the columns' labels can tell whether `1 0 0` begins with a label or with a cell.
    let is_binary = rows.iter().all(|row| symbols(row.text).all(|c| matches!(c, '0' | '1' | 'K')));
    let (grid, found) = match read(!is_binary || columns.is_some()) {
        Ok((grid, _)) if is_binary && columns.is_some_and(|cols| cols != grid.cols()) => {
            read(false)
        }
        Err(_) if is_binary && columns.is_some() => read(false),
        outcome => outcome,
    }?;
    // A heading that is blank, or a spreadsheet's margin, may not be meant for cells.
    let is_markdown = matches!(rules[..], [rule] if rule.contains('|'));
    let is_blank = |row: &Row| symbols(row.text).next().is_none();
    let has_margin = [rows[0], rows[rows.len() - 1]].iter().any(is_blank)
        || rows.iter().all(|row| row.text.ends_with([',', ';', '\t']));
    let has_blank_cells =
        !rows.iter().any(|row| row.text.contains(is_dot)) && grid.squares().contains(&Square::Free);
    if has_blank_cells && (is_markdown && is_blank(&rows[0]) || has_margin && !found.has_bars) {
        let [rows, cols] = found.size;
        notes.push(format!(
            "The blank fields at its edge were read as free cells, so the board is {rows}x{cols}."
        ));
    }
    Ok((grid, found))
}

/// Refuses a line of blanks on a board that has no other way to show a free cell.
fn check_blank_lines(lines: &[Line], rows: &[Row], style: &Style) -> Result<(), Fault> {
    let shows_free_cells =
        style.has_dots || style.has_labels || rows.iter().any(|row| row.text.contains(SEPARATORS));
    match lines.iter().find(|line| line.kind == Kind::Blank && !line.text.is_empty()) {
        Some(line) if style.subject == Subject::Board && !shows_free_cells => {
            Err(Fault::in_line(line.number, spaced::BLANK_CELL))
        }
        _ => Ok(()),
    }
}
