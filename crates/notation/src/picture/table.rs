//! Rows with a separator between each two cells, such as `O,,X` or `| O |   | X |`.

use super::{
    row::{BLANK, Row, Style},
    symbol::{Fault, Subject, is_blank},
};

/// The symbols in a field. A table has at most one in each.
pub fn content(field: &str) -> impl Iterator<Item = char> {
    field.chars().filter(|&c| !is_blank(c) && c != '/')
}

/// The cells of rows that have `mark` between each two.
pub fn cells(rows: &[Row], mark: char, style: &Style) -> Result<Vec<String>, Fault> {
    let symbol = |field| content(field).next().unwrap_or(BLANK);
    let mut table: Vec<String> =
        rows.iter().map(|row| row.text.split(mark).map(symbol).collect()).collect();
    // What stands between a label and the first separator, or outside a frame, is no cell.
    let is_open = rows.iter().all(|row| row.text.contains(mark))
        && table.iter().all(|cells| cells.starts_with(BLANK));
    let is_framed = is_open && mark == '|' && has_frame(rows, style)?;
    if style.subject == Subject::Board && style.has_dots {
        return without_margins(rows, &table);
    } else if is_framed || is_open && style.has_labels {
        table.iter_mut().for_each(|cells| _ = cells.remove(0));
    }
    let is_spare = |cells: &String| {
        cells.ends_with(BLANK) && style.columns.is_none_or(|columns| cells.len() > columns)
    };
    if is_framed && table.iter().all(is_spare) {
        table.iter_mut().for_each(|cells| _ = cells.pop());
    }
    // One wide field in each row may as well be several blank cells.
    let is_wide = rows.iter().any(|row| row.text.trim().len() > 3) && table[0].len() == 1;
    if is_framed
        && is_wide
        && style.subject == Subject::Board
        && style.columns.is_none()
        && style.rules.len() <= rows.len()
    {
        return Err(Fault::new("blanks do not say how wide it is; write `.` for each free cell"));
    }
    Ok(table)
}

/// Whether the bar that begins every row is a frame, and has no blank cell before it.
fn has_frame(rows: &[Row], style: &Style) -> Result<bool, Fault> {
    let indent = |text: &str| text.len() - text.trim_start_matches(is_blank).len();
    let bar = rows.iter().map(|row| indent(row.text)).max().unwrap_or(0);
    let is_closed = |row: &Row| row.text.trim_end().ends_with('|') && !row.text.contains("||");
    let ends_as_it_begins =
        |row: &Row| row.text.rsplit('|').next().is_some_and(|last| last.len() == bar);
    let has_frame = match style.rules.first() {
        _ if style.has_labels && (bar < 2 || style.columns.is_some() || style.has_dots) => {
            return Ok(true);
        }
        _ if style.has_dots && style.subject == Subject::Board => true,
        Some(rule) if !style.has_labels => {
            rule.trim_start().starts_with(['+', '|']) || indent(rule) >= bar
        }
        None if bar == 0 && rows.iter().all(is_closed) => true,
        None if bar > 0 && rows.iter().all(ends_as_it_begins) && !style.has_labels => false,
        _ => {
            let cause = "its outer bars could be a frame, or have blank cells beyond them; write \
                         `.` for each free cell";
            return Err(Fault::new(cause));
        }
    };
    match rows.iter().find(|row| has_frame && indent(row.text) != bar) {
        Some(row) => Err(row.out_of_line()),
        None => Ok(has_frame),
    }
}

/// A table whose free cells are drawn, without the blank columns that surround it.
fn without_margins(rows: &[Row], table: &[String]) -> Result<Vec<String>, Fault> {
    let margin = |cells: &str| cells.find(|c| c != BLANK);
    let bare =
        |(row, cells): (&Row, &String)| match cells.trim_matches(BLANK) {
            bare if bare.is_empty() || bare.contains(BLANK) => Err(row
                .fault("a cell is blank, though other free cells are drawn; write `.` there too")),
            _ if margin(cells) != margin(&table[0]) => Err(row.out_of_line()),
            bare => Ok(bare.to_owned()),
        };
    rows.iter().zip(table).map(bare).collect()
}
