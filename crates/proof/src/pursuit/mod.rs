//! Proofs for the pursuit family.

use std::sync::Arc;

use rules::{Verdict, pursuit::Position};

use crate::{Evidence, Reader, Rejection};

/// Checks that the lemmas establish every field of `claim`.
pub fn check(_: &Position, _: &Verdict, _: &mut Reader) -> Result<Arc<dyn Evidence>, Rejection> {
    Err(Rejection::claim("this game has no proofs"))
}
