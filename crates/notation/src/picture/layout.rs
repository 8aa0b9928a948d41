//! How the lines of a picture fit together. No line that could be a row is passed over.

use rules::InputError;

use super::{
    label::{self, Counting},
    line::{Kind, Line},
    remark::could_be_row,
    row::Row,
    symbol::{Fault, Subject, is_cell, symbols},
};

/// Makes rows of the lines of dashes, if other rows have `-` for a free cell.
pub fn find_rows_of_dashes(lines: &mut [Line]) {
    let rows = || lines.iter().filter(|line| line.kind == Kind::Row).map(|line| line.text.trim());
    let Some(model) = rows().find(|row| row.contains('-')) else { return };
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

/// Takes the labels off `rows`, if each has one, and says how they count.
pub fn take_labels(rows: &mut [Row]) -> Result<Option<Counting>, Fault> {
    let labelled: Option<Vec<_>> = rows.iter().map(|row| label::of_row(row.text)).collect();
    let Some(labelled) = labelled else { return Ok(None) };
    let counting = Counting::starting_with(labelled[0].0);
    for (index, (row, (label, text))) in rows.iter_mut().zip(labelled).enumerate() {
        if !counting.is_some_and(|counting| counting.has(index, label)) {
            return Err(row.fault(format!(
                "it begins with {}, which is neither a cell nor its label: rows count from 1 at the top",
                InputError::quote(label)
            )));
        }
        row.text = label::without_copy(label, text);
    }
    Ok(counting)
}

/// Refuses what stands between the first row and the last, unless it only parts each from the next.
pub fn check_between(body: &[Line], notes: &mut Vec<String>) -> Result<(), Fault> {
    let gaps: Vec<&[Line]> = body[1..body.len().max(2) - 1].split(Line::is_row).collect();
    let is_words = |line: &&Line| !matches!(line.kind, Kind::Blank | Kind::Rule);
    if let Some(line) = gaps.iter().copied().flatten().find(is_words) {
        let text = InputError::quote(line.text.trim());
        return Err(Fault::in_line(
            line.number,
            format!("{text} stands between rows; give one board at a time"),
        ));
    }
    let first_of = |kind: Kind| {
        let find =
            |gap: &&[Line]| gap.iter().find(|line| line.kind == kind).map(|line| line.number);
        let numbers: Vec<usize> = gaps.iter().filter_map(find).collect();
        (numbers.first().copied(), numbers.len())
    };
    // Markdown has a rule under its first row alone.
    let under_first = gaps[0].iter().any(|line| line.kind == Kind::Rule && line.text.contains('|'));
    if let (Some(line), count) = first_of(Kind::Rule)
        && count < gaps.len()
        && !(count == 1 && under_first)
    {
        let cause = "a rule stands between some rows and not others; give one board at a time, \
                     with one line for each row";
        return Err(Fault::in_line(line, cause));
    }
    if let (Some(line), count) = first_of(Kind::Blank)
        && (count < gaps.len() || count == 1)
    {
        notes.push(format!(
            "The rows above and below the blank line {line} were read as one board. Give each board of a sum apart."
        ));
    }
    Ok(())
}

/// What the rows turned out to be.
pub struct Found {
    pub subject: Subject,
    pub size: [usize; 2],
    pub counting: Option<Counting>,
    pub in_digits: bool,
    /// Whether the cells are ruled with bars.
    pub has_bars: bool,
}

/// Refuses a line that is not among the rows, if it could be one or says otherwise than they do.
pub fn check_others(lines: &[Line], found: &Found) -> Result<(), Fault> {
    let [rows, cols] = found.size;
    let width = (found.subject == Subject::Board).then_some(cols);
    for (index, line) in lines.iter().enumerate() {
        let text = line.text.trim_matches(' ');
        let is_suspect = match &line.kind {
            Kind::Size(sides) if sides[..] != found.size => {
                let cause = format!("the picture is {rows}x{cols}, but this gives another size");
                return Err(Fault::in_line(line.number, cause));
            }
            Kind::Columns(count) if width.is_some_and(|cols| cols != *count) => {
                let cause = format!("it labels {count} columns, but the rows have {cols} cells");
                return Err(Fault::in_line(line.number, cause));
            }
            Kind::Words => match found.counting {
                Some(counting) => label::of_row(text).is_some_and(|(label, rest)| {
                    counting.has(rows, label) && rest.starts_with([' ', '|', ',', '\t'])
                }),
                None => could_be_row(text, width, found.in_digits),
            },
            Kind::Rule => {
                let underlines = index.checked_sub(1).is_some_and(|above| {
                    lines[above].kind == Kind::Words
                        && lines[above].text.trim().chars().count() == text.len()
                });
                let is_like_row =
                    symbols(text).all(|c| c == '-') && Some(symbols(text).count()) == width;
                is_like_row && !underlines && !found.has_bars && found.counting.is_none()
            }
            _ => false,
        };
        if is_suspect {
            return Err(Fault::in_line(
                line.number,
                format!(
                    "{} could be a row or a remark; draw a row with `.` and `#`, and begin a remark with `//`",
                    InputError::quote(text)
                ),
            ));
        }
    }
    Ok(())
}
