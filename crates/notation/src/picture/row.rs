//! From the rows of a picture to their cells.
//!
//! Either a separator stands between any two cells (`O,,X`), which makes the picture a *table*, or
//! the cells are told apart by their columns alone (`..#` or `. . #`).

use rules::InputError;

use super::symbol::{Fault, SEPARATORS, Subject, is_blank, is_dot, is_spacing, symbols};

/// Stands among a row's cells for one that was left blank.
pub const BLANK: char = ' ';

/// One row, without its label.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// Its number, from 1.
    pub number: usize,
    /// Its line, unless all the rows share one.
    pub line: Option<usize>,
    pub text: &'a str,
}

impl Row<'_> {
    pub fn fault(&self, cause: impl Into<String>) -> Fault {
        let line = self.line.map_or(String::new(), |line| format!(" (line {line})"));
        Fault { place: format!("row {}{line}", self.number), cause: cause.into() }
    }
}

/// What is known of a picture before its cells are.
pub struct Style<'a> {
    pub subject: Subject,
    /// Whether some free cell is drawn, so that a blank cannot be one.
    pub has_dots: bool,
    pub has_labels: bool,
    /// The number of columns, if they are labelled.
    pub columns: Option<usize>,
    pub rules: Vec<&'a str>,
}

/// The rows of a picture on one line, such as `..#|...` or `0,0,1; 0,0,0`.
pub fn split_line<'a>(text: &'a str, subject: Subject) -> Result<Vec<&'a str>, Fault> {
    let is_row = |part: &str| symbols(part).nth(1).is_some();
    let joins = |mark: &char| match mark {
        '/' | '|' => text.contains(*mark),
        _ => text.split(*mark).any(is_row) && text.contains(*mark),
    };
    let Some(mark) = ['/', '|', ';', ','].into_iter().find(joins) else { return Ok(vec![text]) };
    let mut parts: Vec<&str> = text.split(mark).collect();
    let has_dots = symbols(text).any(is_dot);
    let is_blank_part = |part: &&str| part.trim_matches(' ').is_empty();
    let is_framed = parts.first().is_some_and(is_blank_part);
    if mark == '|' && !parts.iter().any(|part| is_row(part)) && !text.contains([',', ';']) {
        // Bars between single cells rule a table, and bars without padding join the rows of a column.
        if is_framed || parts.iter().any(is_blank_part) || !has_dots && text.trim().contains(' ') {
            let cause = "these cells could be a row or a column; leave out the bars for a row, \
                         and write `.` for a free cell";
            return Err(Fault::new(cause));
        }
    }
    let is_padded =
        parts[1..].iter().all(|part| part.starts_with(' ') && !part.contains(['"', '\'']));
    if subject == Subject::Shape && !has_dots && is_padded {
        return Err(Fault::new(
            "a blank could be padding or a missing cell; write `.` for no cell",
        ));
    }
    parts.pop_if(|part| is_blank_part(part));
    let parts = parts.into_iter().skip(is_framed.into());
    let keeps_blanks = subject == Subject::Shape && !is_padded || !has_dots;
    Ok(parts.map(|part| if keeps_blanks { part } else { part.trim_matches(is_blank) }).collect())
}

/// The symbols of each row, one for each cell.
pub fn cells(rows: &[Row], style: &Style) -> Result<Vec<String>, Fault> {
    let is_used = |mark: &char| rows.iter().any(|row| row.text.contains(*mark));
    let Some(mark) = SEPARATORS.into_iter().find(is_used) else { return by_column(rows, style) };
    let is_wide =
        |field: &str| field.chars().filter(|&c| !is_blank(c) && c != '/').nth(1).is_some();
    if !rows.iter().flat_map(|row| row.text.split(mark)).any(is_wide) {
        return table(rows, mark, style);
    }
    // Each row is one field, which the separators only frame or pad.
    let mut framed = Vec::new();
    let mut first_place = None;
    for row in rows {
        let mut fields =
            row.text.split(mark).enumerate().filter(|(_, it)| !it.chars().all(is_blank));
        let (Some((place, text)), None) = (fields.next(), fields.next()) else {
            return Err(match row.text.split(mark).find(|field| is_wide(field)) {
                Some(field) => row.fault(format!(
                    "{} is not one cell; part all the cells alike, and put one row on each line",
                    InputError::quote(field.trim())
                )),
                None if style.has_dots && symbols(row.text).next().is_none() => continue,
                None => row.fault("its cells are not parted as those of the other rows are"),
            });
        };
        if *first_place.get_or_insert(place) != place
            && (mark != '\t' || style.subject == Subject::Shape)
        {
            return Err(row.fault(OUT_OF_LINE));
        }
        framed.push(Row { text, ..*row });
    }
    cells(&framed, style)
}

const OUT_OF_LINE: &str = "its cells are not under those of the other rows; draw every cell";

/// The cells of rows that have `mark` between each two.
fn table(rows: &[Row], mark: char, style: &Style) -> Result<Vec<String>, Fault> {
    let symbol = |field: &str| field.chars().find(|&c| !is_blank(c) && c != '/').unwrap_or(BLANK);
    let mut table: Vec<String> =
        rows.iter().map(|row| row.text.split(mark).map(symbol).collect()).collect();
    if style.has_labels && rows.iter().all(|row| row.text.trim_start_matches(' ').starts_with(mark))
    {
        table.iter_mut().for_each(|row| _ = row.remove(0));
    }
    let opens = |row: &Row| row.text.trim_start_matches(' ').starts_with(mark);
    let is_framed =
        mark == '|' && rows.iter().all(opens) && (style.has_labels || has_frame(rows, style)?);
    if style.subject == Subject::Board && style.has_dots {
        return without_margins(rows, table);
    } else if is_framed {
        let is_closed = table.iter().all(|row| row.ends_with(BLANK));
        let has_room =
            |row: &String| style.columns.is_none_or(|columns| row.chars().count() > columns);
        for row in &mut table {
            if is_closed && has_room(row) {
                row.pop();
            }
            if !style.has_labels {
                row.remove(0);
            }
        }
        let is_open = style.rules.len() <= rows.len() && table[0].len() == 1;
        if style.subject == Subject::Board
            && is_open
            && rows.iter().any(|row| row.text.trim().len() > 3)
        {
            return Err(Fault::new(
                "blanks do not say how wide it is; write `.` for each free cell",
            ));
        }
    }
    Ok(table)
}

/// Whether the bar that begins every row is a frame, with no blank cell before it.
fn has_frame(rows: &[Row], style: &Style) -> Result<bool, Fault> {
    let indent = |text: &str| text.len() - text.trim_start_matches(' ').len();
    let bar = rows.iter().map(|row| indent(row.text)).max().unwrap_or(0);
    let is_tight = |row: &Row| row.text.contains("||");
    let has_frame = match style.rules.first() {
        _ if style.has_dots && style.subject == Subject::Board => true,
        Some(rule) => rule.trim_start().starts_with(['+', '|']) || indent(rule) >= bar,
        None if bar == 0
            && !rows.iter().any(is_tight)
            && rows.iter().all(|row| row.text.trim_end().ends_with('|')) =>
        {
            true
        }
        None if bar > 0 && rows.iter().all(|row| !row.text.ends_with('|')) => false,
        None => {
            let cause = "its outer bars could be a frame, or have blank cells beyond them; write \
                         `.` for each free cell";
            return Err(Fault::new(cause));
        }
    };
    match rows.iter().find(|row| has_frame && indent(row.text) != bar) {
        Some(row) => Err(row.fault(OUT_OF_LINE)),
        None => Ok(has_frame),
    }
}

/// A table whose free cells are drawn, without the blank rows and columns that surround it.
fn without_margins(rows: &[Row], table: Vec<String>) -> Result<Vec<String>, Fault> {
    let margin = |cells: &str| cells.find(|c| c != BLANK);
    let first_margin = table.iter().find_map(|cells| margin(cells));
    let bare = |(row, cells): (&Row, &String)| match cells.trim_matches(BLANK) {
        bare if bare.contains(BLANK) => {
            Err(row
                .fault("a cell is blank, though other free cells are drawn; write `.` there too"))
        }
        bare if !bare.is_empty() && margin(cells) != first_margin => Err(row.fault(OUT_OF_LINE)),
        bare => Ok(bare.to_owned()),
    };
    rows.iter().zip(&table).map(bare).collect()
}

/// The cells of rows that have nothing but blanks between them.
fn by_column(rows: &[Row], style: &Style) -> Result<Vec<String>, Fault> {
    fn drawn<'a>(row: &Row<'a>) -> impl Iterator<Item = (usize, char)> + Clone + use<'a> {
        row.text.chars().enumerate().filter(|&(_, c)| !is_spacing(c))
    }
    let gaps = |row| drawn(row).zip(drawn(row).skip(1)).map(|((left, _), (right, _))| right - left);
    let starts = || rows.iter().filter_map(|row| Some(drawn(row).next()?.0));
    let (left, pitch) =
        (starts().min().unwrap_or(0), rows.iter().flat_map(gaps).min().unwrap_or(1));
    if style.subject == Subject::Shape {
        let is_even = rows.iter().flat_map(drawn).all(|(at, _)| (at - left) % pitch == 0);
        let pitch = if is_even { pitch } else { 1 };
        let cells = |row: &Row| {
            row.text
                .chars()
                .skip(left)
                .step_by(pitch)
                .map(|c| if is_spacing(c) { BLANK } else { c })
                .collect()
        };
        return Ok(rows.iter().map(cells).collect());
    }
    let is_sure = style.has_dots || style.columns.is_some();
    let last_start = starts().next_back().unwrap_or(0);
    for row in rows {
        let shift = drawn(row).next().map_or(0, |(at, _)| at.abs_diff(last_start));
        // The first line of a pasted text often loses its indentation.
        let is_apart = row.number == 1 && shift >= pitch * drawn(row).count();
        let is_shifted =
            shift > 0 && (!is_sure || shift % pitch == 0 && !is_apart && !style.has_labels);
        if gaps(row)
            .any(|gap| gap >= 2 * pitch || gap > 2 && !is_sure && !row.text.contains(['"', '\'']))
        {
            return Err(row.fault(
                "a blank stands where a cell could; write `.` for free and `#` for filled",
            ));
        } else if is_shifted {
            return Err(row.fault(OUT_OF_LINE));
        }
    }
    Ok(rows.iter().map(|row| symbols(row.text).collect()).collect())
}
