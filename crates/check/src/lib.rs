//! The checker of gridproof's proofs.
//!
//! This is the code that a sceptic has to read, with the `rules` crate. It uses nothing of the
//! engines. A proof is untrusted input: whatever is not understood, or cannot be checked within the
//! limits, is rejected. `docs/proofs/` describes the format.
//!
//! The library is internal to gridproof: only the `gridproof` crate keeps a stable interface.

#![forbid(unsafe_code)]

pub mod achievement;
pub mod boxes;
pub mod cases;
pub mod pentominoes;
pub mod placement;
pub mod pursuit;

mod details;
mod families;
mod file;
mod frames;
mod limits;
mod rejection;
mod source;

use std::io::{BufReader, Read};

use rules::{Position, Verdict};

pub use self::{
    details::{Details, Forms, MoveClaim, outcome},
    families::Lemmas,
    file::{AFTER, END, END_OF_PART, Header, Line, MAGIC, Reader, VERSION, Words},
    frames::decoder,
    limits::Limits,
    rejection::Rejection,
    source::{Lines, Sha256, Source, unreadable},
};

/// What an accepted proof shows.
pub struct Theorem {
    /// The position that it is about.
    pub position: Position,
    /// What holds there.
    pub claim: Verdict,
    /// What else does.
    pub details: Details,
    /// Why.
    pub lemmas: Lemmas,
}

/// Checks a proof as it is read, and stops reading at the first fault.
pub fn check(file: &mut dyn Read, limits: Limits) -> Result<Theorem, Rejection> {
    let (header, mut reader) = Reader::open(BufReader::with_capacity(1 << 16, file), limits)?;
    let Header { question, claim, details, by_cases } = header;
    let position = Line::header().position(&question)?;
    Rejection::unless(claim != Verdict::default(), "it claims nothing")?;
    let check = if by_cases { cases::check } else { families::check };
    let lemmas = check(&position, &claim, &details, &mut reader)?;
    match reader.section() {
        Some(heading) => Err(heading.reject("the claim needs no more sections")),
        None => Ok(Theorem { position, claim, details, lemmas }),
    }
}
