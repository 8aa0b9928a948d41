//! The fleeing piece and how it moves.

use std::fmt;

use super::Point;
use crate::InputError;

/// The runner's piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// Steps to any of its eight neighbours.
    King,
    /// Leaps so far along one axis and so far along the other, the shorter first.
    Leaper(u32, u32),
    /// Slides over free cells, at most so many if it has a range.
    Slider(Slider, Option<u32>),
}

/// A piece that slides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slider {
    /// Along rows and columns.
    Rook,
    /// Along diagonals.
    Bishop,
    /// Along both.
    Queen,
}

impl Piece {
    /// The orthogonal king.
    pub const DUKE: Self = Self::Leaper(0, 1);
    /// The knight of chess.
    pub const KNIGHT: Self = Self::Leaper(1, 2);
    /// No piece moves in more directions, so this many quads trap any piece at once.
    pub const MAX_DIRECTIONS: usize = 8;

    /// The piece with this name. A slider has no range yet.
    pub fn named(name: &str) -> Result<Self, InputError> {
        let sliders =
            [Slider::Rook, Slider::Bishop, Slider::Queen].map(|it| Self::Slider(it, None));
        let mut all = [Self::King, Self::DUKE, Self::KNIGHT].into_iter().chain(sliders);
        let names: Vec<&str> = all.clone().filter_map(Self::name).collect();
        all.find(|piece| piece.name() == Some(name))
            .ok_or_else(|| InputError::unknown_name("piece", name, &names).of_option("piece"))
    }

    /// One step in each direction, in reading order.
    pub fn directions(self) -> Vec<Point> {
        let leaps: &[(u32, u32)] = match self {
            Self::King | Self::Slider(Slider::Queen, _) => &[(0, 1), (1, 1)],
            Self::Slider(Slider::Rook, _) => &[(0, 1)],
            Self::Slider(Slider::Bishop, _) => &[(1, 1)],
            Self::Leaper(short, long) => &[(short, long)],
        };
        let mut steps = Vec::new();
        for (a, b) in leaps.iter().map(|&(a, b)| (i128::from(a), i128::from(b))) {
            for (row, col) in [(a, b), (a, -b), (-a, b), (-a, -b)] {
                steps.extend([Point::new(row, col), Point::new(col, row)]);
            }
        }
        steps.sort();
        steps.dedup();
        steps
    }

    /// The most steps in one move.
    pub fn range(self) -> u32 {
        match self {
            Self::Slider(_, range) => range.unwrap_or(u32::MAX),
            _ => 1,
        }
    }

    /// The rows or columns that one step can cross. The piece escapes in this many outer rings.
    pub const fn stride(self) -> u32 {
        match self {
            Self::Leaper(_, long) => long,
            _ => 1,
        }
    }

    /// The name that `--piece` takes, if it has one.
    pub const fn name(self) -> Option<&'static str> {
        match self {
            Self::King => Some("king"),
            Self::DUKE => Some("duke"),
            Self::KNIGHT => Some("knight"),
            Self::Leaper(..) => None,
            Self::Slider(Slider::Rook, _) => Some("rook"),
            Self::Slider(Slider::Bishop, _) => Some("bishop"),
            Self::Slider(Slider::Queen, _) => Some("queen"),
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name().unwrap_or_default();
        match self {
            Self::Leaper(short, long) if name.is_empty() => write!(f, "({short},{long})-leaper"),
            Self::Slider(_, Some(range)) => write!(f, "{name} of range {range}"),
            _ => f.write_str(name),
        }
    }
}
