//! The checker's limits of time and memory.

use std::{
    cell::Cell,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use web_time::Instant;

use crate::rejection::Rejection;

/// Counts what a check uses, and ends it at a limit.
#[derive(Clone, Debug)]
pub struct Limits {
    memory_left: Cell<usize>,
    steps: Cell<u32>,
    deadline: Option<Instant>,
    cancelled: Arc<AtomicBool>,
}

impl Limits {
    /// Limits that allow `memory` bytes, until `deadline` or until `cancelled` is set.
    pub fn new(memory: usize, deadline: Option<Instant>, cancelled: Arc<AtomicBool>) -> Self {
        Self { memory_left: memory.into(), steps: 0.into(), deadline, cancelled }
    }

    /// Accounts for `bytes` that are about to be kept.
    pub fn keep(&self, bytes: usize) -> Result<(), Rejection> {
        let left = self.memory_left.get().checked_sub(bytes);
        let refusal = || Rejection::at_limit("out of memory", Some("memory"));
        self.memory_left.set(left.ok_or_else(refusal)?);
        Ok(())
    }

    /// The bytes that may still be kept.
    pub(crate) fn memory_left(&self) -> usize {
        self.memory_left.get()
    }

    /// Accounts for dropping all that was kept since there was `memory_left`.
    pub(crate) fn drop_back_to(&self, memory_left: usize) {
        self.memory_left.set(memory_left);
    }

    /// Accounts for one step. Every loop whose length the file decides must call it.
    pub fn tick(&self) -> Result<(), Rejection> {
        let is_due = self.steps.replace(self.steps.get().wrapping_add(1)).is_multiple_of(64);
        if is_due { self.look() } else { Ok(()) }
    }

    /// As [`Self::tick`], for a step so long that the clock should be read after each.
    pub fn look(&self) -> Result<(), Rejection> {
        if self.cancelled.load(Ordering::Relaxed) {
            Err(Rejection::at_limit("interrupted", None))
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Rejection::at_limit("out of time", Some("time-limit")))
        } else {
            Ok(())
        }
    }
}

/// One gigabyte, and no time limit.
impl Default for Limits {
    fn default() -> Self {
        Self::new(1 << 30, None, Arc::default())
    }
}
