//! Boards as programs write them: `[[0, 0, 1], [0, 0, 0]]`, `['..#', '...']`,
//! `array([[0., 1.]], dtype=float32)`, `[0 0 1; 0 0 0]` and `Domineering("..#|...")`.

use rules::InputError;

use super::{
    literal::{self, Value, function},
    remark::is_comment,
    symbol::{Fault, matrix_digit, starts_with_word},
};
use crate::{
    size::read_size,
    text::{Passage, is_among, is_number, words},
};

/// What a list or a call holds.
pub enum Listed<'a> {
    Size(Vec<usize>),
    /// One string, such as `..#|...`.
    Picture(&'a str),
    Rows(Vec<String>),
    /// The cells of one row. More may follow.
    Row(String),
    /// The cells of a list that is a row if others follow it. Alone, `['.', '#']` may be a column,
    /// `[1, 1]` a size, and a list of nine a square.
    Flat(String),
}

/// Whether a line begins with a list or a call. `[Puzzle 3]` and `Cram (hard)` do not.
pub fn starts(line: &str) -> bool {
    let line = line.trim_start();
    let inside =
        line[function(line).map_or(0, str::len)..].trim_start_matches(['[', '(', '{', ' ']);
    let is_entry =
        |word| is_among(word, &["true", "false", "none", "null"]) || !starts_with_word(word);
    let is_sentence = !inside.starts_with(['"', '\'', '#', '/'])
        && !inside.split([']', ')', '}']).take(1).flat_map(words).all(is_entry);
    function(line).is_some() || line.starts_with(['[', '(', '{']) && !is_sentence
}

/// Takes off the lists or the call with which `passage` begins, and the rest of their last line.
pub fn read<'a>(
    passage: &mut Passage<'a>,
    remarks: &mut Vec<Passage<'a>>,
) -> Result<Listed<'a>, Fault> {
    let line = passage.line;
    let values = literal::read(passage, remarks)?;
    let end = passage.next_line().map_or("", |end| end.text.trim());
    let is_remark = is_comment(end) || starts_with_word(end) && !end.contains(['[', '(']);
    if !(end.is_empty() || is_remark || end.trim_end_matches(';') == ".CanonicalForm") {
        let cause = format!("{} follows the board; give one at a time", InputError::quote(end));
        return Err(Fault::in_line(passage.line - 1, cause));
    }
    remarks.push(Passage { text: end, line: passage.line - 1 });
    let listed = match <[Value; 1]>::try_from(values) {
        Ok([value]) => board(value),
        // Each cell has brackets of its own in `[ ][X][ ]`.
        Err(values) => values.iter().map(row).collect::<Result<Vec<_>, _>>().map(|rows| {
            let are_cells = rows.iter().all(|row| row.len() <= 1);
            let cells = || rows.iter().map(|cell| format!("{cell:.<1}")).collect();
            if are_cells { Listed::Row(cells()) } else { Listed::Rows(rows) }
        }),
    };
    listed.map_err(|cause| Fault::in_line(line, cause))
}

fn board(value: Value<'_>) -> Result<Listed<'_>, String> {
    let (bracket, parts) = match value {
        Value::Size(sides) => return Ok(Listed::Size(sides)),
        Value::Word(text) | Value::Quoted(text) => {
            return Ok(read_size(text).map_or(Listed::Picture(text), Listed::Size));
        }
        Value::List(bracket, parts) => (bracket, parts),
    };
    let entries = || parts.iter().flatten();
    let is_pair = |entry: &Value| match entry {
        Value::List('(', parts) => {
            matches!(parts[..], [ref pair] if matches!(pair[..], [Value::Word(_), _]))
        }
        _ => false,
    };
    let rows = if bracket != '(' && entries().any(is_pair) {
        return Err("this could be a matrix or a list of coordinates; draw the cells".into());
    } else if entries().all(|entry| cell(entry).is_some()) {
        if let [part] = &parts[..] {
            let is_doubtful = match part[..] {
                [Value::Quoted(_), _, ..] | [_, _] => true,
                _ => part.len() > 1 && part.len().isqrt().pow(2) == part.len(),
            };
            return row_of(part).map(if is_doubtful { Listed::Flat } else { Listed::Row });
        }
        parts.iter().map(|part| row_of(part)).collect()
    } else {
        entries().map(row).collect::<Result<_, _>>()
    };
    rows.map(Listed::Rows)
}

fn row(value: &Value) -> Result<String, String> {
    match value {
        Value::Word(text) if is_number(text) => Err(no_cell(text)),
        Value::Word(text) | Value::Quoted(text) => Ok((*text).into()),
        Value::List(_, parts) => match parts.first().map(Vec::as_slice) {
            Some([text @ Value::Quoted(_)]) if cell(text).is_none() && parts.len() == 1 => {
                row(text)
            }
            _ => parts.iter().map(|part| row_of(part)).collect(),
        },
        Value::Size(_) => Err("a size cannot be a row".into()),
    }
}

fn row_of(entries: &[Value]) -> Result<String, String> {
    let symbol = |entry: &Value| match entry {
        Value::Word(text) | Value::Quoted(text) => cell(entry).ok_or_else(|| no_cell(text)),
        _ => Err("the lists are nested too deeply for rows of cells".into()),
    };
    entries.iter().map(symbol).collect()
}

/// The symbol of an entry that is one cell.
fn cell(entry: &Value) -> Option<char> {
    match entry {
        Value::Word("None" | "null") => Some('.'),
        Value::Quoted(text) if matches!(*text, "" | " ") => Some('.'),
        Value::Word(text) | Value::Quoted(text) => text.parse().ok().or_else(|| matrix_digit(text)),
        _ => None,
    }
}

fn no_cell(text: &str) -> String {
    format!("{} is not a cell; in a matrix 0 is free and 1 is filled", InputError::quote(text))
}
