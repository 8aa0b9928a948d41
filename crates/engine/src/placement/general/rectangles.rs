//! Bynum's game on rectangles. A move takes a whole line, so it leaves two rectangles, and a
//! region is just two numbers.

use rules::{Grid, placement::Side};

use super::geometry::{Geometry, Part};

/// A region is its shorter side, which is its height, above its longer side in the low 32 bits.
pub struct Rectangles;

impl Rectangles {
    fn standing(rows: u32, cols: u32) -> Part<u64> {
        let region = u64::from(rows.min(cols)) << 32 | u64::from(rows.max(cols));
        Part { region, turned: rows > cols, size: rows * cols }
    }
}

impl Geometry for Rectangles {
    type Given = Grid;
    type Region = u64;
    /// The rows and columns of the smaller rectangle, then of the larger.
    type Remains = [(u32, u32); 2];

    /// There are so few rectangles that all are worth it.
    const SMALL: u32 = u32::MAX;

    fn layout(&self) -> String {
        "rectangles".into()
    }

    fn holds(&self, grid: &Grid) -> bool {
        // The search recurses once for each line.
        grid.rows() + grid.cols() <= 4096
    }

    fn part(&self, grid: &Grid) -> Part<u64> {
        Self::standing(grid.rows() as u32, grid.cols() as u32)
    }

    fn moves(&self, region: u64, side: Side) -> impl Iterator<Item = Self::Remains> {
        let (rows, cols) = ((region >> 32) as u32, region as u32);
        let lines = if side == Side::Vertical { cols } else { rows };
        (0..lines.div_ceil(2)).map(move |line| {
            [line, lines - 1 - line]
                .map(|kept| if side == Side::Vertical { (rows, kept) } else { (kept, cols) })
        })
    }

    fn parts(&self, &remains: &Self::Remains) -> impl Iterator<Item = Part<u64>> {
        remains
            .into_iter()
            .map(|(rows, cols)| Self::standing(rows, cols))
            .filter(|part| part.size > 0)
    }

    /// Lines near the edge come first.
    fn priority(&self, &[(rows, cols), _]: &Self::Remains, _: Side) -> i32 {
        -((rows * cols) as i32)
    }
}
