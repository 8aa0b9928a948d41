//! Writing a proof file.

use std::{
    fmt::Display,
    io::{BufWriter, Write},
};

use check::{AFTER, Details, END, END_OF_PART, Header, Limits, MAGIC, Reader, Rejection, VERSION};
use rules::{Setup, Verdict};
use serde::Serialize;

use crate::compression::Encoder;

/// The zstd level at which proofs are written.
const LEVEL: i32 = 6;

/// Writes a proof, compressing it as it goes.
pub struct Writer {
    lemmas: BufWriter<Encoder>,
    by_cases: bool,
}

const IN_MEMORY: &str = "compressing into memory does not fail";

fn json(data: &impl Serialize) -> String {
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

    /// Adds the lemmas of a proof file, up to any about its moves.
    pub fn lemmas_of(&mut self, file: &[u8]) -> Result<(), Rejection> {
        let (_, mut reader) = Reader::open(file, Limits::default())?;
        while let Some(line) = reader.line()? {
            self.line(line.text);
        }
        Ok(())
    }

    /// Begins the lemmas for the position after `step`.
    pub fn after(&mut self, step: impl Display) {
        self.line(format_args!("{AFTER}{step}"));
    }

    /// Adds a proof file as a part, which makes this a proof [by cases](crate::cases).
    pub fn part(&mut self, file: &[u8]) -> Result<(), Rejection> {
        let (header, _) = Reader::open(file, Limits::default())?;
        self.by_cases = true;
        self.line(format_args!("part {}", json(&Header { details: Details::default(), ..header })));
        self.lemmas_of(file).map(|()| self.line(END_OF_PART))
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
    pub fn finish(self, question: Setup, claim: Verdict) -> Vec<u8> {
        self.finish_with(question, claim, Details::default())
    }

    /// As [`Self::finish`], for a proof that shows `details` too.
    pub fn finish_with(mut self, question: Setup, claim: Verdict, details: Details) -> Vec<u8> {
        self.line(END);
        // The header is known last, so it gets a zstd frame of its own.
        let mut header = Encoder::new(LEVEL);
        writeln!(header, "{}", json(&Header { question, claim, details, by_cases: self.by_cases }))
            .expect(IN_MEMORY);
        let lemmas = self.lemmas.into_inner().ok().expect(IN_MEMORY);
        let frames = [header, lemmas].map(Encoder::finish);
        [format!("{MAGIC}{VERSION}\n").as_bytes(), &frames[0], &frames[1]].concat()
    }
}
