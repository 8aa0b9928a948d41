//! Domineering in normal play, and in [`misere`]. `docs/methods/domineering.md` describes the methods.
//!
//! This file reduces a sum of boards to what has to be searched. Regions that are numbers are added
//! up, regions a quarter turn apart cancel, and the rest are packed on to one bitboard.

mod appraiser;
mod bands;
mod board;
mod cut;
mod desk;
mod dominance;
mod lattice;
mod library;
mod memo;
pub mod misere;
mod outcomes;
mod packing;
mod picture;
mod search;
mod shape;
mod sizes;
mod store;
mod strips;
mod sum;
#[cfg(test)]
mod tests;
mod workshop;

use rules::{
    Cell, Grid, Square,
    placement::{DOMINEERING, Move, Region, Side, regions},
};
use rustc_hash::{FxHashMap, FxHashSet};

use self::{
    packing::Packing,
    sum::ONE,
    workshop::{TOO_LARGE, Task, Widest, Win, Workshop},
};
use super::mirror::{least_flip, transposed};
use crate::{Budget, Stop, bits::Bits};

/// The most cells of a region whose exact value is quick to find.
const SMALL_REGION: usize = 28;

/// The engine, with the tables that it keeps between questions.
#[derive(Default)]
pub struct Solver {
    workshop: Option<Workshop>,
}

/// A region, and the board that it lies on.
struct Term {
    board: usize,
    region: Region,
}

impl Term {
    fn domino(&self, first: Cell, side: Side) -> Move {
        let first = self.region.on_board(first);
        let (down, right) = side.along(1);
        let second = Cell::new(first.row + down as usize, first.col + right as usize);
        Move { board: self.board, cells: vec![first, second] }
    }
}

/// The regions of `boards` that have more than one cell.
fn terms_of(boards: &[Grid]) -> impl Iterator<Item = Term> {
    let terms = |(board, grid)| regions(grid).into_iter().map(move |region| Term { board, region });
    boards.iter().enumerate().flat_map(terms).filter(|term| term.region.grid.squares().len() > 1)
}

/// A position as a sum.
#[derive(Default)]
struct Terms {
    /// The regions that are numbers, and their total for the mover.
    numbers: Vec<Term>,
    number: i64,
    /// The other regions, less those that cancel.
    open: Vec<Term>,
}

/// What is known of the open regions plus the number before any search.
enum Plan {
    Settled(Option<Win>),
    Search { grid: Grid, patience: u64 },
}

impl Solver {
    /// Whether `side`, to move, wins the sum of `boards`.
    pub fn wins(&mut self, boards: &[Grid], side: Side, budget: &Budget) -> Result<bool, Stop> {
        let terms = self.terms(boards, side, budget)?;
        let open: Vec<_> = terms.open.iter().map(|term| &term.region.grid).collect();
        match self.plan(&open, terms.number, side, budget)? {
            Plan::Settled(win) => Ok(win.is_some()),
            Plan::Search { grid, patience } => self
                .workshop(budget)?
                .wins(Task { grid: &grid, number: terms.number, mover: side, patience }, budget),
        }
    }

    /// A move with which `side` wins the sum of `boards`.
    pub fn winning_move(
        &mut self,
        boards: &[Grid],
        side: Side,
        budget: &Budget,
    ) -> Result<Option<Move>, Stop> {
        let terms = self.terms(boards, side, budget)?;
        let open: Vec<_> = terms.open.iter().map(|term| &term.region.grid).collect();
        let win = match self.plan(&open, terms.number, side, budget)? {
            Plan::Settled(win) => win,
            Plan::Search { grid, patience } => self
                .workshop(budget)?
                .solve(Task { grid: &grid, number: terms.number, mover: side, patience }, budget)?,
        };
        match win {
            None => Ok(None),
            Some(Win::InNumber) => self.move_in_numbers(boards, &terms.numbers, side, budget),
            Some(Win::Domino(cell)) => {
                let place = Packing::new(&open).locate(&open, cell);
                Ok(place.map(|(term, first)| terms.open[term].domino(first, side)))
            }
        }
    }

    /// The position is won, but by no move in an open region; so a move in one of `numbers` wins.
    fn move_in_numbers(
        &mut self,
        boards: &[Grid],
        numbers: &[Term],
        side: Side,
        budget: &Budget,
    ) -> Result<Option<Move>, Stop> {
        let mut seen = FxHashSet::default();
        for term in numbers.iter().filter(|term| seen.insert(&term.region.grid)) {
            // In a line, no move is better than the one at its end.
            let grid = &term.region.grid;
            let tried = if grid.rows().min(grid.cols()) == 1 { 1 } else { usize::MAX };
            for cells in DOMINEERING.moves(grid, side).take(tried) {
                let (step, mut next) = (term.domino(cells[0], side), boards.to_vec());
                step.cells.iter().for_each(|&cell| next[step.board][cell] = Square::Filled);
                if !self.wins(&next, side.opponent(), budget)? {
                    return Ok(Some(step));
                }
            }
        }
        unreachable!("a won position has a winning move")
    }

    fn terms(&mut self, boards: &[Grid], side: Side, budget: &Budget) -> Result<Terms, Stop> {
        let mut terms = Terms::default();
        for Term { board, region } in terms_of(boards) {
            budget.check()?;
            let number = match (region.grid.rows() as i64, region.grid.cols() as i64) {
                (rows @ 1, cols) | (rows, cols @ 1) => Some((rows / 2 - cols / 2) * i64::from(ONE)),
                _ => self.workshop(budget)?.number(&region.grid, budget)?.map(i64::from),
            };
            terms.number += number.unwrap_or(0) * if side == Side::Vertical { 1 } else { -1 };
            let list = if number.is_some() { &mut terms.numbers } else { &mut terms.open };
            list.push(Term { board, region });
        }
        if terms.open.len() > 1 {
            terms.open = without_opposites(terms.open, budget)?;
        }
        Ok(terms)
    }

    fn plan(
        &mut self,
        open: &[&Grid],
        number: i64,
        mover: Side,
        budget: &Budget,
    ) -> Result<Plan, Stop> {
        if open.is_empty() {
            return Ok(Plan::Settled((number > 0).then_some(Win::InNumber)));
        }
        let (packing, workshop) = (Packing::new(open), self.workshop(budget)?);
        let fits = packing.bits() <= Widest::WIDTH as usize;
        if let &[grid] = open
            && grid.is_empty()
            && grid.rows().max(grid.cols()) >= 2 * grid.rows().min(grid.cols())
        {
            let task = Task { grid, number, mover, patience: u64::MAX };
            let plain = fits && workshop.glance(task, budget)?.is_some();
            if !plain && let Some(win) = strips::settle(workshop, task, budget)? {
                return Ok(Plan::Settled(win.map(Win::Domino)));
            }
        }
        // Many small regions are better left to the engine that adds their values, unless it is easy.
        let small = |grid: &&Grid| grid.cells_with(Square::Free).count() <= SMALL_REGION;
        let patience = if open.len() > 2 && open.iter().all(small) { 5000 } else { u64::MAX };
        if fits { Ok(Plan::Search { grid: packing.grid(open), patience }) } else { Err(TOO_LARGE) }
    }

    fn workshop(&mut self, budget: &Budget) -> Result<&mut Workshop, Stop> {
        let workshop = match self.workshop.take() {
            Some(workshop) => workshop,
            None => Workshop::new(budget, budget.memory().total() / 2)?,
        };
        Ok(self.workshop.insert(workshop))
    }
}

/// Drops pairs of regions that are a quarter turn apart: each move in one is answered in the other.
fn without_opposites(terms: Vec<Term>, budget: &Budget) -> Result<Vec<Term>, Stop> {
    let mut unpaired: FxHashMap<Grid, Vec<Term>> = FxHashMap::default();
    for term in terms {
        budget.check()?;
        let grid = &term.region.grid;
        if unpaired.get_mut(&least_flip(&transposed(grid))).and_then(Vec::pop).is_none() {
            unpaired.entry(least_flip(grid)).or_default().push(term);
        }
    }
    Ok(unpaired.into_values().flatten().collect())
}
