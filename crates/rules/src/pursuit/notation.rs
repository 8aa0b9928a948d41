//! The names of cells.
//!
//! A cell of a board has its usual name. A cell of the plane is named by the way to it from the
//! piece's start: `n3e2` is three rows north and two columns east, and `n0e0` is the start itself.

use super::{Board, Point, Position};
use crate::{Cell, Grid, InputError, Move, Square};

/// The most digits in a coordinate. Sums and products with a range stay far inside 128 bits.
const MAX_DIGITS: usize = 24;

impl Board {
    /// The name of one of its cells, which is also the move to it.
    pub fn name(&self, point: Point) -> Move {
        self.join(&[point])
    }

    /// The move that eats `points`.
    pub fn join(&self, points: &[Point]) -> Move {
        let mut points = points.to_vec();
        points.sort();
        match (self, points.iter().map(|point| point.cell()).collect()) {
            (Self::Finite(_), Some(cells)) => Move::Cells { board: None, cells },
            _ => Move::Bearings(points.iter().map(|point| (point.row, point.col)).collect()),
        }
    }

    /// The points of a move, unless it is of another game.
    pub fn points(&self, step: &Move) -> Option<Vec<Point>> {
        match (self, step) {
            (Self::Finite(_), Move::Cells { board: None, cells }) => {
                Some(cells.iter().map(|&cell| cell.into()).collect())
            }
            (Self::Plane(_), Move::Bearings(points)) => {
                Some(points.iter().map(|&(row, col)| Point::new(row, col)).collect())
            }
            _ => None,
        }
    }

    /// Reads the name of one of its cells.
    pub fn point(&self, text: &str) -> Result<Point, InputError> {
        let place = || format!("cell {}", InputError::quote(text));
        let Some(last) = self.last() else {
            let cause = "a cell of the plane is so far north or south of the start, then so far \
                         east or west";
            return read_bearing(text).ok_or_else(|| InputError::new(place(), cause, "n3e2"));
        };
        let point = Point::from(text.parse::<Cell>()?);
        if self.depth(point) < Some(0) {
            let cause = format!("it is off the board, which ends at {}", self.name(last));
            return Err(InputError::new(place(), cause, "a1"));
        }
        Ok(point)
    }

    /// Reads cells joined by dashes.
    pub(super) fn split(&self, text: &str) -> Result<Vec<Point>, InputError> {
        text.split('-').map(|name| self.point(name)).collect()
    }
}

/// Reads `n3e2`, in which either half may be left out.
fn read_bearing(text: &str) -> Option<Point> {
    let offset = |half: &str, back: char, forward: char| {
        if half.is_empty() {
            return Some(0);
        }
        let digits = half.strip_prefix([back, forward])?;
        let plain = digits.len() <= MAX_DIGITS && digits.bytes().all(|byte| byte.is_ascii_digit());
        let length: i128 = digits.parse().ok().filter(|_| plain)?;
        Some(if half.starts_with(back) { -length } else { length })
    };
    let (vertical, horizontal) = text.split_at(text.find(['e', 'w']).unwrap_or(text.len()));
    let point = Point::new(offset(vertical, 'n', 's')?, offset(horizontal, 'w', 'e')?);
    (!text.is_empty()).then_some(point)
}

impl Position {
    /// The board with the piece on it, unless it is the plane.
    pub fn grid(&self) -> Option<Grid> {
        let Board::Finite(grid) = &self.board else { return None };
        let mut grid = grid.grid();
        grid[self.runner.cell()?] = Square::Piece;
        Some(grid)
    }
}
