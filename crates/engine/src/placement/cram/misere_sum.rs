//! A sum of regions in misère play: the largest is searched, beside the trees of the others.

use std::slice;

use rules::{
    Grid, Square,
    placement::{CRAM, Move, Side},
};

use super::engine::{Engine, Engines};
use crate::{
    placement::part::{self, Part},
    search::{Budget, Stop},
};

/// A sum in which there is a move.
pub struct MisereSum<'a> {
    largest: Part<'a>,
    others: Vec<Part<'a>>,
    /// The trees of `others`.
    trees: Vec<u32>,
    engines: &'a mut Engines,
    budget: &'a Budget,
}

impl<'a> MisereSum<'a> {
    /// The sum of `boards`, unless the game is over.
    pub fn new(
        boards: &'a [Grid],
        engines: &'a mut Engines,
        budget: &'a Budget,
    ) -> Result<Option<Self>, Stop> {
        let mut others = parts(boards, budget)?;
        let Some(largest) = others.pop() else { return Ok(None) };
        let trees = trees(&others, engines, budget)?;
        Ok(Some(Self { largest, others, trees, engines, budget }))
    }

    /// The misère Grundy value.
    pub fn value(mut self) -> Result<u32, Stop> {
        self.ask(Engine::value)
    }

    /// Whether the mover wins.
    pub fn wins(&mut self) -> Result<bool, Stop> {
        Ok(!self.ask(Engine::is_lost)?)
    }

    /// A winning move, if there is one.
    pub fn winning_move(mut self) -> Result<Option<Move>, Stop> {
        if let Some(cells) = self.ask(Engine::winning_move)? {
            return Ok(Some(self.largest.step(cells)));
        }
        if self.others.is_empty() || !self.wins()? {
            return Ok(None);
        }
        // Trees do not remember their cells, so the moves of the other parts are tried in turn.
        let (others, before) = (std::mem::take(&mut self.others), self.trees.clone());
        for (index, part) in others.iter().enumerate() {
            for cells in CRAM.moves(&part.grid, Side::Vertical) {
                let mut grid = Grid::clone(&part.grid);
                cells.iter().for_each(|&cell| grid[cell] = Square::Filled);
                let left = parts(slice::from_ref(&grid), self.budget)?;
                self.trees.clone_from(&before);
                self.trees.splice(index..=index, trees(&left, self.engines, self.budget)?);
                if !self.wins()? {
                    return Ok(Some(part.step(cells)));
                }
            }
        }
        unreachable!("a won position that is not over has a winning move")
    }

    fn ask<R>(
        &mut self,
        question: impl Fn(&(dyn Engine + 'static), &Grid, &[u32], &Budget) -> Result<R, Stop>,
    ) -> Result<R, Stop> {
        let grid = &*self.largest.grid;
        question(self.engines.fitting(grid, self.budget)?, grid, &self.trees, self.budget)
    }
}

/// The parts of `boards`, from the smallest to the largest.
fn parts<'a>(boards: &'a [Grid], budget: &Budget) -> Result<Vec<Part<'a>>, Stop> {
    let mut parts = Part::all(&CRAM, boards, budget).collect::<Result<Vec<_>, _>>()?;
    part::sort(&mut parts);
    Ok(parts)
}

fn trees(parts: &[Part], engines: &mut Engines, budget: &Budget) -> Result<Vec<u32>, Stop> {
    let tree = |part: &Part| {
        budget.check()?;
        engines.fitting(&part.grid, budget)?.worth(&part.grid, budget)
    };
    parts.iter().map(tree).collect()
}
