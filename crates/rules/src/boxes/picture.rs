//! Drawing a position of dots and boxes, and reading one.
//!
//! ```text
//!   a   b   c
//! 1 +---+   +        or, on one line,   +-+ +/|A|/+-+-+
//!   | A |
//! 2 +---+---+
//! ```

use super::{Line, Position};
use crate::{Cell, Grid, InputError, Player};

const DOTS: [char; 5] = ['+', 'o', 'O', '•', '●'];
const ACROSS: [char; 5] = ['-', '_', '–', '—', '─'];
const DOWN: [char; 2] = ['|', '│'];
/// Marks a move. The line is not drawn yet.
const MARK: char = '*';

const EXAMPLE: &str = "3x3, or a picture such as '+-+ +/|A|/+-+-+'";

/// The rows of the picture, with `width` characters between two dots.
fn rows(position: &Position, width: usize, marked: Option<Line>) -> Vec<String> {
    let stroke = |line: Line, drawn: char| match line {
        _ if position.drawn.contains(&line) => drawn,
        _ if marked == Some(line) => MARK,
        _ => ' ',
    };
    let across =
        |from| format!("+{}", stroke(Line { from, down: false }, '-').to_string().repeat(width));
    let down = |from| {
        let owner = match position.owners.get(&from) {
            Some(Player::First) => 'A',
            Some(_) => 'B',
            None if position.is_closed(from) => '#',
            None => ' ',
        };
        format!("{}{owner:^width$}", stroke(Line { from, down: true }, '|'))
    };
    let row = |index: usize| {
        let dots = (0..=position.cols).map(|col| Cell::new(index / 2, col));
        dots.map(|dot| if index.is_multiple_of(2) { across(dot) } else { down(dot) }).collect()
    };
    (0..=2 * position.rows).map(row).collect()
}

/// The position on one line: its size if no line is drawn.
pub(super) fn compact(position: &Position) -> String {
    if position.drawn.is_empty() {
        return format!("{}x{}", position.rows, position.cols);
    }
    rows(position, 1, None).iter().map(|row| row.trim_end()).collect::<Vec<_>>().join("/")
}

/// The position with the names of its dots, and the `marked` line starred.
pub(super) fn labelled(position: &Position, marked: Option<Line>) -> String {
    let margin = (position.rows + 1).to_string().len();
    let line = |label: String, text: &str| format!("{label:>margin$} {text}").trim_end().to_owned();
    let letters: String = (0..=position.cols).map(|col| Cell::column_name(col) + "   ").collect();
    let mut lines = vec![line(String::new(), &letters)];
    for (index, row) in rows(position, 3, marked).iter().enumerate() {
        lines.push(line(
            if index % 2 == 0 { (index / 2 + 1).to_string() } else { String::new() },
            row,
        ));
    }
    lines.join("\n") + "\n"
}

/// Reads a size or a picture. Text above the first row of dots and below the last is passed over.
pub(super) fn read(text: &str) -> Result<Position, InputError> {
    let text = text.replace('\u{feff}', "").replace("\r\n", "\n");
    let lines: Vec<&str> = text.split(['\n', '\r', '/']).collect();
    let dotted: Vec<usize> = (0..lines.len()).filter(|&at| is_dotted(lines[at])).collect();
    let (Some(&top), Some(&bottom)) = (dotted.first(), dotted.last()) else {
        return sized(&text);
    };
    let columns = dot_columns(lines[top]);
    let mut position = empty(dotted.len() - 1, columns.len() - 1)?;
    let mut row = 0;
    for (at, line) in lines.iter().enumerate() {
        let fault = |cause| InputError::new(format!("board, line {}", at + 1), cause, EXAMPLE);
        if is_dotted(line) {
            row += usize::from(at > top);
            read_across(&mut position, row, line, &columns).map_err(fault)?;
        } else if (top..bottom).contains(&at) {
            read_down(&mut position, row, line, &columns).map_err(fault)?;
        } else if line.trim_start().starts_with(DOWN) {
            return Err(fault("this is outside the rows of dots".into()));
        }
    }
    match position.owners.keys().find(|&&square| !position.is_closed(square)) {
        Some(square) => Err(InputError::new(
            format!("board, box {square}"),
            "it has an owner, but not four sides",
            EXAMPLE,
        )),
        None => Ok(position),
    }
}

fn sized(text: &str) -> Result<Position, InputError> {
    let sizes: Vec<_> = text.lines().filter_map(Grid::parse_size).collect();
    match sizes.concat()[..] {
        [rows, cols] => empty(rows, cols),
        _ => {
            let cause = "give one size, counted in boxes, or a picture with `+` for each dot";
            Err(InputError::new(format!("board {}", InputError::quote(text)), cause, EXAMPLE))
        }
    }
}

fn empty(rows: usize, cols: usize) -> Result<Position, InputError> {
    if [rows, cols].iter().all(|side| (1..=Position::MAX_SIDE).contains(side)) {
        Ok(Position::empty(rows, cols))
    } else {
        let cause = format!("each side must have from 1 to {} boxes", Position::MAX_SIDE);
        Err(InputError::new("board", cause, EXAMPLE))
    }
}

/// Whether a line starts, after any label, with a dot that is not the first letter of a word.
fn is_dotted(line: &str) -> bool {
    let line = line.trim_start_matches(|c: char| c.is_whitespace() || c.is_ascii_digit());
    line.strip_prefix(DOTS).is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
}

fn dot_columns(line: &str) -> Vec<usize> {
    line.chars().enumerate().filter(|(_, c)| DOTS.contains(c)).map(|(at, _)| at).collect()
}

/// Reads a row of dots.
fn read_across(
    position: &mut Position,
    row: usize,
    line: &str,
    columns: &[usize],
) -> Result<(), String> {
    if dot_columns(line) != columns {
        return Err("its dots are not under those of the first row".into());
    }
    for (at, symbol) in line.chars().enumerate().skip(columns[0]) {
        let from = Cell::new(row, columns.partition_point(|&dot| dot <= at) - 1);
        if ACROSS.contains(&symbol) && from.col < position.cols {
            position.drawn.insert(Line { from, down: false });
        } else if !(symbol.is_whitespace() || symbol == MARK || DOTS.contains(&symbol)) {
            return Err(misplaced(symbol, "draw a line across with `-`, between two dots"));
        }
    }
    Ok(())
}

/// Reads what stands between two rows of dots.
fn read_down(
    position: &mut Position,
    row: usize,
    line: &str,
    columns: &[usize],
) -> Result<(), String> {
    for (at, symbol) in line.chars().enumerate().filter(|&(_, c)| !c.is_whitespace() && c != MARK) {
        match (columns.binary_search(&at), symbol.to_ascii_uppercase()) {
            (Ok(col), _) if DOWN.contains(&symbol) => {
                position.drawn.insert(Line { from: Cell::new(row, col), down: true });
            }
            (Err(next), owner @ ('A' | 'B')) if (1..columns.len()).contains(&next) => {
                let owner = if owner == 'A' { Player::First } else { Player::Second };
                position.owners.insert(Cell::new(row, next - 1), owner);
            }
            (Err(_), '#') => {}
            _ => {
                let help = "draw `|` under a dot, and `A` (the mover's) or `B` inside a box";
                return Err(misplaced(symbol, help));
            }
        }
    }
    Ok(())
}

fn misplaced(symbol: char, help: &str) -> String {
    format!("{} is out of place; {help}", InputError::quote(&symbol.to_string()))
}
