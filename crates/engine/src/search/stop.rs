//! Why a search ends without an answer.

/// Why a search ended without an answer. A front end adds the advice: see [`Self::option`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// The time limit passed.
    #[error("the time limit was reached")]
    Time,
    /// Something that must be kept did not fit.
    #[error("the memory limit was reached")]
    Memory,
    /// The caller no longer wants the answer.
    #[error("the search was interrupted")]
    Cancelled,
    /// No option would help, for the reason given.
    #[error("{0}")]
    Beyond(&'static str),
}

impl Stop {
    /// The system refused memory, or has no more to give.
    pub const SYSTEM_MEMORY: Self =
        Self::Beyond("the search needs more memory than the system allows this process");

    /// The name of the option whose limit was reached, if raising one may help.
    pub const fn option(self) -> Option<&'static str> {
        match self {
            Self::Time => Some("time-limit"),
            Self::Memory => Some("memory"),
            Self::Cancelled | Self::Beyond(_) => None,
        }
    }
}
