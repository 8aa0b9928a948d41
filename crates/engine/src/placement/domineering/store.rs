//! A store of values that keeps to the engine's memory.

use values::{Error, Limits, Values};

use crate::{
    Stop,
    memory::{Memory, Reservation},
};

struct Account {
    held: Reservation,
    used: usize,
}

impl Limits for Account {
    /// The values here are those of shapes, so every operation on them is short.
    fn interrupted(&mut self) -> bool {
        false
    }

    fn reserve(&mut self, bytes: usize) -> bool {
        self.held.grow_to(self.used + bytes).map(|()| self.used += bytes).is_ok()
    }

    fn release(&mut self, bytes: usize) {
        self.used = self.used.saturating_sub(bytes);
    }
}

pub fn new(memory: &Memory) -> Result<Values, Stop> {
    Ok(Values::new(Account { held: memory.reserve(0)?, used: 0 }))
}

/// The values of shapes are too small to meet any limit but that of memory.
pub trait OrStop<T> {
    fn or_stop(self) -> Result<T, Stop>;
}

impl<T> OrStop<T> for Result<T, Error> {
    #[inline(always)]
    fn or_stop(self) -> Result<T, Stop> {
        self.or(Err(Stop::Memory))
    }
}
