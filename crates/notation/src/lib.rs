//! What people type and read: the forgiving readers, diagrams, and the rules in words.
//!
//! [`read`] takes a [`Setup`](rules::Setup) as someone typed or pasted it, spells it as `rules`
//! does, and gives the position. [`Describe`] goes the other way, and what it prints reads back.
//!
//! ```
//! use gridproof_notation::{Describe, read};
//!
//! let reading = read(&rules::Setup::new("Stop-Gate", "Left to move\n[[0, 0, 1], [0, 0, 0]]"))?;
//! assert_eq!(reading.position.description(), "Domineering on 2x3 (1 filled), Vertical to move");
//! assert_eq!(reading.position.diagram(None), "  a b c\n1 . . #\n2 . . .\n");
//! # Ok::<(), rules::InputError>(())
//! ```
//!
//! This crate is internal to gridproof: only the `gridproof` crate keeps a stable interface.

#![forbid(unsafe_code)]

mod describe;
mod fingerprint;
mod games;
mod moves;
mod picture;
mod read;
mod shape;
mod size;
mod text;

pub use describe::{Describe, capitalised, caption, draw_grid, ending};
pub use games::{GameEntry, find_game, games};
pub use moves::{read_move, split_moves};
pub use read::{Reading, read};
pub use shape::{read_goal, read_shape};
pub use size::{join_boards, read_size};
