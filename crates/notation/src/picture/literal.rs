//! The syntax of lists and calls in Python, numpy, MATLAB, Mathematica and CGSuite.

use rules::InputError;

use super::{
    remark::{is_comment, is_heading},
    symbol::Fault,
};
use crate::text::{Passage, head, is_among};

/// The most entries of a list.
const MAX_ENTRIES: usize = 1 << 18;
const MAX_DEPTH: usize = 8;

/// The functions of numpy, PyTorch and CGSuite that make a board, beside the games' own names.
const FUNCTIONS: [&str; 5] = ["array", "tensor", "parsegrid", "empty", "zeros"];

pub enum Value<'a> {
    Word(&'a str),
    Quoted(&'a str),
    /// The opening bracket, and the entries of each part between semicolons or line ends.
    List(char, Vec<Vec<Self>>),
    Size(Vec<usize>),
}

/// The name of the function with whose call `text` begins, such as `np.array`.
pub fn function(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic() || "._-".contains(c));
    let name = &text[..text.len() - rest.len()];
    let last = name.rsplit('.').next()?;
    let is_known = rest.starts_with('(') && (is_among(last, &FUNCTIONS) || is_heading(last));
    (is_known && name.starts_with(char::is_alphabetic)).then_some(name)
}

/// Takes off the call, or the lists on one line, with which `passage` begins. Their comments and the
/// names of their functions go to `remarks`.
pub fn read<'a>(
    passage: &mut Passage<'a>,
    remarks: &mut Vec<Passage<'a>>,
) -> Result<Vec<Value<'a>>, Fault> {
    let mut parser = Parser { rest: *passage, remarks, entries: 0 };
    let mut values = Vec::new();
    while values.is_empty() || parser.rest.text.starts_with(['[', '(', '{']) {
        parser.skip(&[' ', '\t']);
        values.push(parser.value(0)?);
        parser.skip(&[' ', '\t', ',', ';']);
    }
    *passage = parser.rest;
    Ok(values)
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
            let start = head(text).split('\n').next().unwrap_or_default();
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
