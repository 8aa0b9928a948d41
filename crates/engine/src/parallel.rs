//! Searching on several threads.
//!
//! Every thread runs the same search over one shared table, and the first to finish answers. They
//! spread out by putting off any child that another thread is inside, and coming back to it last,
//! when its answer is usually in the table. This is Weill's ABDADA. The marks decide only the order
//! of the search, so two positions that share a mark cost time and never an answer.

use std::{
    panic,
    sync::{
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use crate::{Budget, Meter, Stop};

/// The addresses set aside for each searching thread's stack. Only what is used costs memory.
const STACK: usize = 256 << 20;

/// Runs `search` on each of the budget's threads, and returns the first answer.
///
/// The others are stopped through their meters. A thread that fails does not stop the rest.
pub fn race<R: Send>(
    budget: &Budget,
    search: impl Fn(&mut Meter) -> Result<R, Stop> + Sync,
) -> Result<R, Stop> {
    let over = AtomicBool::new(false);
    let run = |thread| {
        search(&mut budget.racing_meter(thread, &over)).inspect(|_| over.store(true, Relaxed))
    };
    thread::scope(|scope| {
        // A thread that the system refuses is done without.
        let start = |thread| {
            thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || run(thread)).ok()
        };
        let others: Vec<_> = (1..budget.threads()).map_while(start).collect();
        others.into_iter().fold(run(0), |first, other| match (first, join(other)) {
            (Ok(answer), _) | (_, Ok(answer)) => Ok(answer),
            (Err(stop), _) => Err(stop),
        })
    })
}

/// Runs `search` on a stack that is deep enough for any search.
pub(crate) fn on_deep_stack<R: Send>(
    search: impl FnOnce() -> Result<R, Stop> + Send,
) -> Result<R, Stop> {
    thread::scope(|scope| {
        join(
            thread::Builder::new()
                .stack_size(STACK)
                .spawn_scoped(scope, search)
                .or(Err(Stop::Memory))?,
        )
    })
}

/// Runs `work`, and meanwhile on another thread runs `chore` after each `period`.
pub fn meanwhile<R>(
    period: Duration,
    mut chore: impl FnMut() + Send,
    work: impl FnOnce() -> R,
) -> R {
    let (working, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while finished.recv_timeout(period) == Err(RecvTimeoutError::Timeout) {
                chore();
            }
        });
        let _working = working;
        work()
    })
}

fn join<R>(thread: thread::ScopedJoinHandle<R>) -> R {
    thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
}

/// The positions that some thread is searching now, by hash.
pub struct Busy {
    marks: Box<[AtomicU64; Self::MARKS]>,
}

impl Default for Busy {
    fn default() -> Self {
        Self { marks: Box::new([const { AtomicU64::new(0) }; Self::MARKS]) }
    }
}

impl Busy {
    const MARKS: usize = 1 << 12;

    /// Marks a position until the visit is dropped, or returns `None` if it is marked already.
    #[inline]
    pub fn enter(&self, hash: u64) -> Option<Visit<'_>> {
        let (mark, name) = (&self.marks[(hash >> 32) as usize % Self::MARKS], hash | 1);
        match mark.compare_exchange(0, name, Relaxed, Relaxed) {
            Ok(_) => Some(Visit(Some(mark))),
            Err(other) => (other != name).then_some(Visit(None)),
        }
    }
}

/// A thread's stay in a position.
pub struct Visit<'a>(Option<&'a AtomicU64>);

impl Drop for Visit<'_> {
    #[inline]
    fn drop(&mut self) {
        if let Some(mark) = self.0 {
            mark.store(0, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_answer_stops_the_other_threads() {
        let endless_but_one = |meter: &mut Meter| {
            while meter.thread() != 2 {
                meter.tick()?;
            }
            Ok("two")
        };
        assert_eq!(race(&Budget::new(3, 0), endless_but_one), Ok("two"));
    }

    #[test]
    fn a_race_ends_with_its_budget() {
        let budget = Budget::new(2, 0).renewed(Some(Duration::ZERO));
        let endless = |meter: &mut Meter| -> Result<(), Stop> {
            loop {
                meter.tick()?;
            }
        };
        assert_eq!(race(&budget, endless), Err(Stop::Time));
        assert!(budget.nodes() > 0);
    }

    #[test]
    fn a_position_is_busy_during_its_visit() {
        let busy = Busy::default();
        let visit = busy.enter(7);
        assert!(visit.is_some() && busy.enter(7).is_none());
        drop(visit);
        assert!(busy.enter(7).is_some());
    }
}
