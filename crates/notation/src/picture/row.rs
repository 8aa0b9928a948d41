//! The rows of a picture, and their labels.

use rules::InputError;

use super::{
    label::{self, Counting},
    line::{Kind, Line, MAX_LINES},
    symbol::{Fault, Subject, is_blank, is_dot, symbols},
};

/// Stands among a row's cells for one that was left blank.
pub const BLANK: char = ' ';

/// One row.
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

    pub fn out_of_line(&self) -> Fault {
        self.fault("its cells are not under those of the other rows; draw every cell")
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
    pub rules: &'a [&'a str],
}

/// The rows on `lines`. A line that stands alone may hold several, unless it `is_ruled` as one.
pub fn rows<'a>(
    lines: &'a [Line],
    subject: Subject,
    is_ruled: bool,
) -> Result<Vec<Row<'a>>, Fault> {
    let lines: Vec<&Line> = lines.iter().filter(|line| line.is_row()).collect();
    let [line] = lines[..] else {
        let row = |(number, line): (usize, &&'a Line)| Row {
            number,
            line: Some(line.number),
            text: &line.text,
        };
        return Ok((1..).zip(&lines).map(row).collect());
    };
    let text = &*line.text;
    // `10` and `1,1` are more likely sizes gone wrong than matrices. In a shape, `111` is a row.
    let is_numbers = symbols(text).all(|c| c.is_ascii_digit()) && !text.contains(['|', '/', ';']);
    let is_doubtful =
        text.contains(if subject == Subject::Board { &['0', '1'][..] } else { &['0'] });
    let texts = match line.kind {
        Kind::Flat => Err("a flat list does not say where its rows end; give a list of rows"),
        Kind::Listed => Ok(vec![text]),
        _ if is_ruled && text.split('|').filter(|part| is_several(part)).count() < 2 => {
            Ok(vec![text])
        }
        _ if is_numbers && is_doubtful => {
            Err("this is neither a size nor a matrix, which has several rows or brackets")
        }
        _ => split(text, subject),
    };
    let texts = texts.map_err(|cause| Fault::in_line(line.number, cause))?;
    Ok((1..).zip(texts).map(|(number, text)| Row { number, line: None, text }).collect())
}

fn is_several(text: &str) -> bool {
    symbols(text).nth(1).is_some()
}

/// The rows of a picture on one line, such as `..#|...` or `0,0,1; 0,0,0`.
fn split(text: &str, subject: Subject) -> Result<Vec<&str>, &'static str> {
    let joins_rows = |&mark: &char| {
        text.contains(mark) && (matches!(mark, '/' | '|') || text.split(mark).any(is_several))
    };
    let Some(mark) = ['/', '|', ';', ','].into_iter().find(joins_rows) else {
        return Ok(vec![text]);
    };
    let mut parts: Vec<&str> = text.split(mark).take(MAX_LINES + 1).collect();
    let has_dots = text.contains(is_dot);
    // Bars between single cells may rule a table. Only with no blank at all do they join a column.
    let are_cells =
        mark == '|' && !parts.iter().any(|part| is_several(part)) && !text.contains([',', ';']);
    let has_blanks =
        parts.iter().any(|part| part.trim().is_empty()) || !has_dots && text.trim().contains(' ');
    let is_padded =
        parts[1..].iter().all(|part| part.starts_with(' ') && !part.contains(['"', '\'']));
    let is_padded = is_padded && (has_dots || matches!(mark, ';' | ',') || parts[0].ends_with(' '));
    if parts.len() > MAX_LINES {
        return Err("so many rows must be drawn with nothing but cells and `|`");
    } else if are_cells && has_blanks {
        return Err(
            "these cells could be a row or a column; leave out the bars for a row, and write `.` for a free cell",
        );
    } else if subject == Subject::Shape && is_padded && !has_dots {
        return Err("a blank could be padding or a missing cell; write `.` for no cell");
    }
    let blanks_count = !has_dots || subject == Subject::Shape && !is_padded;
    if !blanks_count {
        parts.iter_mut().for_each(|part| *part = part.trim_matches(is_blank));
    }
    parts.pop_if(|part| part.is_empty());
    Ok(parts.split_off(parts[0].is_empty().into()))
}

/// Takes the labels off `rows`, if each has one, and says how they count.
pub fn take_labels(rows: &mut [Row]) -> Result<Option<Counting>, Fault> {
    let labelled: Option<Vec<_>> = rows.iter().map(|row| label::of_row(row.text)).collect();
    let Some(labelled) = labelled else { return Ok(None) };
    let counting = labelled.first().and_then(|(label, _)| Counting::starting_with(label));
    for (index, (row, (label, text))) in rows.iter_mut().zip(labelled).enumerate() {
        if !counting.is_some_and(|counting| counting.has(index, label)) {
            let label = InputError::quote(label);
            return Err(row.fault(format!(
                "{label} is neither a cell nor its label: rows count from 1 at the top"
            )));
        }
        row.text = label::without_copy(label, text);
    }
    Ok(counting)
}
