//! Boards, and each game's rules, written as plainly as possible. No search.
//!
//! A [`Setup`] is a question as proofs and stores spell it. [`Position::parse`] turns it into a legal
//! position of one family, which plays through the [`Game`] trait. What people type and read is the
//! business of the crate `notation`.
//!
//! This crate is internal to gridproof: only the `gridproof` crate keeps a stable interface.

#![forbid(unsafe_code)]

pub mod achievement;
pub mod boxes;
pub mod packing;
pub mod pentominoes;
pub mod placement;
pub mod pursuit;

mod asks;
mod cell;
mod error;
mod flip;
mod game;
mod grid;
mod option;
mod position;
mod setup;
mod step;
mod verdict;

pub use asks::Asks;
pub use cell::Cell;
pub use error::InputError;
pub use flip::Flip;
pub use game::Game;
pub use grid::{Grid, Square};
pub use option::{Declaration, Kind};
pub use position::Position;
pub use setup::Setup;
pub use step::Move;
pub use verdict::{Outcome, Player, Verdict, Winner};
