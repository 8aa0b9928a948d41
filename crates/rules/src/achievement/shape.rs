//! Polyominoes: Harary's animals.

use std::fmt;

use crate::{Cell, Flip, Grid, InputError, Square};

/// Harary's names, then Golomb's letters for the pentominoes.
const NAMED: [(&str, &str); 22] = [
    ("Elam", "#"),
    ("Domino", "##"),
    ("Tic", "###"),
    ("El", "##|#."),
    ("Skinny", "####"),
    ("Elly", "###|#.."),
    ("Knobby", "###|.#."),
    ("Tippy", "##.|.##"),
    ("Fatty", "##|##"),
    ("Snaky", "####.|...##"),
    ("F", ".##|##.|.#."),
    ("I", "#####"),
    ("L", "####|#..."),
    ("N", "###.|..##"),
    ("P", "###|##."),
    ("T", "###|.#.|.#."),
    ("U", "#.#|###"),
    ("V", "###|#..|#.."),
    ("W", "##.|.##|..#"),
    ("X", ".#.|###|.#."),
    ("Y", "####|.#.."),
    ("Z", "##.|.#.|.##"),
];

const EXAMPLE: &str = "##.|.##";

/// A polyomino in one orientation, pushed against the top and the left. It prints as a picture.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    cells: Vec<Cell>,
}

impl Shape {
    /// The most cells of a shape.
    pub const MAX_CELLS: usize = 64;

    /// The shape of `cells`, which must be joined by their edges.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Result<Self, InputError> {
        let cells: Vec<Cell> = cells.into_iter().take(Self::MAX_CELLS + 1).collect();
        let cause = if cells.is_empty() {
            "the shape is empty; draw its cells with `#`".into()
        } else if cells.len() > Self::MAX_CELLS {
            format!("a shape may have at most {} cells", Self::MAX_CELLS)
        } else if let Some(cell) = cut_off(&cells) {
            format!("the shape is disconnected: no chain of edges joins {} to {cell}", cells[0])
        } else {
            return Ok(Self::pushed_home(cells));
        };
        Err(InputError::about("shape", cause, EXAMPLE))
    }

    /// Reads a picture as it prints, or one of the [`Self::names`].
    pub fn parse(text: &str) -> Result<Self, InputError> {
        if let Some(shape) = Self::named(text) {
            return Ok(shape);
        }
        let about_shape = |error: InputError| InputError::about("shape", error.cause, EXAMPLE);
        let grid = Grid::parse(text).map_err(about_shape)?;
        grid.allow_only(&[Square::Free, Square::Filled], "").map_err(about_shape)?;
        Self::new(grid.cells_with(Square::Filled))
    }

    /// Harary's names, then Golomb's letters.
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMED.iter().map(|(name, _)| *name)
    }

    /// The shape with one of Harary's names or Golomb's letters, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let (_, picture) = NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        let cells = picture.split('|').enumerate().flat_map(|(row, line)| {
            line.match_indices('#').map(move |(col, _)| Cell::new(row, col))
        });
        Some(Self { cells: cells.collect() })
    }

    /// Its name, in whatever orientation it lies.
    pub fn name(&self) -> Option<&'static str> {
        let images = self.images();
        let fits = |name: &&str| Self::named(name).is_some_and(|shape| images.contains(&shape));
        Self::names().find(fits)
    }

    /// Its cells, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Its height.
    pub fn rows(&self) -> usize {
        self.cells.iter().map(|cell| cell.row + 1).max().unwrap_or(0)
    }

    /// Its width.
    pub fn cols(&self) -> usize {
        self.cells.iter().map(|cell| cell.col + 1).max().unwrap_or(0)
    }

    /// Its distinct images under the eight turns and mirrorings, least first.
    pub fn images(&self) -> Vec<Self> {
        let size = (self.rows(), self.cols());
        let image = |flip: Flip| {
            Self::pushed_home(self.cells.iter().map(|&cell| flip.cell(cell, size)).collect())
        };
        let mut images: Vec<Self> = Flip::all().map(image).collect();
        images.sort();
        images.dedup();
        images
    }

    /// The one image that stands for all eight.
    #[must_use]
    pub fn canonical(&self) -> Self {
        self.images().swap_remove(0)
    }

    fn pushed_home(mut cells: Vec<Cell>) -> Self {
        let top = cells.iter().map(|cell| cell.row).min().unwrap_or(0);
        let left = cells.iter().map(|cell| cell.col).min().unwrap_or(0);
        cells.iter_mut().for_each(|cell| *cell = Cell::new(cell.row - top, cell.col - left));
        cells.sort();
        cells.dedup();
        Self { cells }
    }
}

/// A cell that no chain of edges joins to the first.
fn cut_off(cells: &[Cell]) -> Option<Cell> {
    let (mut frontier, mut rest) = (vec![cells[0]], cells.to_vec());
    while let Some(from) = frontier.pop() {
        let near = |cell: &mut Cell| cell.row.abs_diff(from.row) + cell.col.abs_diff(from.col) <= 1;
        frontier.extend(rest.extract_if(.., near));
    }
    rest.first().copied()
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let square = |cell| if self.cells.contains(&cell) { Square::Filled } else { Square::Free };
        Grid::from_fn(self.rows(), self.cols(), square).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_is_a_different_shape_that_reads_back_from_each_image() {
        for (name, _) in NAMED {
            for image in Shape::parse(&name.to_lowercase()).unwrap().images() {
                assert_eq!(image.name(), Some(name));
                assert_eq!(Shape::parse(&image.to_string()), Ok(image));
            }
        }
    }

    #[test]
    fn the_pentominoes_have_63_orientations() {
        let count = |letter: char| Shape::named(&letter.to_string()).unwrap().images().len();
        assert_eq!("FILNPTUVWXYZ".chars().map(count).sum::<usize>(), 63);
    }
}
