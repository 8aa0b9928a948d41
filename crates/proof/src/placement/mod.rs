//! Proofs for the placement family.

use std::sync::Arc;

use rules::{Verdict, placement::Position};

use crate::{Evidence, Reader, Rejection};

/// Checks that the lemmas establish every field of `claim`.
pub fn check(_: &Position, _: &Verdict, _: &mut Reader) -> Result<Arc<dyn Evidence>, Rejection> {
    Err(Rejection::claim("this game has no proofs"))
}

/// Checks a claim about Nim.
pub fn check_nim(_: &rules::placement::Nim, _: &Verdict) -> Result<Arc<dyn Evidence>, Rejection> {
    Err(Rejection::claim("this game has no proofs"))
}
