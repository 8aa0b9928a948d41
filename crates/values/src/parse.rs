//! Reading CGSuite's notation.
//!
//! ```text
//! sum    = term {("+" | "-") term | switch}
//! term   = switch | "-" term | "(" sum ")" | "{" bars "}" | name
//! switch = "+-" term | "+-{" list "}"
//! bars   = list | bars "|"... bars          the longest run of bars splits first
//! name   = [number] [ups] [nimber] [("Tiny" | "Miny") "(" sum ")"]
//! ```

use std::fmt;

use crate::uptimal::Ups;
use crate::{Dyadic, Error, MAX_HEIGHT, Value, Values};

/// Why a text is not a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ParseError {
    /// The text breaks the notation.
    Syntax {
        /// The character at fault, counted from 1.
        column: usize,
        /// What should stand there.
        expected: &'static str,
    },
    /// The value is past a limit.
    Limit(Error),
}

impl From<Error> for ParseError {
    fn from(error: Error) -> Self {
        Self::Limit(error)
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax { column, expected } => {
                write!(f, "column {column}: expected {expected}; a value looks like {{3/2|^*}}")
            }
            Self::Limit(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for ParseError {}

impl Values {
    /// The value that `text` names. It reads all that [`notation`](Self::notation) writes, and also
    /// spaces, sums, forms that are not canonical, and nesting by bars, as in `{2||0|-4}`.
    pub fn parse(&mut self, text: &str) -> Result<Value, ParseError> {
        let mut parser =
            Parser { values: self, text, rest: text.trim_start_matches('\u{feff}'), depth: 0 };
        let value = parser.sum()?;
        if parser.rest.trim().is_empty() { Ok(value) } else { Err(parser.expected("the end")) }
    }
}

struct Parser<'a> {
    values: &'a mut Values,
    text: &'a str,
    rest: &'a str,
    depth: usize,
}

impl Parser<'_> {
    fn expected(&self, expected: &'static str) -> ParseError {
        let read = &self.text[..self.text.len() - self.rest.trim_start().len()];
        ParseError::Syntax { column: read.chars().count() + 1, expected }
    }

    fn sees(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.starts_with(token)
    }

    fn eat(&mut self, token: &str) -> bool {
        let seen = self.sees(token);
        if seen {
            self.rest = &self.rest[token.len()..];
        }
        seen
    }

    /// Reads as many copies of `token` as there are.
    fn run(&mut self, token: &str) -> usize {
        std::iter::from_fn(|| self.eat(token).then_some(())).count()
    }

    fn close(&mut self, bracket: &'static str) -> Result<(), ParseError> {
        if self.eat(bracket) { Ok(()) } else { Err(self.expected(bracket)) }
    }

    fn digits(&mut self) -> Result<Option<i64>, Error> {
        self.rest = self.rest.trim_start();
        let length = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        let (digits, rest) = self.rest.split_at(length);
        self.rest = rest;
        (length > 0).then(|| digits.parse().map_err(|_| Error::Overflow)).transpose()
    }

    /// The count of ups or the size of a nimber.
    fn count(&mut self) -> Result<Option<usize>, Error> {
        let fit =
            |count| usize::try_from(count).ok().filter(|&n| n <= MAX_HEIGHT).ok_or(Error::TooHigh);
        self.digits()?.map(fit).transpose()
    }

    fn sum(&mut self) -> Result<Value, ParseError> {
        let mut total = self.term()?;
        loop {
            let term = if self.sees("+-") || self.sees("±") || self.eat("+") {
                self.term()?
            } else if self.eat("-") {
                let term = self.term()?;
                self.values.negative(term)?
            } else {
                return Ok(total);
            };
            total = self.values.sum(total, term)?;
        }
    }

    fn term(&mut self) -> Result<Value, ParseError> {
        self.values.allowance.step()?;
        // The deepest notation, `+-(` within `+-(`, spends two terms on a move.
        if self.depth > 2 * MAX_HEIGHT {
            return Err(Error::TooHigh.into());
        }
        self.depth += 1;
        let value = if self.eat("+-") || self.eat("±") {
            self.switch()?
        } else if self.eat("(") {
            self.parenthesis()?
        } else if self.eat("{") {
            let (lists, bars) = self.braces()?;
            if bars.is_empty() {
                return Err(self.expected("a bar before the last brace"));
            }
            self.split(&lists, &bars, 0)?[0]
        } else {
            self.signed()?
        };
        self.depth -= 1;
        Ok(value)
    }

    fn parenthesis(&mut self) -> Result<Value, ParseError> {
        let value = self.sum()?;
        self.close(")")?;
        Ok(value)
    }

    fn switch(&mut self) -> Result<Value, ParseError> {
        let left = if self.eat("{") {
            let (lists, bars) = self.braces()?;
            self.split(&lists, &bars, 0)?
        } else {
            vec![self.term()?]
        };
        let right: Result<Vec<_>, _> = left.iter().map(|&g| self.values.negative(g)).collect();
        Ok(self.values.game(&left, &right?)?)
    }

    /// Reads up to the closing brace: the lists, and the lengths of the runs of bars between them.
    fn braces(&mut self) -> Result<(Vec<Vec<Value>>, Vec<usize>), ParseError> {
        let (mut lists, mut bars) = (Vec::new(), Vec::new());
        loop {
            let mut list = Vec::new();
            while if list.is_empty() { !self.sees("|") && !self.sees("}") } else { self.eat(",") } {
                list.push(self.sum()?);
            }
            lists.push(list);
            match self.run("|") {
                0 => return self.close("}").map(|()| (lists, bars)),
                run => bars.push(run),
            }
        }
    }

    /// The only list, or else the one game that the lists form.
    fn split(
        &mut self,
        lists: &[Vec<Value>],
        bars: &[usize],
        depth: usize,
    ) -> Result<Vec<Value>, ParseError> {
        let Some((at, longest)) = bars.iter().enumerate().max_by_key(|&(_, run)| run) else {
            return Ok(lists[0].clone());
        };
        if bars[..at].contains(longest) {
            return Err(self.expected("one run of bars longer than the rest in the braces before"));
        }
        if depth > MAX_HEIGHT {
            return Err(Error::TooHigh.into());
        }
        let left = self.split(&lists[..=at], &bars[..at], depth + 1)?;
        let right = self.split(&lists[at + 1..], &bars[at + 1..], depth + 1)?;
        Ok(vec![self.values.game(&left, &right)?])
    }

    /// A name or a negated term. A minus before digits belongs to the number alone: `-1^` is `^ - 1`.
    fn signed(&mut self) -> Result<Value, ParseError> {
        let negative = self.eat("-");
        match self.number()? {
            Some(number) => self.name(Some(if negative { -number } else { number })),
            None if negative => self.term().and_then(|term| Ok(self.values.negative(term)?)),
            None => self.name(None),
        }
    }

    fn number(&mut self) -> Result<Option<Dyadic>, ParseError> {
        let Some(numerator) = self.digits()? else { return Ok(None) };
        if !self.eat("/") {
            return Ok(Some(Dyadic::new(numerator, 0)?));
        }
        let start = self.rest;
        match self.digits()? {
            Some(denominator) if denominator.count_ones() == 1 => {
                Ok(Some(Dyadic::new(numerator, denominator.trailing_zeros())?))
            }
            _ => {
                self.rest = start;
                Err(self.expected("a power of two"))
            }
        }
    }

    fn name(&mut self, number: Option<Dyadic>) -> Result<Value, ParseError> {
        let mut parts = Vec::new();
        if let Some(number) = number {
            parts.push(self.values.number(number)?);
        }
        if let Some(ups) = self.ups()? {
            parts.push(self.values.ups(ups)?);
        }
        if self.eat("*") {
            let size = self.count()?.unwrap_or(1);
            parts.push(self.values.nimber(size)?);
        }
        let miny = self.eat("Miny(");
        if miny || self.eat("Tiny(") {
            let threat = self.parenthesis()?;
            let threat = self.values.negative(threat)?;
            let reply = self.values.game(&[Value::ZERO], &[threat])?;
            let tiny = self.values.game(&[Value::ZERO], &[reply])?;
            parts.push(if miny { self.values.negative(tiny)? } else { tiny });
        }
        if parts.is_empty() {
            return Err(self.expected("a value"));
        }
        Ok(parts.into_iter().try_fold(Value::ZERO, |total, part| self.values.sum(total, part))?)
    }

    fn ups(&mut self) -> Result<Option<Ups>, ParseError> {
        let (arrow, sign) = if self.sees("v") { ("v", -1) } else { ("^", 1) };
        let signed = |count: usize| sign * count.min(MAX_HEIGHT + 1) as i32;
        let arrows = self.run(arrow);
        if arrows != 1 {
            return Ok((arrows > 0).then(|| Ups::Times(signed(arrows))));
        }
        let (kind, bracket): (fn(i32) -> Ups, _) = if self.eat("<") {
            (Ups::Power, ">")
        } else if self.eat("[") {
            (Ups::PowersTo, "]")
        } else {
            return Ok(Some(Ups::Times(signed(self.count()?.unwrap_or(1)))));
        };
        let order = self
            .count()?
            .filter(|&order| order > 0)
            .ok_or_else(|| self.expected("an order from 1"))?;
        self.close(bracket)?;
        Ok(Some(kind(signed(order))))
    }
}
