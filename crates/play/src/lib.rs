//! A game in progress: its record, the opponent, main lines, figures, and the page's calls.
//!
//! This crate is internal to gridproof: only the `gridproof` crate keeps a stable interface.

#![forbid(unsafe_code)]
#![expect(missing_docs, reason = "the names of plain fields and variants say what they hold")]

pub mod calls;
pub mod deadline;
pub mod family;
pub mod figure;
pub mod opponent;
pub mod puzzle;
pub mod record;
pub mod solver;
