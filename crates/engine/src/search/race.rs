//! What the threads of one search share: whether it is over, and which positions they are inside.

use std::sync::{
    OnceLock,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

/// One search on several threads.
#[derive(Default)]
pub struct Race {
    /// Set once a thread has the answer.
    pub over: AtomicBool,
    /// There from when the second thread starts.
    pub busy: OnceLock<Busy>,
}

/// The positions that some thread is searching now, by hash. The marks decide only the order of a
/// search, so two positions that share one cost time and never an answer.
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

    /// Marks a position, or returns `None` if it is marked already.
    #[inline]
    pub fn enter(&self, hash: u64) -> Option<Mark<'_>> {
        let (mark, name) = (&self.marks[(hash >> 32) as usize % Self::MARKS], hash | 1);
        match mark.compare_exchange(0, name, Relaxed, Relaxed) {
            Ok(_) => Some(Mark(Some(mark))),
            Err(other) => (other != name).then(Mark::default),
        }
    }
}

/// The rule for putting off a move: if another thread is inside the position that it leads to, and
/// it `may_wait`, the answer is `None`. Otherwise this thread goes in.
#[inline(always)]
pub fn enter(busy: Option<&Busy>, hash: impl FnOnce() -> u64, may_wait: bool) -> Option<Mark<'_>> {
    match busy {
        Some(busy) => busy.enter(hash()).or_else(|| (!may_wait).then(Mark::default)),
        None => Some(Mark::default()),
    }
}

/// Tells other threads that this one is inside a position, until it is dropped.
#[derive(Default)]
pub struct Mark<'a>(Option<&'a AtomicU64>);

impl Drop for Mark<'_> {
    #[inline]
    fn drop(&mut self) {
        if let Some(mark) = self.0 {
            mark.store(0, Relaxed);
        }
    }
}
