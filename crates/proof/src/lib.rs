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
pub mod pentominoes;
pub mod placement;
pub mod pursuit;

mod file;
mod rejection;
mod strategy;
mod watch;

use std::sync::Arc;

use file::Header;
pub use file::{Line, Reader, Words, Writer};
pub use rejection::Rejection;
use rules::{Position, Verdict};
pub use strategy::{Evidence, Plan, Strategy, WinningCard};
pub use watch::Watch;

/// What an accepted proof shows.
pub struct Theorem {
    /// The position that it is about.
    pub position: Position,
    /// What holds there.
    pub claim: Verdict,
    /// The checked lemmas.
    pub evidence: Arc<dyn Evidence>,
}

/// Checks the contents of a proof file, or of a file of Snaky cards.
pub fn check(file: &[u8], watch: Watch) -> Result<Theorem, Rejection> {
    if let Some(outcome) = achievement::plane::cards::check(file, &watch) {
        return outcome;
    }
    let (header, mut reader) = Reader::open(file, watch)?;
    let Header { question, claim, by_cases } = header;
    let position = Line { number: 1, text: String::new() }.position(&question)?;
    if claim == Verdict::default() {
        return Err(Rejection::claim("it claims nothing"));
    }
    let check = if by_cases { cases::check } else { check_lemmas };
    let evidence = check(&position, &claim, &mut reader)?;
    Ok(Theorem { position, claim, evidence })
}

/// Checks that the lemmas up to the end establish `claim`, by the rules of the game's own family.
fn check_lemmas(
    position: &Position,
    claim: &Verdict,
    reader: &mut Reader,
) -> Result<Arc<dyn Evidence>, Rejection> {
    let evidence = match position {
        Position::Placement(position) => placement::check(position, claim, reader),
        Position::Packing(position) => placement::check_packing(position, claim, reader),
        Position::Nim(position) => placement::check_nim(position, claim),
        Position::Achievement(position) => achievement::check(position, claim, reader),
        Position::Pentominoes(position) => pentominoes::check(position, claim, reader),
        Position::Boxes(position) => boxes::check(position, claim, reader),
        Position::Pursuit(position) => pursuit::check(position, claim, reader),
    }?;
    match reader.line()? {
        Some(line) => Err(line.reject("the proof was over before this line")),
        None => Ok(evidence),
    }
}

/// The lemmas of a proof file as text, unchecked. Tests damage them and write them back.
pub fn lemma_lines(file: &[u8]) -> Result<Vec<String>, Rejection> {
    let (_, mut reader) = Reader::open(file, Watch::default())?;
    std::iter::from_fn(|| reader.line().map(|line| Some(line?.text)).transpose()).collect()
}
