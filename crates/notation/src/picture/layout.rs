//! How the lines of a picture fit together. Some show what they are only beside the others.

use rules::InputError;

use super::{
    label,
    line::{Kind, Line},
    symbol::{Fault, Subject, is_cell, is_dot, is_spacing, symbols, tokens},
};

/// Settles the kind of each line, and refuses what cannot stand where it does.
pub fn settle(lines: &mut [Line], subject: Subject, notes: &mut Vec<String>) -> Result<(), Fault> {
    if subject == Subject::Board {
        find_columns_in_binary(lines);
    }
    find_rows_of_dashes(lines);
    find_rules_of_underscores(lines);
    find_padding(lines, subject);
    let (top, bottom) = (lines.iter().position(Line::is_row), lines.iter().rposition(Line::is_row));
    let Some((top, bottom)) = top.zip(bottom).filter(|(top, bottom)| top < bottom) else {
        return Ok(());
    };
    let gaps: Vec<&[Line]> = lines[top + 1..bottom].split(Line::is_row).collect();
    check_gaps(&gaps)?;
    // Blank lines between all the rows only space them out.
    match (in_gaps(&gaps, &Kind::Blank), subject) {
        (Some((_, count)), _) if count == gaps.len() && count > 1 => {}
        (Some((line, _)), Subject::Board) => notes.push(format!(
            "The rows above and below the blank line {line} were read as one board. Give each \
             board of a sum apart."
        )),
        (Some((line, count)), Subject::Shape) if count < gaps.len() => {
            return Err(Fault::in_line(line, "a blank line parts the shape; give one at a time"));
        }
        _ => {}
    }
    Ok(())
}

/// `0 1` and `1` label the columns, and are no row of a matrix, if the next row is in other symbols
/// or has a label.
fn find_columns_in_binary(lines: &mut [Line]) {
    let mut rows = lines.iter_mut().filter(|line| line.kind == Kind::Row);
    let (Some(first), Some(second)) = (rows.next(), rows.next()) else { return };
    let Some(count) = label::columns(&first.text) else { return };
    let is_labelled =
        count == 2 && first.text.starts_with(is_spacing) && tokens(&second.text).count() == 3;
    let is_in_symbols = symbols(&second.text)
        .any(|c| !c.is_ascii_digit() && (c != 'K' || first.text.starts_with(is_spacing)));
    if is_labelled || is_in_symbols && !first.text.trim_end().ends_with(',') {
        first.kind = Kind::Columns(count);
    }
}

/// A line of dashes is a row if other rows like it have `-` for a free cell.
fn find_rows_of_dashes(lines: &mut [Line]) {
    let mut rows = lines.iter().filter(|line| line.kind == Kind::Row).map(|line| line.text.trim());
    let Some(model) = rows.find(|row| row.contains('-')) else { return };
    let is_compact =
        model.chars().zip(model.chars().skip(1)).any(|(a, b)| is_cell(a) && is_cell(b));
    let length = model.len();
    for line in lines.iter_mut().filter(|line| line.kind == Kind::Rule) {
        let is_alike =
            line.text.trim().len() == length && (is_compact || !line.text.contains("--"));
        if is_alike && symbols(&line.text).all(|c| c == '-') {
            line.kind = Kind::Row;
        }
    }
}

/// Underscores with no bar among them are the frame of a table, if its rows have bars.
fn find_rules_of_underscores(lines: &mut [Line]) {
    let has_bars =
        lines.iter().any(|line| line.kind == Kind::Row && line.text.trim().starts_with('|'));
    for line in lines.iter_mut().filter(|line| has_bars && line.kind == Kind::Row) {
        if line.text.chars().all(|c| matches!(c, '_' | ' ')) {
            line.kind = Kind::Rule;
        }
    }
}

/// Separators alone, such as `,,`, are a row of free cells only on a board where none is drawn.
/// Elsewhere they are a spreadsheet's blank line.
fn find_padding(lines: &mut [Line], subject: Subject) {
    let is_drawn = |line: &Line| line.is_row() && symbols(&line.text).next().is_some();
    let (first, last) = (lines.iter().position(is_drawn), lines.iter().rposition(is_drawn));
    let has_dots = lines.iter().any(|line| line.is_row() && line.text.contains(is_dot));
    let is_sized = first.is_none() && lines.iter().any(|line| line.size().is_some());
    let is_markdown = lines.iter().any(|line| line.kind == Kind::Rule && line.text.contains('|'));
    let has_tabs = lines.iter().any(|line| is_drawn(line) && line.text.contains('\t'));
    for (index, line) in lines.iter_mut().enumerate() {
        let is_inside = first < Some(index) && Some(index) < last;
        // Markdown needs a heading, which may be left blank.
        let is_spare = !line.text.contains('|') || is_markdown && Some(index) < first;
        let is_padding = match subject {
            Subject::Board => {
                (has_dots || is_sized) && is_spare
                    || first.is_some() && !has_tabs && line.text.trim().is_empty()
            }
            Subject::Shape => !is_inside,
        };
        if line.kind == Kind::Row && !is_drawn(line) && is_padding {
            (line.kind, line.text) = (Kind::Blank, "".into());
        }
    }
}

/// Refuses what stands between two rows, unless it only parts each row from the next.
fn check_gaps(gaps: &[&[Line]]) -> Result<(), Fault> {
    let is_words = |line: &&Line| !matches!(line.kind, Kind::Blank | Kind::Rule);
    if let Some(line) = gaps.iter().copied().flatten().find(is_words) {
        let text = InputError::quote(line.text.trim());
        return Err(Fault::in_line(
            line.number,
            format!("{text} stands between rows; give one board at a time"),
        ));
    }
    // Markdown has a rule under its first row alone.
    let is_markdown = gaps[0].iter().any(|line| line.kind == Kind::Rule && line.text.contains('|'));
    match in_gaps(gaps, &Kind::Rule) {
        Some((line, count)) if count < gaps.len() && !(count == 1 && is_markdown) => {
            let cause = "a rule stands between some rows and not others; give one board at a time, \
                         with one line for each row";
            Err(Fault::in_line(line, cause))
        }
        _ => Ok(()),
    }
}

/// The first line of this kind in `gaps`, and how many gaps have one.
fn in_gaps(gaps: &[&[Line]], kind: &Kind) -> Option<(usize, usize)> {
    let mut lines = gaps.iter().filter_map(|gap| gap.iter().find(|line| line.kind == *kind));
    Some((lines.next()?.number, 1 + lines.count()))
}
