//! The two ways to be refused: bad input, and a bad proof.

/// A question or a move that makes no sense. It prints as its place, its cause and an example.
///
/// ```
/// use gridproof::{Limits, Question, solve};
///
/// let error = solve(&Question::new("cram").board("...|.."), &Limits::default()).unwrap_err();
/// assert_eq!(error.place(), "board, row 2");
/// assert_eq!(error.cause(), "it has 2 cells, but row 1 has 3");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct InputError(pub(crate) rules::InputError);

impl InputError {
    /// Where the fault is.
    pub fn place(&self) -> &str {
        &self.0.place
    }

    /// What is wrong there.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// Valid input of the same kind.
    pub fn example(&self) -> &str {
        &self.0.example
    }
}

/// Why a proof was not accepted. It prints as its place and its cause.
///
/// ```
/// let rejection = gridproof::check(b"trust me", &gridproof::Limits::default()).unwrap_err();
/// assert!(!rejection.gave_up());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct Rejection(pub(crate) proof::Rejection);

impl Rejection {
    /// Where the first fault is.
    pub fn place(&self) -> &str {
        &self.0.place
    }

    /// What is wrong there.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// Whether the checker stopped at one of its [`Limits`](crate::Limits), having found no fault.
    pub fn gave_up(&self) -> bool {
        self.0.gave_up
    }
}
