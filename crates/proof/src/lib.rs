//! Proof files, their checker, and replaying a proof as a strategy.
//!
//! This is the code that a sceptic has to read, with the `rules` crate. It shares nothing with the
//! engines. A proof is untrusted input: whatever is not understood, or cannot be checked within the
//! limits, is rejected. `docs/proofs/` describes the format.
//!
//! This crate is internal to gridproof: only the `gridproof` crate keeps a stable interface.

#![forbid(unsafe_code)]

pub mod achievement;
pub mod boxes;
pub mod cases;
pub mod compression;
pub mod pentominoes;
pub mod placement;
pub mod pursuit;

mod families;
mod file;
mod limits;
mod rejection;
mod source;
mod strategy;

use std::{
    io::{BufReader, Read},
    sync::Arc,
};

use rules::{Position, Verdict};

use self::{
    achievement::plane::cards,
    families::check_lemmas,
    file::{Header, MAGIC},
    source::{Source, unreadable},
    strategy::Shown,
};
pub use self::{
    file::{Line, Reader, Words, Writer},
    limits::Limits,
    rejection::Rejection,
    source::Sha256,
    strategy::{Evidence, Plan, Strategy, WinningCard},
};

/// What an accepted proof shows.
pub struct Theorem {
    /// The position that it is about.
    pub position: Position,
    /// What holds there.
    pub claim: Verdict,
    /// The checked lemmas.
    pub evidence: Arc<dyn Evidence>,
    /// The hash of the whole file, by which to cite it.
    pub sha256: Sha256,
}

/// Checks the contents of a proof file, or of a file of Snaky cards.
pub fn check(file: &[u8], limits: Limits) -> Result<Theorem, Rejection> {
    check_from(file, limits)
}

/// Checks a file as it is read, and stops reading at the first fault.
pub fn check_from(mut file: impl Read, limits: Limits) -> Result<Theorem, Rejection> {
    let (mut source, mut start) = (Source::new(&mut file, &limits), Vec::new());
    let read = source.by_ref().take(MAGIC.len() as u64).read_to_end(&mut start);
    read.map_err(|error| unreadable(1, error))?;
    let whole = &mut start.chain(&mut source);
    let (position, claim, evidence) = if start == MAGIC.as_bytes() {
        check_proof(whole, limits)
    } else {
        let neither = || Rejection::new("the start of the file", "this is not a proof file");
        cards::check(whole, &limits)?.ok_or_else(neither)
    }?;
    Ok(Theorem { position, claim, evidence, sha256: source.sha256() })
}

fn check_proof(file: &mut dyn Read, limits: Limits) -> Result<Shown, Rejection> {
    let (header, mut reader) = Reader::open(BufReader::with_capacity(1 << 16, file), limits)?;
    let Header { question, claim, by_cases } = header;
    let position = Line { number: 1, text: String::new() }.position(&question)?;
    if claim == Verdict::default() {
        return Err(Rejection::claim("it claims nothing"));
    }
    let check = if by_cases { cases::check } else { check_lemmas };
    let evidence = check(&position, &claim, &mut reader)?;
    Ok((position, claim, evidence))
}

/// The lemmas of a proof file as text, unchecked. Tests damage them and write them back.
pub fn lemma_lines(file: &[u8]) -> Result<Vec<String>, Rejection> {
    let (_, mut reader) = Reader::open(file, Limits::default())?;
    std::iter::from_fn(|| reader.line().map(|line| Some(line?.text)).transpose()).collect()
}
