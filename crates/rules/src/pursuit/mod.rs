//! Pursuit: quadraphage, where an eater tries to trap a chess piece.

mod board;
mod notation;
mod piece;
mod position;
mod question;

pub use board::{Board, Point};
pub use piece::{Piece, Slider};
pub use position::Position;
pub use question::OPTIONS;

/// The games of this family.
pub const NAMES: &[&str] = &["quadraphage"];

#[cfg(test)]
mod tests;
