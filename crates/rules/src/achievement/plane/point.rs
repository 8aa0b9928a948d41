//! A cell of the plane.

use std::{
    fmt,
    ops::{Add, Sub},
    str::FromStr,
};

use crate::{Cell, InputError, Move};

/// A cell of the plane, or a step between two. It is written `x:y`.
///
/// Text gives only 32-bit coordinates, so that sums of them cannot overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The column, counted to the right.
    pub x: i64,
    /// The row, counted downwards.
    pub y: i64,
}

impl Point {
    /// The point in column `x` and row `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The cell of a board whose top left corner is `0:0`, unless this is above or left of it.
    pub fn cell(self) -> Option<Cell> {
        Some(Cell::new(self.y.try_into().ok()?, self.x.try_into().ok()?))
    }

    /// The point that `step` takes, unless it is of another game or past the 32-bit coordinates.
    pub fn of_move(step: &Move) -> Option<Self> {
        let &Move::Point { x, y } = step else { return None };
        i32::try_from(x).and(i32::try_from(y)).is_ok().then_some(Self { x, y })
    }

    /// The points of the rectangle from `0:0`, in reading order.
    pub fn rectangle(width: i64, height: i64) -> impl Iterator<Item = Self> {
        (0..height).flat_map(move |y| (0..width).map(move |x| Self::new(x, y)))
    }

    /// The top left and bottom right corners of the least rectangle that holds `points`.
    pub fn bounds(points: impl IntoIterator<Item = Self>) -> Option<[Self; 2]> {
        points.into_iter().map(|point| [point; 2]).reduce(|[low, high], [Self { x, y }, _]| {
            [Self::new(low.x.min(x), low.y.min(y)), Self::new(high.x.max(x), high.y.max(y))]
        })
    }
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        Self::new(cell.col as i64, cell.row as i64)
    }
}

impl From<Point> for Move {
    fn from(Point { x, y }: Point) -> Self {
        Self::Point { x, y }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, step: Self) -> Self {
        Self::new(self.x + step.x, self.y + step.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, step: Self) -> Self {
        Self::new(self.x - step.x, self.y - step.y)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.x, self.y)
    }
}

impl FromStr for Point {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let number = |text: &str| text.parse::<i32>().ok().map(i64::from);
        let point = text.split_once(':').and_then(|(x, y)| Some(Self::new(number(x)?, number(y)?)));
        point.ok_or_else(|| {
            let cause = "a cell of the plane is x:y, two whole numbers of at most nine digits";
            InputError::new(format!("move {}", InputError::quote(text)), cause, "3:-1")
        })
    }
}
