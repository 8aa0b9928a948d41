//! The values of short partisan games. Internal to gridproof: no stable interface.
//!
//! A [`Values`] store keeps each canonical form once and names it by a four-byte [`Value`], so
//! two games are equal exactly when their names are. Sums and comparisons are cached. The store
//! knows no board. A [`Game`] is a value that has been taken out of its store, and an
//! [`Expression`] is arithmetic as people type it.
//!
//! ```
//! use gridproof_values::{Value, Values};
//!
//! let mut values = Values::default();
//! let star = values.game(&[Value::ZERO], &[Value::ZERO])?;
//! let up = values.game(&[Value::ZERO], &[star])?;
//! let switch = values.parse("{3|1}")?;
//! let total = values.sum(up, switch)?;
//! assert_eq!(values.notation(total)?, "{3^|1^}");
//! assert_eq!(values.thermograph(total)?.mean().to_string(), "2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod atomic_weight;
mod cache;
mod canonical;
mod cut;
mod dyadic;
mod expression;
mod followers;
mod game;
mod heat;
mod limits;
mod notation;
mod order;
mod outcome;
mod outline;
mod parse;
mod scanner;
mod store;
mod sum;
mod thermograph;
mod uptimal;
mod value;

pub use dyadic::Dyadic;
pub use expression::{Board, Expression, ParseError};
pub use followers::Copies;
pub use game::Game;
pub use limits::{Error, Limits, MAX_HEIGHT, MAX_NOTATION};
pub use notation::Notation;
pub use store::Values;
pub use thermograph::{Corner, Thermograph, Thermographs};
pub use value::{Hand, Value};
