//! A permutation of the cells that carries each side's sets to his sets.

use rules::achievement::{Board, Side};

use super::index;
use crate::{Limits, Line, Rejection, Words};

pub struct Symmetry {
    /// The image of each cell.
    pub cells: Vec<usize>,
    /// For each side, the number of the image of each of his sets.
    pub sets: [Vec<usize>; 2],
}

impl Symmetry {
    /// Reads and checks the words after `symmetry`.
    pub fn read(
        board: &Board,
        line: &Line,
        mut words: Words,
        limits: &Limits,
    ) -> Result<Self, Rejection> {
        let size = board.squares().len();
        limits.keep(16 * (size + board.sets(Side::O).len() + board.sets(Side::X).len()) + 256)?;
        let (mut cells, mut seen) = (Vec::new(), vec![false; size]);
        for _ in 0..size {
            let cell = index(line, words.word("a cell")?, size, "a cell")?;
            if std::mem::replace(&mut seen[cell], true) {
                return Err(line.reject(format!("cell {cell} is the image of two cells")));
            }
            cells.push(cell);
        }
        words.finish()?;
        let mut sets = [Vec::new(), Vec::new()];
        for side in Side::BOTH {
            for set in board.sets(side) {
                limits.tick()?;
                let mut image: Vec<usize> = set.iter().map(|&cell| cells[cell]).collect();
                image.sort_unstable();
                let lost = |_| line.reject(format!("the image of the set {set:?} is no set"));
                sets[side as usize].push(board.sets(side).binary_search(&image).map_err(lost)?);
            }
        }
        Ok(Self { cells, sets })
    }
}

/// `things` with each moved to its place in `images`, which is a permutation.
pub fn moved<T: Copy>(things: &[T], images: &[usize]) -> Vec<T> {
    let mut moved = things.to_vec();
    things.iter().zip(images).for_each(|(&thing, &image)| moved[image] = thing);
    moved
}
