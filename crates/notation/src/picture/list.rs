//! Boards as programs write them: `[[0, 0, 1], [0, 0, 0]]`, `['..#', '...']`,
//! `array([[0., 1.]], dtype=float32)`, `[0 0 1; 0 0 0]` and `Domineering("..#|...")`.

use rules::InputError;

use super::{
    remark::{is_comment, is_heading},
    symbol::{Fault, matrix_digit, starts_with_word},
};
use crate::{
    size::read_size,
    text::{Passage, is_among, is_number, words},
};

/// The most entries of a list.
const MAX_ENTRIES: usize = 1 << 18;
const MAX_DEPTH: usize = 8;

/// The functions of numpy, PyTorch and CGSuite that make a board, beside the games' own names.
const FUNCTIONS: [&str; 5] = ["array", "tensor", "parsegrid", "empty", "zeros"];

/// What a list or a call holds.
pub enum Listed<'a> {
    Size(Vec<usize>),
    /// One string, such as `..#|...`.
    Picture(&'a str),
    Rows(Vec<String>),
    /// The cells of a list that is a row if others follow it. Alone, `['.', '#']` may be a column,
    /// `[1, 1]` a size, and a list of nine a square.
    Flat(String),
}

enum Value<'a> {
    Word(&'a str),
    Quoted(&'a str),
    /// The opening bracket, and the entries of each part between semicolons or line ends.
    List(char, Vec<Vec<Self>>),
    Size(Vec<usize>),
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

/// The name of the function with whose call `text` begins, such as `np.array`.
fn function(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic() || "._-".contains(c));
    let name = &text[..text.len() - rest.len()];
    let last = name.rsplit('.').next()?;
    let is_known = rest.starts_with('(') && (is_among(last, &FUNCTIONS) || is_heading(last));
    (is_known && name.starts_with(char::is_alphabetic)).then_some(name)
}

/// Takes off the lists or the call with which `passage` begins, and the rest of their last line.
pub fn read<'a>(
    passage: &mut Passage<'a>,
    remarks: &mut Vec<Passage<'a>>,
) -> Result<Listed<'a>, Fault> {
    let line = passage.line;
    let mut parser = Parser { rest: *passage, remarks, entries: 0 };
    let mut values = Vec::new();
    while values.is_empty() || parser.rest.text.starts_with(['[', '(', '{']) {
        parser.skip(&[' ', '\t']);
        values.push(parser.value(0)?);
        parser.skip(&[' ', '\t', ',', ';']);
    }
    *passage = parser.rest;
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
            Listed::Rows(if are_cells { vec![cells()] } else { rows })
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
        if let [part] = &parts[..]
            && let [first, _, ..] = &part[..]
            && (matches!(first, Value::Quoted(_))
                || part.len() == 2
                || part.len().isqrt().pow(2) == part.len())
        {
            return row_of(part).map(Listed::Flat);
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

struct Parser<'a, 'r> {
    rest: Passage<'a>,
    remarks: &'r mut Vec<Passage<'a>>,
    entries: usize,
}

impl<'a> Parser<'a, '_> {
    fn value(&mut self, depth: usize) -> Result<Value<'a>, Fault> {
        self.entries += 1;
        if depth > MAX_DEPTH || self.entries > MAX_ENTRIES {
            return Err(self.fault(format!(
                "a list may have at most {MAX_ENTRIES} entries, nested {MAX_DEPTH} deep"
            )));
        }
        let text = self.rest.text;
        if let Some(name) = function(text) {
            self.take(name.len());
            self.remarks.push(self.rest.part(&text[..=name.len()]));
            return self.call(name, depth);
        }
        match text.chars().next() {
            Some(bracket @ ('[' | '(' | '{')) => Ok(Value::List(bracket, self.parts(depth)?)),
            Some(quote @ ('"' | '\'')) => {
                let length =
                    text[1..].find(quote).ok_or_else(|| self.fault("a quote is not closed"))?;
                Ok(Value::Quoted(&self.take(length + 2)[1..=length]))
            }
            _ => match text.find(|c: char| c.is_whitespace() || ",;[](){}".contains(c)) {
                Some(0) | None => Err(self.fault("the brackets do not match")),
                Some(length) => Ok(Value::Word(self.take(length))),
            },
        }
    }

    /// The board among the arguments of the function `name`.
    fn call(&mut self, name: &str, depth: usize) -> Result<Value<'a>, Fault> {
        let mut arguments: Vec<Value> = self.parts(depth)?.into_iter().flatten().collect();
        let is_keyword = |value: &Value| matches!(value, Value::Word(word) if word.contains('='));
        arguments.truncate(arguments.iter().position(is_keyword).unwrap_or(usize::MAX));
        // CGSuite's second argument lists the symbols.
        arguments.pop_if(|last| name.ends_with("ParseGrid") && matches!(last, Value::Quoted(".#")));
        if name.ends_with("zeros")
            && let Some(Value::List(_, parts)) =
                arguments.pop_if(|it| matches!(it, Value::List(..)))
        {
            arguments.extend(parts.into_iter().flatten());
        }
        let side =
            |value: &Value| if let Value::Word(word) = value { word.parse().ok() } else { None };
        match arguments.iter().map(side).collect::<Option<Vec<usize>>>() {
            Some(sides) if sides.len() > 1 => Ok(Value::Size(sides)),
            None if arguments.len() == 1 => Ok(arguments.remove(0)),
            _ => Err(self.fault(format!("{} takes one board", InputError::quote(name)))),
        }
    }

    /// The entries from an opening bracket to its closing one.
    fn parts(&mut self, depth: usize) -> Result<Vec<Vec<Value<'a>>>, Fault> {
        let closing = match self.take(1) {
            "[" => ']',
            "(" => ')',
            _ => '}',
        };
        let (mut parts, mut after_comma) = (vec![Vec::new()], true);
        loop {
            self.skip(&[' ', '\t']);
            let text = self.rest.text;
            let start = text.get(..80).unwrap_or(text).split('\n').next().unwrap_or_default();
            if text.starts_with(closing) {
                self.take(1);
                parts.retain(|part| !part.is_empty());
                return Ok(parts);
            } else if text.starts_with(',') {
                if std::mem::replace(&mut after_comma, true) {
                    return Err(self.fault("an entry is missing before a comma"));
                }
                self.take(1);
            } else if text.starts_with([';', '\n']) {
                self.take(1);
                parts.push(Vec::new());
            } else if start.starts_with(['#', '/']) && is_comment(start) {
                let comment = self.take(text.find('\n').unwrap_or(text.len()));
                self.remarks.push(self.rest.part(comment));
            } else {
                let value = self.value(depth + 1)?;
                parts.last_mut().expect("there is a part").push(value);
                after_comma = false;
            }
        }
    }

    fn skip(&mut self, these: &[char]) {
        self.rest.text = self.rest.text.trim_start_matches(these);
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, text) = self.rest.text.split_at(length);
        self.rest = Passage { text, line: self.rest.line + taken.matches('\n').count() };
        taken
    }

    fn fault(&self, cause: impl Into<String>) -> Fault {
        Fault::in_line(self.rest.line, cause)
    }
}
