//! Who answers a person's moves: the engine, or a checked proof.

mod engine;
mod line;
mod proof;
mod reply;
#[cfg(test)]
mod tests;

pub use self::{
    engine::{THINKING_TIME, choose, choose_at_random},
    line::main_line,
    proof::{ProofPlayer, Seat},
    reply::{Basis, Reply},
};
