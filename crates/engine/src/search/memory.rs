//! Accounting for memory, so that a search stays under its limit.
//!
//! Whatever grows with the search holds a [`Reservation`] for its bytes. Nothing is allocated here.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use super::{
    platform::{machine_memory, most_memory, most_threads},
    stop::Stop,
};

/// What is left of `limit`, or else of half the machine, once the program, its stacks and the
/// allocator's slack are paid for.
pub fn allowance(limit: Option<u64>, threads: usize) -> usize {
    const PROGRAM: usize = 12_000_000;
    const THREAD: usize = 500_000;
    const LEAST: usize = 1_000_000;
    let total = limit.unwrap_or(machine_memory() / 2).min(most_memory());
    let total = usize::try_from(total).unwrap_or(usize::MAX);
    (total - total / 32)
        .saturating_sub(PROGRAM)
        .saturating_sub(threads.clamp(1, most_threads()).saturating_mul(THREAD))
        .max(LEAST)
}

/// A pool of bytes. Clones share it.
#[derive(Clone, Debug)]
pub struct Memory {
    total: usize,
    spare: Arc<AtomicUsize>,
}

impl Memory {
    /// A pool of `total` bytes.
    pub fn new(total: usize) -> Self {
        Self { total, spare: Arc::new(total.into()) }
    }

    /// The size of the pool.
    pub const fn total(&self) -> usize {
        self.total
    }

    /// The bytes that nobody holds.
    pub fn spare(&self) -> usize {
        self.spare.load(Relaxed)
    }

    /// Takes `bytes` from the pool, until the reservation is dropped.
    pub fn reserve(&self, bytes: usize) -> Result<Reservation, Stop> {
        let mut reservation = Reservation { memory: self.clone(), bytes: 0 };
        reservation.grow_to(bytes)?;
        Ok(reservation)
    }
}

/// Bytes taken from a [`Memory`].
#[derive(Debug)]
pub struct Reservation {
    memory: Memory,
    bytes: usize,
}

impl Reservation {
    /// Holds at least `bytes` in all. It costs one comparison when that is so already.
    #[inline]
    pub fn grow_to(&mut self, bytes: usize) -> Result<(), Stop> {
        if bytes > self.bytes {
            let take = |spare: usize| spare.checked_sub(bytes - self.bytes);
            self.memory.spare.fetch_update(Relaxed, Relaxed, take).map_err(|_| Stop::Memory)?;
            self.bytes = bytes;
        }
        Ok(())
    }

    /// Holds `bytes` more.
    pub fn grow_by(&mut self, bytes: usize) -> Result<(), Stop> {
        self.grow_to(self.bytes.saturating_add(bytes))
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.memory.spare.fetch_add(self.bytes, Relaxed);
    }
}
