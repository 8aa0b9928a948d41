//! A store of partisan values that keeps to a budget.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use values::{Error, Limits, Values};

use crate::search::{Budget, Reservation, Stop};

/// The budget of the question in hand. The store outlives it.
#[derive(Clone)]
struct Current(Arc<Mutex<Budget>>);

impl Current {
    fn budget(&self) -> MutexGuard<'_, Budget> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Account {
    current: Current,
    /// The most that was ever in use.
    held: Reservation,
    used: usize,
}

impl Limits for Account {
    fn interrupted(&mut self) -> bool {
        self.current.budget().check().is_err()
    }

    fn reserve(&mut self, bytes: usize) -> bool {
        self.held.grow_to(self.used + bytes).map(|()| self.used += bytes).is_ok()
    }

    fn release(&mut self, bytes: usize) {
        self.used = self.used.saturating_sub(bytes);
    }
}

/// Values whose arithmetic stops when a search would.
pub struct ValueStore {
    values: Values,
    current: Current,
}

impl ValueStore {
    /// An empty store, which draws on the time and memory of `budget`.
    pub fn new(budget: &Budget) -> Result<Self, Stop> {
        let current = Current(Arc::new(budget.renewed(None).into()));
        let account =
            Account { current: current.clone(), held: budget.memory().reserve(0)?, used: 0 };
        Ok(Self { values: Values::new(account), current })
    }

    /// From now on, stops when `budget` does.
    pub fn follow(&mut self, budget: &Budget) {
        *self.current.budget() = budget.renewed(None);
    }

    /// The values, to read.
    pub const fn values(&self) -> &Values {
        &self.values
    }

    /// Does some arithmetic.
    #[inline]
    pub fn run<T>(
        &mut self,
        work: impl FnOnce(&mut Values) -> Result<T, Error>,
    ) -> Result<T, Stop> {
        work(&mut self.values).map_err(|error| match error {
            Error::Interrupted => self.current.budget().check().err().unwrap_or(Stop::Cancelled),
            Error::OutOfMemory => Stop::Memory,
            Error::Overflow => {
                Stop::Beyond("a number in the value is too large or too fine to store")
            }
            Error::TooHigh => Stop::Beyond("the value is nested too deeply to store"),
            Error::TooLong => Stop::Beyond("the value is too long to write out"),
        })
    }
}
