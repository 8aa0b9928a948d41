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
//! | `layout`, with `label` | that the lines fit together |
//! | `row` | the symbols of each row |
//! | `cell` | the square that each symbol draws |

mod cell;
mod label;
mod layout;
mod line;
mod list;
mod remark;
mod row;
mod symbol;

use rules::Grid;

use self::{
    label::Counting,
    layout::Found,
    line::{Kind, Line},
    row::{Row, Style},
    symbol::{is_dot, symbols, tokens},
};
pub use self::{
    label::columns,
    remark::{is_comment, is_heading, split_heading, split_remark},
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

/// Whether `line` has cells and no words.
pub fn is_bare_row(line: &str) -> bool {
    matches!(line::classify(line), (Kind::Row, _, ""))
}

/// Reads the one size or picture in `passage`.
pub fn read<'a>(
    passage: Passage<'a>,
    subject: Subject,
    margin: &mut Margin<'a>,
) -> Result<Drawing, Fault> {
    let mut lines = line::scan(passage, &mut margin.remarks)?;
    find_columns_in_binary(&mut lines);
    layout::find_rows_of_dashes(&mut lines);
    let has_bars = lines.iter().any(|line| line.kind == Kind::Row && line.text.contains('|'));
    let is_table = has_bars && lines.iter().filter(|line| line.is_row()).count() > 1;
    for line in lines.iter_mut().filter(|line| is_table && line.kind == Kind::Row) {
        // Underscores with no bar among them are the top of the table's frame.
        if line.text.contains('_') && line.text.chars().all(|c| matches!(c, '_' | ' ')) {
            line.kind = Kind::Rule;
        }
    }
    // A spreadsheet saves rows of blanks around a picture. They are rows only if no dot is drawn.
    let has_dots =
        lines.iter().filter(|line| line.is_row()).any(|line| draws_free_cell(&line.text));
    if has_dots
        || subject == Subject::Shape
        || lines.iter().any(|line| matches!(line.kind, Kind::Size(_)))
            && lines.iter().all(|line| !line.is_row() || symbols(&line.text).next().is_none())
    {
        let is_padding =
            |line: &Line| line.kind == Kind::Row && symbols(&line.text).next().is_none();
        let first = lines.iter().position(|line| line.is_row() && !is_padding(line));
        let last = lines.iter().rposition(|line| line.is_row() && !is_padding(line));
        let mut index = 0..;
        lines.retain(|line| {
            let index = index.next();
            !is_padding(line) || first < index && index < last
        });
    }
    let (Some(top), Some(bottom)) =
        (lines.iter().position(Line::is_row), lines.iter().rposition(Line::is_row))
    else {
        return only_size(&lines);
    };
    layout::check_between(&lines[top..=bottom], &mut margin.notes)?;
    let (grid, found) = grid(&lines, subject, &mut margin.notes)?;
    layout::check_others(&lines, &found)?;
    if found.counting.is_some_and(|counting| counting != Counting::FromOne) {
        margin.notes.push(
            "Moves do not use the picture's labels: `b1` is the second cell of the top row.".into(),
        );
    }
    Ok(Drawing::Grid(grid))
}

/// Whether a row has a dot that is not part of its label.
fn draws_free_cell(row: &str) -> bool {
    let is_matrix =
        symbols(row).all(|c| matches!(c, '0' | '1')) && !row.trim().ends_with(['|', ',']);
    let cells = label::of_row(row).filter(|_| !is_matrix).map_or(row, |(_, cells)| cells);
    cells.contains(is_dot)
}

/// `0 1` and `1` label the columns, and are no row of a matrix, if other symbols or labels follow.
fn find_columns_in_binary(lines: &mut [Line]) {
    let mut rows = lines.iter_mut().filter(|line| line.kind == Kind::Row);
    let (Some(first), Some(second)) = (rows.next(), rows.next()) else { return };
    let Some(count) = label::columns(&first.text) else { return };
    let is_labelled = count == 2 && tokens(&second.text).count() == 3;
    if is_labelled
        || symbols(&second.text).any(|c| !c.is_ascii_digit())
            && !first.text.trim_end().ends_with(',')
    {
        first.kind = Kind::Columns(count);
    }
}

fn only_size(lines: &[Line]) -> Result<Drawing, Fault> {
    let size = |line: &Line| {
        if let Kind::Size(sides) = &line.kind { Some((line.number, sides.clone())) } else { None }
    };
    let mut sizes = lines.iter().filter_map(size);
    match (sizes.next(), sizes.next()) {
        (_, Some((line, _))) => {
            Err(Fault::in_line(line, "a second size; give each board of a sum apart"))
        }
        (Some((_, sides)), None) => Ok(Drawing::Size(sides)),
        (None, None) => Ok(Drawing::Nothing),
    }
}

/// The grid that the rows among `lines` draw. There is at least one.
fn grid(lines: &[Line], subject: Subject, notes: &mut Vec<String>) -> Result<(Grid, Found), Fault> {
    let columns = lines
        .iter()
        .find_map(|line| if let Kind::Columns(count) = line.kind { Some(count) } else { None });
    let rules: Vec<&str> =
        lines.iter().filter(|line| line.kind == Kind::Rule).map(|line| &*line.text).collect();
    let is_ruled = columns.is_some() || rules.iter().any(|rule| rule.contains(['+', '|']));
    let rows = rows(lines, subject, is_ruled)?;
    let in_digits = rows.iter().all(|row| symbols(row.text).all(|c| matches!(c, '0' | '1' | 'K')));
    let mut read = |labelled: bool| {
        let mut rows = rows.clone();
        let counting = if labelled { layout::take_labels(&mut rows)? } else { None };
        let has_dots = rows.iter().any(|row| row.text.contains(is_dot));
        let style = Style {
            subject,
            has_dots,
            has_labels: counting.is_some(),
            columns,
            rules: rules.clone(),
        };
        let table = row::cells(&rows, &style)?;
        let (grid, in_digits) = cell::grid(&rows, &table, &style, notes)?;
        let has_bars = rows[0].text.contains('|');
        let found =
            Found { subject, size: [grid.rows(), grid.cols()], counting, in_digits, has_bars };
        Ok((grid, found))
    };
    // Only the columns' labels can tell whether `1 0 0` begins with a label or with a cell.
    match (in_digits, columns) {
        (true, None) => read(false),
        (true, Some(cols)) => {
            read(true).ok().filter(|(grid, _)| grid.cols() == cols).map_or_else(|| read(false), Ok)
        }
        (false, _) => read(true),
    }
}

/// The rows on `lines`. A line that stands alone may hold several.
fn rows<'a>(lines: &'a [Line], subject: Subject, is_ruled: bool) -> Result<Vec<Row<'a>>, Fault> {
    let lines: Vec<&Line> = lines.iter().filter(|line| line.is_row()).collect();
    let [line] = lines[..] else {
        let row = |(number, line): (usize, &&'a Line)| Row {
            number,
            line: Some(line.number),
            text: &line.text,
        };
        return Ok((1..).zip(&lines).map(row).collect());
    };
    let is_numbers = line.text.chars().all(|c| c.is_ascii_digit() || " ,\t\"'".contains(c));
    let texts = match line.kind {
        Kind::Flat => {
            return Err(Fault::in_line(
                line.number,
                "a flat list does not say where its rows end; give a list of rows",
            ));
        }
        Kind::Row
            if is_numbers
                && !is_ruled
                && line.text.contains(['0', '1'])
                && subject == Subject::Board =>
        {
            return Err(Fault::in_line(
                line.number,
                "this is neither a size nor a matrix, which has several rows or brackets",
            ));
        }
        Kind::Row
            if !is_ruled
                || line.text.split('|').filter(|part| symbols(part).nth(1).is_some()).count()
                    > 1 =>
        {
            row::split_line(&line.text, subject)?
        }
        _ => vec![&*line.text],
    };
    Ok((1..).zip(texts).map(|(number, text)| Row { number, line: None, text }).collect())
}
