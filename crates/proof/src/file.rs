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

use crate::{Rejection, Watch};

const MAGIC: &str = "gridproof proof ";
const VERSION: &str = "1";
const END: &str = "end";
const END_OF_PART: &str = "end-part";

/// The longest line, in bytes: room for the largest board.
const MAX_LINE: usize = 1 << 26;
/// The most moves in a question. They are played before the watch can stop anything.
const MAX_MOVES: usize = 4096;
/// The longest decompressed text, in bytes.
const MAX_TEXT: u64 = 1 << 36;
/// The base-2 logarithm of the largest zstd window.
const MAX_WINDOW_LOG: u32 = 23;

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
    lemmas: BufWriter<zstd::Encoder<'static, Vec<u8>>>,
    by_cases: bool,
}

const IN_MEMORY: &str = "compressing into memory does not fail";

fn encoder() -> zstd::Encoder<'static, Vec<u8>> {
    let mut encoder = zstd::Encoder::new(Vec::new(), 6).expect(IN_MEMORY);
    encoder.include_checksum(true).expect(IN_MEMORY);
    encoder
}

pub(crate) fn json(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("it is plain data")
}

impl Default for Writer {
    fn default() -> Self {
        Self { lemmas: BufWriter::new(encoder()), by_cases: false }
    }
}

impl Writer {
    /// Adds one line.
    pub fn line(&mut self, line: impl Display) {
        writeln!(self.lemmas, "{line}").expect(IN_MEMORY);
    }

    /// Adds a whole proof file as a part, which makes this a proof [by cases](crate::cases).
    pub fn part(&mut self, file: &[u8]) -> Result<(), Rejection> {
        let (header, mut reader) = Reader::open(file, Watch::default())?;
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
        self.lemmas.get_ref().get_ref().capacity()
    }

    /// The whole file: a proof of `claim` about the position that `question` sets up.
    pub fn finish(mut self, question: Setup, claim: Verdict) -> Vec<u8> {
        self.line(END);
        // The header is known last, so it gets a zstd frame of its own.
        let mut header = encoder();
        writeln!(header, "{}", json(&Header { question, claim, by_cases: self.by_cases }))
            .expect(IN_MEMORY);
        let lemmas = self.lemmas.into_inner().ok().expect(IN_MEMORY);
        let frames = [header, lemmas].map(|frame| frame.finish().expect(IN_MEMORY));
        [format!("{MAGIC}{VERSION}\n").as_bytes(), &frames[0], &frames[1]].concat()
    }
}

/// Reads a proof's lemmas, a line at a time.
pub struct Reader<'a> {
    text: Box<dyn BufRead + 'a>,
    lines: usize,
    longest: usize,
    /// The line that ends what is being read, until it has been.
    awaited: Option<&'static str>,
    /// The limits of this check.
    pub watch: Watch,
}

impl<'a> Reader<'a> {
    pub(crate) fn open(file: &'a [u8], watch: Watch) -> Result<(Header, Self), Rejection> {
        let fault = |cause: &dyn Display| Rejection::new("the start of the file", cause);
        let rest = file
            .strip_prefix(MAGIC.as_bytes())
            .ok_or_else(|| fault(&"this is not a proof file"))?;
        let frames = rest.strip_prefix(format!("{VERSION}\n").as_bytes()).ok_or_else(|| {
            fault(&format!("this gridproof reads version {VERSION}; the file is newer, or damaged"))
        })?;
        let mut decoder = zstd::Decoder::with_buffer(frames).map_err(|error| fault(&error))?;
        decoder.window_log_max(MAX_WINDOW_LOG).map_err(|error| fault(&error))?;
        let text = Box::new(BufReader::new(decoder.take(MAX_TEXT)));
        let mut reader = Self { text, lines: 0, longest: 0, awaited: Some(END), watch };
        let line = reader.line()?.ok_or_else(|| Rejection::at_line(1, "the header is missing"))?;
        reader.watch.keep(line.text.len() * 16)?;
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
        self.watch.tick()?;
        self.lines += 1;
        let number = self.lines;
        let damaged = |error| {
            Rejection::at_line(number, format!("the file is damaged or cut short ({error})"))
        };
        let mut bytes = Vec::new();
        while bytes.pop_if(|last| *last == b'\n').is_none() {
            if self.text.by_ref().take(1 << 16).read_until(b'\n', &mut bytes).map_err(damaged)? == 0
            {
                return Err(Rejection::at_line(number, format!("the text stops before `{end}`")));
            } else if bytes.len() > MAX_LINE {
                return Err(Rejection::at_line(
                    number,
                    format!("a line may have at most {MAX_LINE} bytes"),
                ));
            }
            self.watch.keep(2 * bytes.len().saturating_sub(self.longest))?;
            self.longest = self.longest.max(bytes.len());
        }
        let text = String::from_utf8(bytes)
            .map_err(|_| Rejection::at_line(number, "this is not UTF-8"))?;
        self.awaited.take_if(|_| text == end);
        if text == END && !self.text.fill_buf().map_err(damaged)?.is_empty() {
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
