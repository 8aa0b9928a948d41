//! Reading a board as people type and save it.
//!
//! The text holds one size or one picture. Lines of prose may stand above and below it. A line
//! that might be a mistyped row is never taken for prose: dropping a row would change the answer.

use super::{Grid, Square};
use crate::{Cell, InputError};

/// Marks a move's cells in a labelled picture. They are free.
pub(super) const MARK: char = '*';

const EXAMPLE: &str = "5x7, or rows such as '..#|...'";

/// A line of the text that is not blank.
struct Line<'a> {
    number: usize,
    text: &'a str,
}

pub(super) fn grid(text: &str) -> Result<Grid, InputError> {
    let text = text.replace("\r\n", "\n");
    let lines: Vec<Line> = (1..)
        .zip(text.split(['\n', '\r']))
        .map(|(number, text)| Line { number, text: text.trim_matches(is_spacing) })
        .filter(|line| !line.text.is_empty())
        .collect();
    let is_row = |line: &Line| !is_prose(line.text);
    let (Some(top), Some(bottom)) = (lines.iter().position(is_row), lines.iter().rposition(is_row))
    else {
        return rectangle(&lines);
    };
    let header = top.checked_sub(1).map(|above| lines[above].text);
    let grid = picture(&lines[top..=bottom], header.is_some_and(is_header))?;
    // What touches the picture, is as wide, and is not plainly something else, is a mistyped row.
    for line in [top.checked_sub(1), Some(bottom + 1)].into_iter().filter_map(|at| lines.get(at?)) {
        let squares = symbols(line.text).filter_map(square).count();
        let other = is_header(line.text)
            || is_comment(line.text)
            || is_ruler(line.text)
            || size(line.text).is_some();
        if symbols(line.text).count() == grid.cols
            && !other
            && (2 * squares >= grid.cols || !has_word(line.text))
        {
            row(line.text, false).map_err(|cause| fault(format!("line {}", line.number), cause))?;
        }
    }
    Ok(grid)
}

pub(super) fn size(text: &str) -> Option<Vec<usize>> {
    let text = Grid::TIMES.iter().fold(text.to_lowercase(), |text, sign| text.replace(sign, "x"));
    let number = |digits: &str| {
        let digits = digits.trim_matches(is_spacing);
        (!digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit()))
            .then(|| digits.parse().unwrap_or(usize::MAX))
    };
    text.split('x').map(number).collect::<Option<Vec<_>>>().filter(|sides| sides.len() > 1)
}

/// The empty board named by the one line that is a size.
fn rectangle(lines: &[Line]) -> Result<Grid, InputError> {
    let mut sizes = lines.iter().filter_map(|line| Some((line, size(line.text)?)));
    let Some((line, sides)) = sizes.next() else {
        let cause = lines.first().map_or("there is nothing here".into(), |line| {
            format!("{} is neither a size nor a picture of a board", InputError::quote(line.text))
        });
        return Err(InputError::new("board", cause, EXAMPLE));
    };
    if let Some((second, _)) = sizes.next() {
        return Err(fault(
            format!("line {}", second.number),
            "a second size; give each board of a sum apart".into(),
        ));
    }
    let cause = match sides[..] {
        [0, _] | [_, 0] => "a board needs at least one row and one column".into(),
        [rows, cols] if rows.saturating_mul(cols) <= Grid::MAX_CELLS => {
            return Ok(Grid::empty(rows, cols));
        }
        [_, _] => too_large(),
        _ => "a size is two numbers: rows, then columns".into(),
    };
    Err(InputError::new(format!("board {}", InputError::quote(line.text)), cause, "5x7"))
}

/// The board whose rows are on `lines`.
fn picture(lines: &[Line], labelled: bool) -> Result<Grid, InputError> {
    let mut grid = Grid { rows: 0, cols: 0, squares: Vec::new() };
    for line in lines {
        if is_prose(line.text) {
            if is_comment(line.text) || is_ruler(line.text) {
                continue;
            }
            let cause = format!(
                "{} stands between rows; give one board at a time",
                InputError::quote(line.text)
            );
            return Err(fault(format!("line {}", line.number), cause));
        }
        let mut rows: Vec<_> =
            line.text.split(is_bar).filter(|part| symbols(part).next().is_some()).collect();
        // On one line of several, bars between single cells rule a table and do not end rows.
        if lines.len() > 1 && rows.iter().all(|part| symbols(part).count() == 1) {
            rows = vec![line.text];
        }
        for text in rows {
            grid.rows += 1;
            let number = grid.rows;
            let place = || match lines {
                [_] => format!("row {number}"),
                _ => format!("row {number} (line {})", line.number),
            };
            let squares = unlabelled(text, number)
                .and_then(|text| row(text, labelled))
                .map_err(|cause| fault(place(), cause))?;
            if number == 1 {
                grid.cols = squares.len();
            } else if squares.len() != grid.cols {
                return Err(fault(
                    place(),
                    format!("it has {} cells, but row 1 has {}", squares.len(), grid.cols),
                ));
            }
            if grid.squares.len() + squares.len() > Grid::MAX_CELLS {
                return Err(fault(place(), too_large()));
            }
            grid.squares.extend(squares);
        }
    }
    if grid.squares.is_empty() {
        Err(InputError::new("board", "it has no cells", EXAMPLE))
    } else {
        Ok(grid)
    }
}

/// Row `number` without its label, if it has one.
fn unlabelled(text: &str, number: usize) -> Result<&str, String> {
    let text = text.trim_start_matches(|c| is_spacing(c) || is_bar(c));
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let label = &text[..text.len() - rest.len()];
    if label.parse() == Ok(number) {
        Ok(rest.trim_start_matches(':'))
    } else if !label.is_empty() && rest.starts_with(is_spacing) {
        Err(format!(
            "it is labelled {}, but rows count from 1 at the top",
            InputError::quote(label)
        ))
    } else {
        Ok(text)
    }
}

fn row(text: &str, labelled: bool) -> Result<Vec<Square>, String> {
    let read = |(col, symbol)| match square(symbol) {
        Some(square) => Ok(square),
        None if labelled && symbol == MARK => Ok(Square::Free),
        None => Err(format!(
            "{} in column {} is not a cell; write `.` for free and `#` for filled",
            InputError::quote(&symbol.to_string()),
            Cell::column_name(col)
        )),
    };
    symbols(text).enumerate().map(read).collect()
}

fn square(symbol: char) -> Option<Square> {
    match symbol.to_ascii_uppercase() {
        '.' | '·' => Some(Square::Free),
        '#' => Some(Square::Filled),
        'O' => Some(Square::O),
        'X' => Some(Square::X),
        'K' => Some(Square::Piece),
        _ => None,
    }
}

/// The characters of a line that should each be a cell. Word processors turn three dots into one
/// character, which counts as three.
fn symbols(text: &str) -> impl Iterator<Item = char> {
    let undo_ellipsis =
        |c| if c == '…' { std::iter::repeat_n('.', 3) } else { std::iter::repeat_n(c, 1) };
    text.chars().filter(|&c| !is_spacing(c) && !is_bar(c)).flat_map(undo_ellipsis)
}

/// Whether a line is a title, a comment, a size, a ruler or the columns' letters.
fn is_prose(text: &str) -> bool {
    let squares = symbols(text).filter(|&c| square(c).is_some() || c == MARK).count();
    let rows_in_one_line = text.contains('|') && is_mostly_squares(text);
    let numbers = text.chars().all(|c| c.is_ascii_digit() || "xX*.-".contains(c))
        && text.ends_with(char::is_numeric);
    is_comment(text)
        || size(text).is_some()
        || !rows_in_one_line && (squares == 0 || numbers || has_word(text) || is_header(text))
}

fn is_comment(text: &str) -> bool {
    let remark = |rest: &str| size(rest).is_some() || has_word(rest) && !is_mostly_squares(rest);
    text.starts_with("//") || text.strip_prefix("# ").is_some_and(remark)
}

fn is_mostly_squares(text: &str) -> bool {
    2 * symbols(text).filter_map(square).count() > symbols(text).count()
}

/// Whether a line is the frame of a table, such as `+---+` or `|---|---|`.
fn is_ruler(text: &str) -> bool {
    (text.contains("---") && text.contains(['+', '|']) || text.starts_with("=="))
        && symbols(text).all(|c| "+-=:".contains(c))
}

/// Whether a line has two letters running, of which one is no square.
fn has_word(text: &str) -> bool {
    let is_word =
        |word: &str| word.chars().count() > 1 && word.chars().any(|c| square(c).is_none());
    text.split(|c: char| !c.is_alphabetic()).any(is_word)
}

fn is_header(text: &str) -> bool {
    let mut letters = symbols(text).map(|c| c.to_ascii_lowercase()).peekable();
    let mut names = (0..).flat_map(|col| Cell::column_name(col).into_bytes()).map(char::from);
    letters.peek().is_some() && letters.all(|letter| names.next() == Some(letter))
}

/// What may stand between cells: blanks, a spreadsheet's separators and quotes, invisible marks.
fn is_spacing(c: char) -> bool {
    c.is_whitespace() || ",;\"'“”‘’\u{feff}\u{200b}\u{1a}".contains(c)
}

fn is_bar(c: char) -> bool {
    c == '|' || c == '/'
}

fn too_large() -> String {
    format!("a board may have at most {} cells", Grid::MAX_CELLS)
}

fn fault(place: String, cause: String) -> InputError {
    InputError::new(format!("board, {place}"), cause, EXAMPLE)
}
