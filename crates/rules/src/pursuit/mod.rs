//! Pursuit: quadraphage, where an eater tries to trap a chess piece.

mod board;
mod combinations;
mod notation;
mod piece;
mod position;
mod question;
mod rectangle;

pub use board::{Board, Point};
pub use combinations::{combinations, count_combinations};
pub use piece::{Piece, Slider};
pub use position::Position;
pub use question::OPTIONS;
pub use rectangle::Rectangle;

/// The games of this family.
pub const NAMES: &[&str] = &["quadraphage"];

#[cfg(test)]
mod tests;
