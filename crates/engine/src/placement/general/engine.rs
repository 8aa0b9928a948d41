//! One game in one convention and one geometry, with all that its threads share.

use std::sync::{Mutex, PoisonError};

use rules::{
    Grid,
    placement::{BYNUM, Ruleset, Side},
};
use values::Game;

use super::{
    A_GLANCE,
    algebra::{Algebra, NOTHING},
    geometry::Geometry,
    partisan::Partisan,
    search::{IMPATIENT, Search, State, names_no_summary},
    sieve,
    trees::Trees,
};
use crate::{
    Budget, Meter, Stop,
    parallel::{self, Busy},
    placement::clock::Clock,
    table::Table,
};

/// What an engine is built for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Purpose {
    pub ruleset: &'static Ruleset,
    pub misere: bool,
    /// Whether its questions have a clock.
    pub timed: bool,
}

/// Which summaries stand in for regions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Theory {
    Nimbers,
    Values,
    Trees,
}

pub struct Engine<G: Geometry> {
    pub geometry: G,
    pub theory: Theory,
    pub partisan: bool,
    pub misere: bool,
    pub algebra: Mutex<Algebra>,
    /// The summaries of regions, and the answers to questions.
    pub table: Table<(G::Region, u64)>,
    pub busy: Busy,
}

/// The regions of a position, and what may be spent on them.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub regions: &'a [Grid],
    pub budget: &'a Budget,
    /// The nodes after which to fail with [`IMPATIENT`].
    pub patience: u64,
}

/// An engine, whatever its geometry.
pub trait Solve: Send {
    fn holds(&self, region: &Grid) -> bool;
    fn wins(&self, job: Job, side: Side, clock: Clock) -> Result<bool, Stop>;
    /// Whether `side` wins, if that is in the table.
    fn known(&self, job: Job, side: Side, clock: Clock) -> Result<Option<bool>, Stop>;
    fn nimber(&self, job: Job) -> Result<u64, Stop>;
    /// Whether the nimber in normal play is `heap`.
    fn nimber_is(&self, job: Job, heap: u64) -> Result<bool, Stop>;
    fn value(&self, job: Job) -> Result<Game, Stop>;
}

impl<G: Geometry> Engine<G> {
    pub fn new(geometry: G, purpose: Purpose, budget: &Budget) -> Result<Self, Stop> {
        let Purpose { ruleset, misere, timed } = purpose;
        let memory = budget.memory();
        let (theory, algebra) = if misere || timed {
            let dicotic = !ruleset.partisan || sieve::takes_any_cell(ruleset) || *ruleset == BYNUM;
            (Theory::Trees, Algebra::Trees(Trees::new(memory, dicotic && !timed)?))
        } else if ruleset.partisan {
            (Theory::Values, Algebra::Values(Partisan::new(budget)?))
        } else {
            (Theory::Nimbers, Algebra::Nimbers)
        };
        // The table may forget and the algebra may not, so the table leaves it room.
        let share =
            if theory == Theory::Nimbers { memory.spare() / 4 * 3 } else { memory.spare() / 2 };
        let topic = || {
            let (play, clock) =
                (if misere { "misere" } else { "normal" }, if timed { " timed" } else { "" });
            format!("placement/1 {} {play}{clock} {}", ruleset.names[0], geometry.layout())
        };
        let lasts: fn(&_, &_) -> bool = match theory {
            Theory::Nimbers => |_, _| true,
            _ => |(_, beside), _| names_no_summary(*beside),
        };
        let table = Table::new(memory, share)?.saved_as(topic, lasts, budget)?;
        Ok(Self {
            geometry,
            theory,
            partisan: ruleset.partisan,
            misere,
            algebra: algebra.into(),
            table,
            busy: Busy::default(),
        })
    }

    /// Puts a question to one thread, and if that is not soon done, to all.
    fn run<T: Send>(
        &self,
        job: Job,
        ask: impl Fn(&mut Search<G>, State<G::Region>) -> Result<T, Stop> + Sync,
    ) -> Result<T, Stop> {
        job.budget.check()?;
        if let Algebra::Values(values) =
            &mut *self.algebra.lock().unwrap_or_else(PoisonError::into_inner)
        {
            values.follow(job.budget);
        }
        let attempt = |meter: &mut Meter, patience| {
            let mut search = Search::new(self, meter, patience)?;
            let root =
                search.gather(job.regions.iter().map(|grid| self.geometry.part(grid)), NOTHING)?;
            ask(&mut search, root)
        };
        let alone = attempt(&mut job.budget.meter(), job.patience.min(A_GLANCE));
        match alone {
            Err(IMPATIENT) if job.patience > A_GLANCE => {
                parallel::race(job.budget, |meter| attempt(meter, job.patience))
            }
            done => done,
        }
    }
}

impl<G: Geometry> Solve for Engine<G> {
    fn holds(&self, region: &Grid) -> bool {
        self.geometry.holds(region.rows(), region.cols())
    }

    fn wins(&self, job: Job, side: Side, clock: Clock) -> Result<bool, Stop> {
        self.run(job, |search, root| search.wins(root, side, clock))
    }

    fn known(&self, job: Job, side: Side, clock: Clock) -> Result<Option<bool>, Stop> {
        self.run(job, |search, root| search.known(root, side, clock))
    }

    fn nimber(&self, job: Job) -> Result<u64, Stop> {
        self.run(job, |search, root| {
            if self.theory == Theory::Nimbers {
                return search.total(root).map(u64::from);
            }
            // The misère Grundy value is the one heap beside which the mover loses.
            let mut heaps = vec![NOTHING];
            loop {
                let rest = search.ledger.sum(root.rest, heaps[heaps.len() - 1])?;
                if !search.wins(State { rest, ..root }, Side::Vertical, Clock::UNLIMITED)? {
                    return Ok(heaps.len() as u64 - 1);
                }
                heaps.push(search.ledger.game(&[heaps.clone(), heaps.clone()])?);
            }
        })
    }

    fn nimber_is(&self, job: Job, heap: u64) -> Result<bool, Stop> {
        // A region's nimber is at most its size, and no region is as large as this.
        let Ok(heap) = u16::try_from(heap) else { return Ok(false) };
        self.run(job, |search, root| {
            let sum = State { rest: root.rest ^ u32::from(heap), ..root };
            Ok(!search.wins(sum, Side::Vertical, Clock::UNLIMITED)?)
        })
    }

    fn value(&self, job: Job) -> Result<Game, Stop> {
        let value = self.run(job, |search, root| search.total(root))?;
        match &mut *self.algebra.lock().unwrap_or_else(PoisonError::into_inner) {
            Algebra::Values(values) => values.export(value),
            _ => Err(Stop::Beyond("only a partisan game in normal play has a value")),
        }
    }
}
