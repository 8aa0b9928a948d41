//! The container that all proofs share.
//!
//! ```text
//! gridproof proof 1                          plain text; the rest is compressed with zstd
//! {"question":{...},"claim":{...}}           line 1
//! ...                                        lemmas: lines of words, as each family defines them
//! end
//! ```

use std::{
    fmt::Display,
    io::{BufRead, BufReader, BufWriter, Read, Write},
    str::{FromStr, SplitAsciiWhitespace},
};

use rules::{InputError, Position, Setup, Verdict};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    compression::{self, Encoder},
    limits::Limits,
    rejection::Rejection,
    source::{Lines, unreadable},
};

/// How every proof file begins, before its version.
pub(crate) const MAGIC: &str = "gridproof proof ";
const VERSION: &str = "1";
const END: &str = "end";
const END_OF_PART: &str = "end-part";

/// The most moves in a question. They are played before any limit is looked at.
const MAX_MOVES: usize = 4096;
/// The longest decompressed text, in bytes.
const MAX_TEXT: u64 = 1 << 36;
/// The base-2 logarithm of the largest zstd window.
const MAX_WINDOW_LOG: u32 = 23;
/// The zstd level at which proofs are written.
const LEVEL: i32 = 6;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Header {
    pub question: Setup,
    pub claim: Verdict,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_cases: bool,
}

/// Writes a proof, compressing it as it goes.
pub struct Writer {
    lemmas: BufWriter<Encoder>,
    by_cases: bool,
}

const IN_MEMORY: &str = "compressing into memory does not fail";

pub(crate) fn json(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("it is plain data")
}

impl Default for Writer {
    fn default() -> Self {
        Self { lemmas: BufWriter::new(Encoder::new(LEVEL)), by_cases: false }
    }
}

impl Writer {
    /// Adds one line.
    pub fn line(&mut self, line: impl Display) {
        writeln!(self.lemmas, "{line}").expect(IN_MEMORY);
    }

    /// Adds a whole proof file as a part, which makes this a proof [by cases](crate::cases).
    pub fn part(&mut self, file: &[u8]) -> Result<(), Rejection> {
        let (header, mut reader) = Reader::open(file, Limits::default())?;
        self.by_cases = true;
        self.line(format_args!("part {}", json(&header)));
        while let Some(line) = reader.line()? {
            self.line(line.text);
        }
        self.line(END_OF_PART);
        Ok(())
    }

    /// Adds a case, which the parts and cases before it must settle.
    pub fn case(&mut self, question: &Setup) {
        self.by_cases = true;
        self.line(format_args!("case {}", json(question)));
    }

    /// The bytes held so far.
    pub fn size(&self) -> usize {
        self.lemmas.get_ref().size()
    }

    /// The whole file: a proof of `claim` about the position that `question` sets up.
    pub fn finish(mut self, question: Setup, claim: Verdict) -> Vec<u8> {
        self.line(END);
        // The header is known last, so it gets a zstd frame of its own.
        let mut header = Encoder::new(LEVEL);
        writeln!(header, "{}", json(&Header { question, claim, by_cases: self.by_cases }))
            .expect(IN_MEMORY);
        let lemmas = self.lemmas.into_inner().ok().expect(IN_MEMORY);
        let frames = [header, lemmas].map(Encoder::finish);
        [format!("{MAGIC}{VERSION}\n").as_bytes(), &frames[0], &frames[1]].concat()
    }
}

/// Reads a proof's lemmas, a line at a time.
pub struct Reader<'a> {
    lines: Lines<'a>,
    /// The line that ends what is being read, until it has been.
    awaited: Option<&'static str>,
    /// The limits of this check.
    pub limits: Limits,
}

impl<'a> Reader<'a> {
    pub(crate) fn open(
        mut file: impl BufRead + 'a,
        limits: Limits,
    ) -> Result<(Header, Self), Rejection> {
        let fault = |cause: &dyn Display| Rejection::new("the start of the file", cause);
        let (expected, mut start) = (format!("{MAGIC}{VERSION}\n"), Vec::new());
        let read = file.by_ref().take(expected.len() as u64).read_to_end(&mut start);
        read.map_err(|error| unreadable(1, error))?;
        if !start.starts_with(MAGIC.as_bytes()) {
            return Err(fault(&"this is not a proof file"));
        } else if start != expected.as_bytes() {
            return Err(fault(&format!(
                "this gridproof reads version {VERSION}; the file is newer, or damaged"
            )));
        }
        let text =
            compression::decoder(file, MAX_WINDOW_LOG).map_err(|error| unreadable(1, error))?;
        let lines = Lines::new(BufReader::new(text.take(MAX_TEXT)));
        let mut reader = Self { lines, awaited: Some(END), limits };
        let line = reader.line()?.ok_or_else(|| Rejection::at_line(1, "the header is missing"))?;
        reader.limits.keep(line.text.len() * 16)?;
        Ok((line.json(&line.text)?, reader))
    }

    /// Lets `read` have the lines up to the end of a part, as if they were all.
    pub(crate) fn part<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        self.awaited = Some(END_OF_PART);
        let result = read(self);
        self.awaited = Some(END);
        result
    }

    /// The next line, or `None` once the proof has properly ended.
    pub fn line(&mut self) -> Result<Option<Line>, Rejection> {
        let Some(end) = self.awaited else { return Ok(None) };
        let (mut bytes, number) = (self.lines.next(&self.limits)?, self.lines.number);
        if bytes.pop() != Some(b'\n') {
            return Err(Rejection::at_line(number, format!("the text stops before `{end}`")));
        }
        let text = String::from_utf8(bytes)
            .map_err(|_| Rejection::at_line(number, "this is not UTF-8"))?;
        self.awaited.take_if(|_| text == end);
        if text == END && !self.lines.are_over()? {
            return Err(Rejection::at_line(number + 1, format!("there is text after `{END}`")));
        }
        Ok(self.awaited.and(Some(Line { number, text })))
    }
}

/// One line of a proof.
#[derive(Clone, Debug)]
pub struct Line {
    /// Its number in the decompressed text, where the header is line 1.
    pub number: usize,
    /// Its text, without the newline.
    pub text: String,
}

impl Line {
    /// A fault in this line.
    pub fn reject(&self, cause: impl Display) -> Rejection {
        Rejection::at_line(self.number, cause)
    }

    /// Reads `text`, which stands in this line, as JSON.
    pub(crate) fn json<T: DeserializeOwned>(&self, text: &str) -> Result<T, Rejection> {
        serde_json::from_str(text).map_err(|error| {
            self.reject(error.to_string().escape_debug().take(200).collect::<String>())
        })
    }

    /// The position of a `question` that stands in this line.
    pub(crate) fn position(&self, question: &Setup) -> Result<Position, Rejection> {
        if question.moves.len() > MAX_MOVES {
            return Err(self.reject(format!("a question may have at most {MAX_MOVES} moves")));
        }
        Position::parse(question)
            .map_err(|error| self.reject(format!("{}: {}", error.place, error.cause)))
    }

    /// Its words.
    pub fn words(&self) -> Words<'_> {
        Words { line: self, rest: self.text.split_ascii_whitespace() }
    }
}

/// The words of a line that have not been read yet.
#[derive(Clone, Debug)]
pub struct Words<'a> {
    line: &'a Line,
    rest: SplitAsciiWhitespace<'a>,
}

impl<'a> Words<'a> {
    /// The next word, which must be there. `what` names it, as in `a cell`.
    pub fn word(&mut self, what: &str) -> Result<&'a str, Rejection> {
        self.rest.next().ok_or_else(|| self.line.reject(format!("{what} is missing")))
    }

    /// The next word, as a number, a cell or the like.
    pub fn parse<T: FromStr>(&mut self, what: &str) -> Result<T, Rejection> {
        let word = self.word(what)?;
        word.parse()
            .map_err(|_| self.line.reject(format!("{} is not {what}", InputError::quote(word))))
    }

    /// The next word, left unread.
    pub fn peek(&self) -> Option<&'a str> {
        self.rest.clone().next()
    }

    /// Requires that no word is left.
    pub fn finish(mut self) -> Result<(), Rejection> {
        self.rest.next().map_or(Ok(()), |word| {
            Err(self.line.reject(format!("{} is left over", InputError::quote(word))))
        })
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        self.rest.next()
    }
}
