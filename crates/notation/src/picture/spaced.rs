//! Rows with nothing but blanks between their cells, such as `..#` or `. . #`.
//!
//! The *pitch* is the least distance from one cell to the next. A wider gap, or a row that begins a
//! whole pitch later than another, leaves room for a cell. In a shape that is no cell. On a board it
//! could be a free cell or a hole, and is refused.

use super::{
    row::{BLANK, Row, Style},
    symbol::{Fault, Subject, is_spacing, symbols},
};

/// The symbols of each row, one for each cell.
pub fn cells(rows: &[Row], style: &Style) -> Result<Vec<String>, Fault> {
    let pitch = rows.iter().flat_map(gaps).min().unwrap_or(1);
    if style.subject == Subject::Shape {
        return Ok(of_shape(rows, pitch));
    }
    let blanks_may_be_cells = !style.has_dots && !style.has_labels && style.columns.is_none();
    let start = |row: &Row| columns(row).next().unwrap_or(0);
    let last_start = rows.last().map_or(0, start);
    for row in rows {
        let has_room = |gap| {
            gap >= 2 * pitch || blanks_may_be_cells && gap > 2 && !row.text.contains(['"', '\''])
        };
        let shift = start(row).abs_diff(last_start);
        // The first line of a pasted text often loses its indentation.
        let is_apart = row.number == 1 && shift >= pitch * columns(row).count();
        if gaps(row).any(has_room) || blanks_may_be_cells && row.text != row.text.trim_matches(' ')
        {
            return Err(row.fault(BLANK_CELL));
        } else if shift > 0 && shift % pitch == 0 && !is_apart && !style.has_labels {
            return Err(row.out_of_line());
        }
    }
    Ok(rows.iter().map(|row| symbols(row.text).collect()).collect())
}

pub const BLANK_CELL: &str =
    "a blank stands where a cell could; write `.` for free and `#` for filled";

fn of_shape(rows: &[Row], pitch: usize) -> Vec<String> {
    let left = rows.iter().filter_map(|row| columns(row).next()).min().unwrap_or(0);
    let is_even = rows.iter().flat_map(columns).all(|column| (column - left) % pitch == 0);
    let cells = |row: &Row| {
        let symbols = row.text.chars().skip(left).step_by(if is_even { pitch } else { 1 });
        symbols.map(|c| if is_spacing(c) { BLANK } else { c }).collect()
    };
    rows.iter().map(cells).collect()
}

/// Where the symbols of `row` stand.
fn columns<'a>(row: &Row<'a>) -> impl Iterator<Item = usize> + use<'a> {
    row.text.chars().enumerate().filter(|&(_, c)| !is_spacing(c)).map(|(column, _)| column)
}

fn gaps<'a>(row: &Row<'a>) -> impl Iterator<Item = usize> + use<'a> {
    let mut columns = columns(row);
    let first = columns.next().unwrap_or(0);
    columns.scan(first, |last, column| Some(column - std::mem::replace(last, column)))
}
