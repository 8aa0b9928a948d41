//! What may end a computation early.

use std::fmt;

/// The most moves that a canonical form may last before it reaches a number.
///
/// Every recursion follows options, so this also bounds the stack.
pub const MAX_HEIGHT: usize = 512;

/// The longest notation of a value, in bytes. It can be exponentially longer than the value is large.
pub const MAX_NOTATION: usize = 16 << 20;

/// The owner's say over the time and memory of a [`Values`](crate::Values) store.
pub trait Limits: Send + Sync {
    /// Whether to give up now. Asked about every thousand steps.
    fn interrupted(&mut self) -> bool;

    /// Asks for `bytes` more memory, and says whether they are granted.
    fn reserve(&mut self, bytes: usize) -> bool;

    /// Returns memory that [`reserve`](Self::reserve) granted.
    fn release(&mut self, bytes: usize);
}

/// Why a computation gave up. The store stays sound, and may be used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// [`Limits::interrupted`] said so.
    Interrupted,
    /// [`Limits::reserve`] refused.
    OutOfMemory,
    /// A number left the range of [`Dyadic`](crate::Dyadic).
    Overflow,
    /// A canonical form is higher than [`MAX_HEIGHT`].
    TooHigh,
    /// A notation is longer than [`MAX_NOTATION`].
    TooLong,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Interrupted => write!(f, "the computation was interrupted"),
            Self::OutOfMemory => write!(f, "the values do not fit in memory"),
            Self::Overflow => write!(f, "a number reaches 2^28, or its denominator passes 2^32"),
            Self::TooHigh => write!(f, "a value is nested more than {MAX_HEIGHT} moves deep"),
            Self::TooLong => write!(f, "the value takes over {} MB to write", MAX_NOTATION >> 20),
        }
    }
}

impl std::error::Error for Error {}

/// Counts steps and bytes against the owner's [`Limits`], if there are any.
#[derive(Default)]
pub(crate) struct Allowance {
    limits: Option<Box<dyn Limits>>,
    steps: u64,
}

impl Allowance {
    pub(crate) fn new(limits: Box<dyn Limits>) -> Self {
        Self { limits: Some(limits), steps: 0 }
    }

    #[inline]
    pub(crate) fn step(&mut self) -> Result<(), Error> {
        self.steps += 1;
        if self.steps.is_multiple_of(1024) && self.limits.as_mut().is_some_and(|l| l.interrupted())
        {
            return Err(Error::Interrupted);
        }
        Ok(())
    }

    /// Reserves room for `count` items.
    pub(crate) fn reserve<T>(&mut self, count: usize) -> Result<(), Error> {
        let granted = self.limits.as_mut().is_none_or(|l| l.reserve(count * size_of::<T>()));
        granted.then_some(()).ok_or(Error::OutOfMemory)
    }

    /// Returns the room of `count` items.
    pub(crate) fn release<T>(&mut self, count: usize) {
        if let Some(limits) = &mut self.limits {
            limits.release(count * size_of::<T>());
        }
    }

    /// Makes sure that `items` takes `extra` more without allocating.
    #[inline]
    pub(crate) fn make_room<T>(&mut self, items: &mut Vec<T>, extra: usize) -> Result<(), Error> {
        let old = items.capacity();
        if items.len() + extra > old {
            // While the items move, both allocations exist.
            let new = (items.len() + extra).max(old + old / 2).max(64);
            self.reserve::<T>(new)?;
            items.reserve_exact(new - items.len());
            self.release::<T>(old);
        }
        Ok(())
    }
}
