//! Periodic pairings of the plane's cells.

pub(super) mod blockade;
mod cover;

use std::fmt;

use rules::achievement::{Goal, Point};

/// The shifts that map a paving to itself: the sums of `width:0` and `shift:height`. Every lattice
/// has exactly one such form with `0 <= shift < width`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Lattice {
    pub width: i64,
    pub height: i64,
    pub shift: i64,
}

impl Lattice {
    /// Every lattice whose block has `area` cells.
    pub fn of_area(area: i64) -> impl Iterator<Item = Self> {
        let widths = (1..=area).rev().filter(move |width| area % width == 0);
        widths.flat_map(move |width| {
            (0..width).map(move |shift| Self { width, height: area / width, shift })
        })
    }

    /// One cell of each class, in the order of their numbers.
    pub fn block(self) -> impl Iterator<Item = Point> {
        Point::rectangle(self.width, self.height)
    }

    /// The number of the block's cell to which the lattice shifts `point`.
    pub const fn class(self, point: Point) -> usize {
        let (band, y) = (point.y.div_euclid(self.height), point.y.rem_euclid(self.height));
        (y * self.width + (point.x - band * self.shift).rem_euclid(self.width)) as usize
    }
}

/// A periodic pairing of neighbouring cells. It prints as in a proof.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Paving {
    lattice: Lattice,
    /// For each class, the step to the partner; `0:0` if there is none.
    steps: Vec<Point>,
}

impl Paving {
    /// The cell paired with `point`, if it has one.
    pub fn partner(&self, point: Point) -> Option<Point> {
        Some(point + self.steps[self.lattice.class(point)]).filter(|&partner| partner != point)
    }

    /// Two shifts that generate all its periods.
    pub const fn periods(&self) -> [Point; 2] {
        [Point::new(self.lattice.width, 0), Point::new(self.lattice.shift, self.lattice.height)]
    }

    /// Whether every copy of `goal` holds a whole pair.
    pub fn blocks(&self, goal: &Goal) -> bool {
        goal.forms().iter().all(|form| {
            self.lattice.block().all(|corner| {
                let copy: Vec<Point> = form.iter().map(|&cell| corner + cell.into()).collect();
                copy.iter().filter_map(|&cell| self.partner(cell)).any(|at| copy.contains(&at))
            })
        })
    }

    /// The lines of a drawing of the cells from `0:0`, at least a block of them. Each cell is a
    /// dot, with a stroke towards its partner.
    pub fn picture(&self) -> Vec<String> {
        let (width, height) = (self.lattice.width.max(6), self.lattice.height.max(4));
        let joined = |a: Point, b: Point| self.partner(a) == Some(b);
        // Cells stand at even coordinates, and each stroke halfway between its two.
        let mark = |x: i64, y: i64| {
            let low = Point::new(x.div_euclid(2), y.div_euclid(2));
            let high = Point::new(x, y) - low;
            let rising = joined(Point::new(low.x, high.y), Point::new(high.x, low.y));
            match (x & 1, y & 1, joined(low, high), rising) {
                (0, 0, ..) => 'o',
                (_, _, false, false) => ' ',
                (1, 0, ..) => '-',
                (0, 1, ..) => '|',
                (_, _, true, false) => '\\',
                (_, _, false, true) => '/',
                (_, _, true, true) => 'X',
            }
        };
        let line = |y| (-1..2 * width).map(|x| mark(x, y)).collect::<String>().trim_end().into();
        let lines = (-1..2 * height).map(|y| (y, line(y)));
        let is_margin = |y| y < 0 || y == 2 * height - 1;
        lines
            .filter(|(y, line): &(i64, String)| !(is_margin(*y) && line.is_empty()))
            .map(|(_, line)| line)
            .collect()
    }
}

impl fmt::Display for Paving {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Lattice { width, height, shift } = self.lattice;
        write!(f, "{width} {height} {shift}")?;
        self.steps.iter().try_for_each(|step| write!(f, " {step}"))
    }
}
