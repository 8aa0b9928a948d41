//! The page's calls, as plain functions from JSON to JSON. `docs/http.md` describes them.

mod accepted;
mod analysis;
mod games;
mod meaning;
mod message;
mod proofs;

pub use self::{
    accepted::AcceptedProofs,
    analysis::{analyse, star},
    games::{figure, hint, needs_no_search, position, reply},
    message::{Refusal, Response, read},
    proofs::{check, prove},
};
