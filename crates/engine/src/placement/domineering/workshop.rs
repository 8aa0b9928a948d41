//! The tables and threads behind a search, at whichever width its board needs.

use std::sync::{Mutex, PoisonError};

use rules::{Cell, Grid, placement::Side};

use super::{
    appraiser::{Appraiser, EXACT_CELLS},
    board::{Board, Frame, bits_for},
    desk::Desk,
    lattice::Lattice,
    library::Library,
    outcomes::Outcomes,
    search::{Search, Step},
    shape::Shape,
    sum::{ONE, Score, score},
};
use crate::{
    Budget, Meter, Stop,
    bits::{Bits, Wide},
    parallel::race,
    with_width,
};

/// The widest bitboard.
pub type Widest = Wide<8>;

/// The answer for a board that no bitboard holds.
pub const TOO_LARGE: Stop =
    Stop::Beyond("the board is too large to search, and no theorem settles it");

/// How a position is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Win {
    /// By a domino whose first cell is this.
    Domino(Cell),
    /// By a move in the number, and by no domino.
    InNumber,
}

/// The free cells of a grid, plus a number that is positive when it favours the mover.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub grid: &'a Grid,
    pub number: i64,
    pub mover: Side,
    /// The positions after which a search ends with [`TOO_LONG`](super::search::TOO_LONG).
    pub patience: u64,
}

/// A table for each width, made when it is first needed.
#[derive(Default)]
pub struct Tables(Option<Outcomes<u128>>, Option<Outcomes<Wide<3>>>, Option<Outcomes<Widest>>);

/// A width that has a table.
pub trait Width: Bits {
    fn table(tables: &mut Tables) -> &mut Option<Outcomes<Self>>;
}

macro_rules! widths {
    ($($bits:ty: $field:tt),*) => {$(
        impl Width for $bits {
            fn table(tables: &mut Tables) -> &mut Option<Outcomes<Self>> {
                &mut tables.$field
            }
        }
    )*};
}

widths!(u128: 0, Wide<3>: 1, Widest: 2);

/// Evaluates an expression at the width that a grid needs.
macro_rules! at_width {
    ($grid:expr, $name:ident => $body:expr) => {
        with_width!(bits_for($grid.rows(), $grid.cols()), $name in [u128, Wide<3>, Widest] => $body, else Err(TOO_LARGE))
    };
}

/// What is kept from one search to the next.
pub struct Workshop {
    library: Library,
    /// One for each thread.
    appraisers: Vec<Mutex<Appraiser>>,
    tables: Tables,
    table_bytes: usize,
}

impl Workshop {
    /// A workshop whose tables of positions grow to `table_bytes`.
    pub fn new(budget: &Budget, table_bytes: usize) -> Result<Self, Stop> {
        let memory = budget.memory();
        Ok(Self {
            library: Library::new(memory, memory.total() / 4)?,
            appraisers: vec![Appraiser::new(memory)?.into()],
            tables: Tables::default(),
            table_bytes,
        })
    }

    /// The value of a region, if it is small and a number.
    pub fn number(&mut self, region: &Grid, budget: &Budget) -> Result<Option<Score>, Stop> {
        if bits_for(region.rows(), region.cols()) > 64 {
            return Ok(None);
        }
        let lattice = Lattice { stride: region.cols() as u32 + 1 };
        let free = region.cells().filter(|&cell| region.is_free(cell));
        let cells =
            u64::from_ones(free.map(|cell| cell.row as u32 * lattice.stride + cell.col as u32));
        let Some(shape) = Shape::of(cells, lattice).filter(|_| cells.count() <= EXACT_CELLS) else {
            return Ok(None);
        };
        let appraiser = self.appraisers[0].get_mut().unwrap_or_else(PoisonError::into_inner);
        let value = appraiser.value(shape, &self.library, &mut budget.meter())?;
        Ok(appraiser.values.as_number(value).map(score))
    }

    /// Whether the mover wins, if the bounds show it with no search.
    pub fn glance(&mut self, task: Task, budget: &Budget) -> Result<Option<bool>, Stop> {
        at_width!(task.grid, B => self.alone::<B, _>(task, budget, |search, board| search.verdict(board)))
    }

    /// Whether the mover wins.
    pub fn wins(&mut self, task: Task, budget: &Budget) -> Result<bool, Stop> {
        at_width!(task.grid, B => self.together::<B, _>(task, budget, |search, board| search.wins(board)))
    }

    /// How the mover wins, if she does.
    pub fn solve(&mut self, task: Task, budget: &Budget) -> Result<Option<Win>, Stop> {
        at_width!(task.grid, B => self.together::<B, _>(task, budget, |search, board| {
            Ok(search.solve(board)?.map(|step| match step {
                Step::Domino(top) => Win::Domino(search.frame().cell(task.mover, top)),
                Step::Number => Win::InNumber,
            }))
        }))
    }

    /// The pieces of a cut by which the mover's opponent wins, if the bound finds one.
    pub fn refutation(
        &mut self,
        task: Task,
        budget: &Budget,
    ) -> Result<Option<Vec<Vec<Cell>>>, Stop> {
        at_width!(task.grid, B => self.alone::<B, _>(task, budget, |search, board| search.refutation(board)))
    }

    /// Does `work` on this thread.
    fn alone<B: Width, R>(
        &mut self,
        task: Task,
        budget: &Budget,
        work: impl FnOnce(&mut Search<B>, Board<B>) -> Result<R, Stop>,
    ) -> Result<R, Stop> {
        let outcomes = self.table::<B>(budget)?;
        let result = self.run(task, &outcomes, &mut budget.meter(), work);
        *B::table(&mut self.tables) = Some(outcomes);
        result
    }

    /// Does `work` on all threads.
    fn together<B: Width, R: Send>(
        &mut self,
        task: Task,
        budget: &Budget,
        work: impl Fn(&mut Search<B>, Board<B>) -> Result<R, Stop> + Sync,
    ) -> Result<R, Stop> {
        while self.appraisers.len() < budget.threads() {
            self.appraisers.push(Appraiser::new(budget.memory())?.into());
        }
        let outcomes = self.table::<B>(budget)?;
        let result = race(budget, |meter| self.run(task, &outcomes, meter, &work));
        *B::table(&mut self.tables) = Some(outcomes);
        result
    }

    /// Takes out the table of a width. The others give way when memory is short.
    fn table<B: Width>(&mut self, budget: &Budget) -> Result<Outcomes<B>, Stop> {
        let (kept, memory) = (B::table(&mut self.tables).take(), budget.memory());
        if memory.spare() < memory.total() / 2 {
            self.tables = Tables::default();
        }
        let topic = || format!("domineering/1 width {}", B::WIDTH);
        kept.map_or_else(
            || Outcomes::new(memory, self.table_bytes)?.saved_as(topic, |_, _| true, budget),
            Ok,
        )
    }

    fn run<B: Bits, R>(
        &self,
        Task { grid, number, mover, patience }: Task,
        outcomes: &Outcomes<B>,
        meter: &mut Meter,
        work: impl FnOnce(&mut Search<B>, Board<B>) -> Result<R, Stop>,
    ) -> Result<R, Stop> {
        // A number that outlasts every domino wins as surely as any greater one.
        let decisive = i64::from(Widest::WIDTH / 2 + 2) * i64::from(ONE);
        let frame = Frame::new(grid.rows(), grid.cols());
        let board = frame.board(grid, mover, number.clamp(-decisive, decisive) as Score);
        let appraiser =
            &mut *self.appraisers[meter.thread()].lock().unwrap_or_else(PoisonError::into_inner);
        let desk = Desk { appraiser, library: &self.library, meter };
        work(Search::new(&frame, outcomes, desk).at_most(patience), board)
    }
}
