//! Where the chase takes place.

use std::{
    collections::BTreeSet,
    ops::{Add, Mul, Sub},
};

use super::Rectangle;
use crate::Cell;

/// A cell of a board or of the plane, or a step between two cells. Points sort in reading order.
///
/// On a board they count from the top left, and on the plane from where the piece started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// Grows downwards.
    pub row: i128,
    /// Grows to the right.
    pub col: i128,
}

impl Point {
    /// The point in `row` and `col`.
    pub const fn new(row: i128, col: i128) -> Self {
        Self { row, col }
    }

    /// The number of king's moves to `other`.
    pub fn distance(self, other: Self) -> i128 {
        (self.row - other.row).abs().max((self.col - other.col).abs())
    }

    /// The cell of the same row and column, unless one of them is negative or huge.
    pub fn cell(self) -> Option<Cell> {
        Some(Cell::new(self.row.try_into().ok()?, self.col.try_into().ok()?))
    }
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        Self::new(cell.row as i128, cell.col as i128)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, step: Self) -> Self {
        Self::new(self.row + step.row, self.col + step.col)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, step: Self) -> Self {
        Self::new(self.row - step.row, self.col - step.col)
    }
}

impl Mul<i128> for Point {
    type Output = Self;

    fn mul(self, times: i128) -> Self {
        Self::new(self.row * times, self.col * times)
    }
}

/// The cells, and which of them are eaten. The piece is not part of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Board {
    /// A rectangle.
    Finite(Rectangle),
    /// The plane, with its eaten cells.
    Plane(BTreeSet<Point>),
}

impl Board {
    /// Whether `point` is on the board and not eaten.
    pub fn is_free(&self, point: Point) -> bool {
        match self {
            Self::Finite(grid) => point.cell().is_some_and(|cell| grid.is_free(cell)),
            Self::Plane(eaten) => !eaten.contains(&point),
        }
    }

    /// The cell at the bottom right, unless this is the plane.
    pub fn last(&self) -> Option<Point> {
        match self {
            Self::Finite(grid) => Some(Cell::new(grid.rows() - 1, grid.cols() - 1).into()),
            Self::Plane(_) => None,
        }
    }

    /// The rings of cells outside `point`: 0 on the border, and negative off the board. The plane
    /// has no border.
    pub fn depth(&self, point: Point) -> Option<i128> {
        let room = self.last()? - point;
        Some(point.row.min(point.col).min(room.row).min(room.col))
    }

    /// The number of eaten cells.
    pub(super) fn eaten(&self) -> u64 {
        match self {
            Self::Finite(grid) => grid.eaten(),
            Self::Plane(eaten) => eaten.len() as u64,
        }
    }

    /// Eats a cell of the board.
    pub(super) fn eat(&mut self, point: Point) {
        match self {
            Self::Finite(grid) => grid.eat(point.cell().expect("it is on the board")),
            Self::Plane(eaten) => drop(eaten.insert(point)),
        }
    }

    /// The free cells other than `centre`, ring by ring from it. On the plane they never end.
    pub fn free_around(&self, centre: Point) -> impl Iterator<Item = Point> {
        const FAR: Point = Point::new(i128::MAX / 2, i128::MAX / 2);
        let (first, last) = self.last().map_or((FAR * -1, FAR), |last| (Point::default(), last));
        let ring = move |radius: i128| {
            let (left, right) = (centre.col - radius, centre.col + radius);
            let rows = (centre.row - radius).max(first.row)..=(centre.row + radius).min(last.row);
            let across = move |row| {
                (left.max(first.col)..=right.min(last.col)).map(move |col| Point::new(row, col))
            };
            let ends = [centre.row - radius, centre.row + radius].into_iter();
            let ends = ends.filter(move |row| (first.row..=last.row).contains(row));
            let sides = [left, right].into_iter();
            let sides = sides.filter(move |col| (first.col..=last.col).contains(col));
            let sides =
                sides.flat_map(move |col| rows.clone().map(move |row| Point::new(row, col)));
            let sides = sides.filter(move |point| (point.row - centre.row).abs() < radius);
            sides.chain(ends.flat_map(across))
        };
        let rings = 1..=centre.distance(first).max(centre.distance(last));
        rings.flat_map(ring).filter(|&point| self.is_free(point))
    }
}
