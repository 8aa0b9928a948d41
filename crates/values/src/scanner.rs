//! The words and signs of an expression. Blanks may stand between any two.

use crate::{Dyadic, Error, ParseError};

/// The signs of the books, and what is typed for each.
const PRINTED: [(char, &str); 6] =
    [('±', "+-"), ('−', "-"), ('∗', "*"), ('↑', "^"), ('↓', "v"), ('∣', "|")];

/// A place in a text.
#[derive(Clone, Copy)]
pub(crate) struct Scanner<'a> {
    text: &'a str,
    /// What is left, which starts with no blank.
    rest: &'a str,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, rest: text.trim_start_matches('\u{feff}').trim_start() }
    }

    /// The bytes read so far.
    pub(crate) fn at(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    pub(crate) fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    pub(crate) fn follows_blank(&self) -> bool {
        self.text[..self.at()].ends_with(char::is_whitespace)
    }

    pub(crate) fn expected(&self, expected: &'static str) -> ParseError {
        ParseError::at(self.text, self.at(), expected)
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest.trim_start();
        taken
    }

    pub(crate) fn sees(mut self, sign: &str) -> bool {
        self.eat(sign)
    }

    pub(crate) fn sees_digit(&self) -> bool {
        self.rest.starts_with(|next: char| next.is_ascii_digit())
    }

    pub(crate) fn eat(&mut self, sign: &str) -> bool {
        let printed = || {
            let next = self.rest.chars().next().filter(|next| !next.is_ascii())?;
            PRINTED.contains(&(next, sign)).then(|| next.len_utf8())
        };
        let length = self.rest.starts_with(sign).then_some(sign.len()).or_else(printed);
        length.map(|length| self.take(length)).is_some()
    }

    pub(crate) fn expect(&mut self, sign: &'static str) -> Result<(), ParseError> {
        if self.eat(sign) { Ok(()) } else { Err(self.expected(sign)) }
    }

    /// Reads as many copies of `sign` as there are, where `double` stands for two.
    pub(crate) fn run(&mut self, sign: &str, double: &str) -> usize {
        let next = || if self.eat(double) { Some(2) } else { self.eat(sign).then_some(1) };
        std::iter::from_fn(next).sum()
    }

    pub(crate) fn digits(&mut self) -> Result<Option<i64>, Error> {
        let digits = self.take(self.rest.bytes().take_while(u8::is_ascii_digit).count());
        (!digits.is_empty()).then(|| digits.parse().or(Err(Error::Overflow))).transpose()
    }

    /// Reads a whole number or a fraction, with no sign.
    pub(crate) fn number(&mut self) -> Result<Option<Dyadic>, ParseError> {
        let Some(numerator) = self.digits()? else { return Ok(None) };
        let (is_fraction, start) = (self.eat("/"), *self);
        let denominator = if is_fraction { self.digits()? } else { Some(1) };
        match denominator.filter(|denominator| denominator.count_ones() == 1) {
            Some(denominator) => Ok(Some(Dyadic::new(numerator, denominator.trailing_zeros())?)),
            None => Err(start.expected("a power of two")),
        }
    }

    /// Reads letters, and any of `joints` between two of them. There may be none.
    pub(crate) fn word(&mut self, joints: &[u8]) -> &'a str {
        let bytes = self.rest.as_bytes();
        let is_letter = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphabetic);
        let joins = |at: usize| at > 0 && joints.contains(&bytes[at]) && is_letter(at + 1);
        self.take((0..bytes.len()).take_while(|&at| is_letter(at) || joins(at)).count())
    }

    /// Reads up to the parenthesis that closes one already read. None within quotes counts.
    pub(crate) fn until_closed(&mut self) -> Result<&'a str, ParseError> {
        let (mut open, mut quote) = (1, None);
        let end = self.rest.find(|next| {
            match (next, quote) {
                ('"' | '\'', None) => quote = Some(next),
                (_, Some(_)) => quote = quote.filter(|&quote| quote != next),
                ('(', None) => open += 1,
                (')', None) => open -= 1,
                _ => {}
            }
            open == 0
        });
        let within = self.take(end.unwrap_or(self.rest.len()));
        self.expect(if quote.is_some() { "a closing quote" } else { ")" })?;
        Ok(within.trim_end())
    }
}
