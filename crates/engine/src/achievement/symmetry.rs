//! The permutations of a board's cells that carry sets to sets.

use std::fmt;

use rules::{
    Cell, Flip, Square,
    achievement::{Board, Layout},
};

use crate::search::{Bits, Budget, Reservation, Stop};

/// A permutation of the cells. It prints as a line of a proof.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Symmetry<'a> {
    pub number: usize,
    images: &'a [u16],
}

impl Symmetry<'_> {
    #[inline(always)]
    pub fn cell(self, cell: u32) -> u32 {
        self.images[cell as usize].into()
    }

    #[inline(always)]
    pub fn image<B: Bits>(self, cells: B) -> B {
        B::from_ones(cells.ones().map(|cell| self.cell(cell)))
    }

    /// The cells that are carried into `cells`.
    pub fn source<B: Bits>(self, cells: B) -> B {
        B::from_ones((0..self.images.len() as u32).filter(|&cell| cells.has(self.cell(cell))))
    }
}

impl fmt::Display for Symmetry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("symmetry")?;
        self.images.iter().try_for_each(|image| write!(f, " {image}"))
    }
}

/// A group of symmetries, less the identity.
pub struct Symmetries {
    permutations: Vec<Vec<u16>>,
    _held: Reservation,
}

impl Symmetries {
    /// Those of the layout that also carry holes to holes.
    pub fn new(board: &Board, budget: &Budget) -> Result<Self, Stop> {
        let size = board.squares().len();
        let (count, permutation): (usize, Box<dyn Fn(usize) -> Vec<u16>>) = match *board.layout() {
            Layout::Grid { rows, cols, torus, .. } => {
                let size = (rows, cols);
                let flips: Vec<Flip> = Flip::all().filter(|flip| flip.size(size) == size).collect();
                let count = flips.len() * if torus { rows * cols } else { 1 };
                (
                    count,
                    Box::new(move |at| of_grid(size, flips[at % flips.len()], at / flips.len())),
                )
            }
            Layout::Cube { side } => {
                (if side == 4 { 192 } else { 48 }, Box::new(move |at| of_cube(side, at)))
            }
            Layout::Listed { .. } => (0, Box::new(|_| Vec::new())),
        };
        let held = budget.memory().reserve(count * (2 * size + 40))?;
        let is_hole = |cell: usize| board.squares()[cell] == Square::Filled;
        let mut permutations: Vec<_> = (0..count).map(permutation).collect();
        permutations.retain(|images| {
            !images.is_sorted() && (0..size).all(|at| is_hole(at) == is_hole(images[at].into()))
        });
        permutations.sort_unstable();
        permutations.dedup();
        Ok(Self { permutations, _held: held })
    }

    pub fn iter(&self) -> impl Iterator<Item = Symmetry<'_>> {
        self.permutations.iter().enumerate().map(|(number, images)| Symmetry { number, images })
    }

    /// The least image of a position, and the symmetry that gives it unless it is the least itself.
    #[inline(always)]
    pub fn canonical<B: Bits>(&self, stones: [B; 2]) -> ([B; 2], Option<Symmetry<'_>>) {
        let mut least = (stones, None);
        for symmetry in self.iter() {
            let first = symmetry.image(stones[0]);
            if first <= least.0[0] {
                let image = [first, symmetry.image(stones[1])];
                if image < least.0 {
                    least = (image, Some(symmetry));
                }
            }
        }
        least
    }

    /// The symmetries that carry one position to another.
    pub fn between<B: Bits>(&self, from: [B; 2], to: [B; 2]) -> impl Iterator<Item = Symmetry<'_>> {
        self.iter().filter(move |map| map.image(from[0]) == to[0] && map.image(from[1]) == to[1])
    }
}

/// A shift round the torus, then a flip.
fn of_grid((rows, cols): (usize, usize), flip: Flip, shift: usize) -> Vec<u16> {
    let image = |cell: usize| {
        let shifted = Cell::new((cell / cols + shift / cols) % rows, (cell + shift) % cols);
        let Cell { row, col } = flip.cell(shifted, (rows, cols));
        (row * cols + col) as u16
    };
    (0..rows * cols).map(image).collect()
}

/// One of the 48 symmetries of a cube. On side 4 there are four times as many, since any
/// relabelling of the coordinates that commutes with reversal keeps lines straight.
fn of_cube(side: usize, number: usize) -> Vec<u16> {
    const AXES: [[usize; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    const LABELS: [[usize; 4]; 3] = [[0, 2, 1, 3], [1, 0, 3, 2], [1, 3, 0, 2]];
    let (mirrors, axes) = (number % 8, AXES[number / 8 % 6]);
    let relabel = |at: usize| (number / 48).checked_sub(1).map_or(at, |labels| LABELS[labels][at]);
    let image = |cell: usize| {
        let from = [cell % side, cell / side % side, cell / side / side].map(relabel);
        let to = |axis: usize| {
            let at = from[axes[axis]];
            if mirrors >> axis & 1 == 0 { at } else { side - 1 - at }
        };
        (to(0) + side * (to(1) + side * to(2))) as u16
    };
    (0..side.pow(3)).map(image).collect()
}
