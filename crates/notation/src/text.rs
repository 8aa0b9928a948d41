//! Text as it is pasted and saved, brought to one alphabet and one line ending.

use std::borrow::Cow;

/// Some whole lines of a cleaned text.
#[derive(Clone, Copy)]
pub struct Passage<'a> {
    pub text: &'a str,
    /// The number of its first line.
    pub line: usize,
}

impl<'a> Passage<'a> {
    pub const fn whole(text: &'a str) -> Self {
        Self { text, line: 1 }
    }

    /// Takes off the first line.
    pub fn next_line(&mut self) -> Option<Self> {
        let (text, rest) = self.text.split_once('\n').unwrap_or((self.text, ""));
        let first = (!self.text.is_empty()).then_some(Self { text, line: self.line });
        *self = Self { text: rest, line: self.line + 1 };
        first
    }

    /// Its lines, each as a passage.
    pub fn lines(mut self) -> impl Iterator<Item = Self> + Clone {
        std::iter::from_fn(move || self.next_line())
    }

    /// What stands before the first line that is `wanted`, and what stands from that line on.
    pub fn split_at_line(self, wanted: impl Fn(&str) -> bool) -> (Self, Self) {
        let mut rest = self;
        while rest.lines().next().is_some_and(|line| !wanted(line.text)) {
            rest.next_line();
        }
        (self.part(&self.text[..self.text.len() - rest.text.len()]), rest)
    }

    /// Other text with the same line number.
    pub const fn part(self, text: &str) -> Passage<'_> {
        Passage { text, line: self.line }
    }
}

/// `text` with `\n` for each line ending, ASCII for each character that has a twin there, and
/// without invisible marks, or the quotes and escapes that a shell or Markdown has left in it.
pub fn clean(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    if text.bytes().any(|byte| !matches!(byte, b' '..=b'~' | b'\n' | b'\t') || byte == b'\\') {
        text = Cow::Owned(in_ascii(&text));
    }
    let is_quote = |c| matches!(c, '"' | '\'' | '`');
    let bare = text.trim_end().trim_matches(is_quote);
    if text.starts_with(is_quote)
        && text.trim_end().ends_with(is_quote)
        && !bare.contains(is_quote)
        && !text.starts_with("```")
    {
        return Cow::Owned(bare.into());
    }
    text
}

fn in_ascii(text: &str) -> String {
    let is_one_line = !text.trim_end().contains(['\n', '\r']);
    let (mut ascii, mut chars) = (String::with_capacity(text.len()), text.chars().peekable());
    while let Some(c) = chars.next() {
        match (c, chars.peek()) {
            ('\r', Some('\n')) | ('\\', Some('|' | '#' | '_' | '*')) => {}
            ('\\', Some('n')) if is_one_line => ascii.extend(chars.next().and(Some('\n'))),
            ('\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{1a}', _) => {}
            ('…', _) => ascii += "...",
            ('←', _) => ascii += "<-",
            _ => ascii.push(twin(c)),
        }
    }
    ascii
}

fn twin(c: char) -> char {
    match c {
        ' '..='~' | '\n' | '\t' => c,
        '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '·' | '∙' | '⋅' | '・' | '□' | '▢' | '☐' | '◻' | '⬜' => '.',
        '■' | '█' | '▪' | '◼' | '⬛' => '#',
        '○' | '◯' | '〇' | '⭕' => 'O',
        '×' | '✕' | '✖' | '✗' | '✘' | '⨯' | '❌' => 'X',
        '♔' | '♚' => 'K',
        '‘' | '’' => '\'',
        '“' | '”' | '„' => '"',
        '│' | '┃' | '║' | '┆' | '┊' | '¦' => '|',
        '─' | '━' | '═' | '┄' | '┈' | '‐' | '‑' | '–' | '—' | '−' => '-',
        // OpenSpiel draws these stubs where a line of dots and boxes is missing.
        '╴' | '╶' => ' ',
        '┌'..='╋' | '╒'..='╰' => '+',
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// The start of `text`: enough to tell what it is, so that a long line is not searched again and again.
pub fn head(text: &str) -> &str {
    &text[..text.floor_char_boundary(120)]
}

/// The runs of letters and digits in `text`.
pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether `word` is one of `list`, in any letter case.
pub fn is_among(word: &str, list: &[&str]) -> bool {
    list.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether `text` is one or more digits.
pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
