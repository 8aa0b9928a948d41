//! The values of all regions of some sizes, in any placement game. `docs/census.md` gives the method.
//!
//! Regions are grown a cell at a time, each once up to turning and mirroring. A move leaves only
//! smaller regions, whose values are already in one table, so nothing is searched.

mod orientation;
mod polyomino;
mod selection;
#[cfg(test)]
mod tests;
mod worker;

use std::{ops::RangeInclusive, panic, sync::Mutex, thread, time::Duration};

use rules::placement::Piece;
use rustc_hash::FxHashMap;
use values::{Game, Value};

pub use self::selection::Found;
use self::{
    orientation::Orientation,
    polyomino::Polyomino,
    selection::Selection,
    worker::{Known, Worker},
};
use crate::{
    Budget, Stop, ValueStore,
    search::{Reservation, on_deep_stack},
};

/// The rows and columns that every region must fit in, one way or the other.
pub const FRAME: (usize, usize) = (polyomino::ROWS, polyomino::COLS);

/// The most cells of which every region fits in the [`FRAME`].
pub const MAX_CELLS: usize = 16;

/// Which regions to examine, and which of them to report.
#[derive(Clone, Debug)]
pub struct Census {
    /// Left's pieces, then Right's.
    pub pieces: [Vec<Piece>; 2],
    /// The sizes of the regions.
    pub cells: RangeInclusive<usize>,
    /// The rows and columns that they fit in, turned if need be. It lies within the [`FRAME`].
    pub within: (usize, usize),
    /// Report only those that have this value, in some orientation.
    pub equal: Option<Game>,
    /// Report only so many, of the highest temperatures.
    pub hottest: Option<usize>,
}

/// What a census found.
#[derive(Debug, Default)]
pub struct Findings {
    /// How many regions were examined.
    pub examined: u64,
    /// Those chosen: the hottest first if that was asked, and otherwise the smallest.
    pub found: Vec<Found>,
    /// Every region of up to so many cells was examined and considered.
    pub complete_to: usize,
    /// The limit that ended it early.
    pub unfinished: Option<Stop>,
}

impl Census {
    /// Takes the census, and tells `on_size` how many cells the regions have whenever that changes.
    /// Each region valued counts as a node.
    pub fn take(&self, budget: &Budget, on_size: &dyn Fn(usize)) -> Findings {
        /// How long the values of an unfinished census may take to write.
        const GRACE: Duration = Duration::from_millis(200);
        let mut findings = Findings::default();
        let take = || {
            let mut run = Run::new(self, budget)?;
            let grown = run.all_sizes(&mut findings, on_size);
            let Run { mut store, selection, .. } = { run };
            if grown.is_err() {
                let memory = budget.memory().total();
                store.follow(&Budget::new(1, memory).renewed(Some(GRACE)));
            }
            let reported = selection.report(&mut store, &mut findings.found);
            if reported.is_err() {
                let last = findings.found.last().filter(|_| self.hottest.is_none());
                findings.complete_to =
                    findings.complete_to.min(last.map_or(0, |it| it.cells() - 1));
            }
            grown.and(reported)
        };
        findings.unfinished = on_deep_stack(take).err();
        findings
    }
}

struct Run<'a> {
    census: &'a Census,
    budget: &'a Budget,
    orientations: Vec<Orientation>,
    tables: Vec<FxHashMap<Polyomino, Value>>,
    store: ValueStore,
    workers: Vec<Worker>,
    selection: Selection,
    /// The regions of the size in hand, unless it is the last.
    regions: Vec<Polyomino>,
    held: Reservation,
}

/// How many parents a thread takes at a time.
const SHARE: usize = 64;

/// How many parents each thread has, on average, before the threads meet to pool their values.
const ROUND: usize = 32 * SHARE;

impl<'a> Run<'a> {
    fn new(census: &'a Census, budget: &'a Budget) -> Result<Self, Stop> {
        let (orientations, mut store) =
            (Orientation::all(&census.pieces), ValueStore::new(budget)?);
        let import = |game| {
            store.run(|values| values.import(game).and_then(|g| Ok([g, values.negative(g)?])))
        };
        let equal = census.equal.as_ref().map(import).transpose()?;
        let upright = census.within.0 > census.within.1;
        Ok(Self {
            census,
            budget,
            tables: vec![FxHashMap::default(); orientations.len()],
            store,
            workers: (0..budget.threads())
                .map(|_| Worker::new(budget))
                .collect::<Result<_, _>>()?,
            selection: Selection::new(
                &orientations[0].flipped,
                upright,
                equal,
                census.hottest,
                budget,
            )?,
            orientations,
            regions: Vec::new(),
            held: budget.memory().reserve(0)?,
        })
    }

    fn all_sizes(&mut self, findings: &mut Findings, on_size: &dyn Fn(usize)) -> Result<(), Stop> {
        self.workers[0].regions.push(Polyomino::MONOMINO);
        self.round(&[])?;
        self.pool(1, 0, findings)?;
        for cells in 2..=*self.census.cells.end() {
            findings.complete_to = cells - 1;
            on_size(cells);
            let parents = std::mem::take(&mut self.regions);
            for round in parents.chunks(ROUND * self.workers.len()) {
                self.round(round)?;
                self.pool(cells, parents.capacity(), findings)?;
            }
        }
        findings.complete_to = *self.census.cells.end();
        Ok(())
    }

    /// Has the threads list and value the children of `parents`.
    fn round(&mut self, parents: &[Polyomino]) -> Result<(), Stop> {
        let (rows, cols) = self.census.within;
        let known = Known {
            orientations: &self.orientations,
            tables: &self.tables,
            values: self.store.values(),
            frame: (rows.min(cols), rows.max(cols)),
        };
        let shares = Mutex::new(parents.chunks(SHARE));
        let next = || shares.lock().ok()?.next();
        let work = |worker: &mut Worker| {
            worker.evaluate(&known)?;
            std::iter::from_fn(next).try_for_each(|share| {
                self.budget.check()?;
                worker.grow(share, &known)
            })
        };
        let (first, others) = self.workers.split_first_mut().expect("a budget has a thread");
        thread::scope(|scope| {
            // A thread that the system refuses is done without.
            let start = |worker| thread::Builder::new().spawn_scoped(scope, || work(worker)).ok();
            let others = others.iter_mut().take(parents.len() / SHARE).map_while(start);
            Vec::from_iter(others).into_iter().fold(work(first), |done, other| {
                done.and(other.join().unwrap_or_else(|fault| panic::resume_unwind(fault)))
            })
        })
    }

    /// Takes the regions of a round from the threads. They have so many `cells`.
    fn pool(&mut self, cells: usize, parents: usize, findings: &mut Findings) -> Result<(), Stop> {
        let new: usize = self.workers.iter().map(|worker| worker.regions.len()).sum();
        let pieces = self.orientations.iter().flat_map(|it| it.pieces.iter().flatten());
        let smallest = pieces.map(|piece| piece.size()).min().unwrap_or(usize::MAX);
        let to_come = self.census.cells.end().saturating_sub(cells);
        let (is_parent, is_left_by_a_move) = (to_come > 0, to_come >= smallest);

        // While a list or a table doubles, it has three times the room that it needs.
        let listed = self.regions.len() + if is_parent { new } else { 0 };
        let tabled = self.tables[0].len() + if is_left_by_a_move { new } else { 0 };
        let entries = self.tables.len() * (tabled + tabled / 4 + new);
        let bytes = (parents + 3 * listed) * size_of::<Polyomino>();
        self.held.grow_to(bytes + 3 * entries * size_of::<(Polyomino, Value)>())?;

        let mut meter = self.budget.meter();
        for worker in &mut self.workers {
            self.store.run(|values| worker.share(values))?;
            for (&region, its_values) in
                worker.regions.iter().zip(worker.values.chunks(self.tables.len()))
            {
                meter.tick()?;
                if self.census.cells.contains(&cells) {
                    self.store.run(|values| self.selection.offer(region, its_values, values))?;
                    findings.examined += 1;
                }
                if is_parent {
                    self.regions.push(region);
                }
                if is_left_by_a_move {
                    for (table, &value) in self.tables.iter_mut().zip(its_values) {
                        table.insert(region, value);
                    }
                }
            }
            worker.regions.clear();
            worker.values.clear();
        }
        Ok(())
    }
}
