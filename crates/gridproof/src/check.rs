//! Checking a proof.

use std::io::Read;

use crate::{Limits, Proof, Rejection};

/// Checks the contents of a proof file, which need not be trusted.
///
/// ```
/// use gridproof::{Limits, Question, check, solve};
///
/// let limits = Limits::default();
/// let answer = solve(&Question::new("cram").board("3x6").value().proof(), &limits)?;
/// let proof = check(&answer.proof.unwrap(), &limits)?;
/// assert_eq!((proof.question().as_str(), proof.nimber()), ("cram 3x6", Some(4)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check(file: &[u8], limits: &Limits) -> Result<Proof, Rejection> {
    within(file, limits.allowance().saturating_sub(file.len()), limits)
}

/// Checks a proof as it is read, and stops reading at the first fault.
///
/// ```
/// let endless = std::io::repeat(0);
/// assert!(gridproof::check_from(endless, &gridproof::Limits::default()).is_err());
/// ```
pub fn check_from(file: impl Read, limits: &Limits) -> Result<Proof, Rejection> {
    within(file, limits.allowance(), limits)
}

fn within(file: impl Read, memory: usize, limits: &Limits) -> Result<Proof, Rejection> {
    let theorem = limits.engines().check(file, memory, limits.deadline());
    theorem.map(|theorem| Proof(theorem.into())).map_err(Rejection)
}
