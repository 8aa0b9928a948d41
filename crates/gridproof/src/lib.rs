//! Solves two-player grid games: who wins, how, and where is the proof?
//!
//! Build a [`Question`] from the same words as the command line takes, and [`solve`] it within some
//! [`Limits`]. An [`Answer`] is right, or its status is [`Status::Unknown`]; it is never a guess.
//!
//! ```
//! use gridproof::{Limits, Player, Question, Winner, solve};
//!
//! let answer = solve(&Question::new("cram").board("3x6").value(), &Limits::default())?;
//! assert_eq!(answer.winner, Some(Winner::Player(Player::First)));
//! assert_eq!(answer.nimber, Some(4));
//! # Ok::<(), gridproof::InputError>(())
//! ```
//!
//! Ask for a proof with [`Question::proof`]. [`check`] accepts or rejects one, and an accepted
//! [`Proof`] plays as a [`Strategy`].

#![forbid(unsafe_code)]

mod animals;
mod answer;
mod error;
mod limits;
mod player;
mod proof;
mod question;
mod solver;
mod store;
mod wording;

pub use self::{
    animals::Animals,
    answer::{Answer, Status},
    error::{InputError, Rejection},
    limits::{Limits, Monitor},
    player::{Player, Winner},
    proof::{Proof, Strategy, check},
    question::Question,
    solver::{Solver, solve},
    store::{Store, StoreEntry, StoreError},
};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
