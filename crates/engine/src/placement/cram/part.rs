//! The regions of a sum of boards.

use rules::{
    Cell, Grid, Square,
    placement::{Move, Region, regions},
};

use crate::{Budget, Stop};

/// A region with a move in it.
pub struct Part {
    board: usize,
    region: Region,
}

impl Part {
    /// The parts of `boards`, from the smallest to the largest.
    pub fn all(boards: &[Grid], budget: &Budget) -> Result<Vec<Self>, Stop> {
        let mut parts = Vec::new();
        for (board, grid) in boards.iter().enumerate() {
            budget.check()?;
            let live = regions(grid).into_iter().filter(|region| region.grid.squares().len() > 1);
            parts.extend(live.map(|region| Self { board, region }));
        }
        parts.sort_by_cached_key(Self::size);
        Ok(parts)
    }

    /// The region, cut out of its board.
    pub const fn grid(&self) -> &Grid {
        &self.region.grid
    }

    /// How many cells it has.
    pub fn size(&self) -> usize {
        self.grid().squares().iter().filter(|&&square| square == Square::Free).count()
    }

    /// The move that takes these cells of [`Self::grid`].
    pub fn step(&self, mut cells: Vec<Cell>) -> Move {
        cells.iter_mut().for_each(|cell| *cell = self.region.on_board(*cell));
        cells.sort();
        Move { board: self.board, cells }
    }
}
