//! How much a search or a check may use, and watching it from another thread.

use std::{
    num::NonZero,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use engine::{Budget, memory::allowance};
use proof::Watch;

use crate::{Store, store::Keeper};

/// Threads, memory and time. By default: every core, up to half of the machine's memory, for ever.
///
/// ```
/// use gridproof::{Limits, Question, Status, solve};
/// use std::time::Duration;
///
/// let limits = Limits::default().threads(1).memory(200_000_000).time(Duration::from_millis(10));
/// let answer = solve(&Question::new("cram").board("9x9"), &limits)?;
/// assert_eq!((answer.status, answer.winner), (Status::Unknown, None));
/// # Ok::<(), gridproof::InputError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    threads: Option<usize>,
    memory: Option<u64>,
    pub(crate) time: Option<Duration>,
    monitor: Monitor,
    pub(crate) store: Option<Store>,
}

impl Limits {
    /// Searches on this many threads; 0 counts as 1.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Uses at most this many bytes, counting about 12 MB for the program itself.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Gives up on each question after this long.
    pub fn time(self, limit: Duration) -> Self {
        Self { time: Some(limit), ..self }
    }

    /// Reports to `monitor`, and stops when it is cancelled.
    pub fn monitor(self, monitor: &Monitor) -> Self {
        Self { monitor: monitor.clone(), ..self }
    }

    /// Recalls answers from `store`, and keeps costly ones there. A search saves what it has settled
    /// as it goes, and carries on from what an earlier one saved. Without this, nothing is kept.
    pub fn store(self, store: &Store) -> Self {
        Self { store: Some(store.clone()), ..self }
    }

    /// A budget with no deadline yet.
    pub(crate) fn budget(&self) -> Budget {
        let threads =
            self.threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, NonZero::get));
        let saving = if self.store.is_some() { Keeper::BYTES } else { 0 };
        Budget::new(
            threads,
            allowance(self.memory.map(|bytes| bytes.saturating_sub(saving)), threads),
        )
        .watched(self.monitor.cancelled.clone(), self.monitor.nodes.clone())
    }

    /// The checker's limits, for a file of `size` bytes that is already in memory.
    pub(crate) fn watch(&self, size: usize) -> Watch {
        let deadline = self.time.and_then(|limit| Instant::now().checked_add(limit));
        Watch::new(
            allowance(self.memory, 1).saturating_sub(size),
            deadline,
            self.monitor.cancelled.clone(),
        )
    }
}

/// A handle on running searches, for another thread to watch or stop them. Clones share it.
///
/// ```
/// use gridproof::{Limits, Monitor, Question, Status, solve};
///
/// let monitor = Monitor::default();
/// let limits = Limits::default().monitor(&monitor);
/// let search = std::thread::spawn(move || solve(&Question::new("cram").board("9x9"), &limits));
/// monitor.cancel();
/// assert_eq!(search.join().unwrap()?.status, Status::Unknown);
/// # Ok::<(), gridproof::InputError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Monitor {
    cancelled: Arc<AtomicBool>,
    nodes: Arc<AtomicU64>,
}

impl Monitor {
    /// Stops every search and check that reports here, now or later.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether [`Self::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// The nodes searched so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }
}
