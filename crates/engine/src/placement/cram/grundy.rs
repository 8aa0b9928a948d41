//! What is known of a position's Grundy value.

use crate::search::{Payload, Stop};

/// The values that a position may still have. The top bit stands for every value from 31 up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Values(u32);

impl Values {
    /// Nothing is known.
    pub const ANY: Self = Self(!0);

    /// Fails for a value too large to be told apart from others.
    #[inline(always)]
    pub const fn admit(value: u32) -> Result<(), Stop> {
        if value < 31 { Ok(()) } else { Err(Stop::Beyond("a region's nimber is over 30")) }
    }

    /// Just `value`.
    #[inline(always)]
    pub const fn only(value: u32) -> Self {
        Self(1 << value)
    }

    /// These without `value`, which may be too large to name.
    #[inline(always)]
    pub const fn without(self, value: u32) -> Self {
        if value < 31 { Self(self.0 & !(1 << value)) } else { self }
    }

    /// Those of these that do not exceed `value`.
    #[inline(always)]
    pub const fn up_to(self, value: u32) -> Self {
        Self(self.0 & !0 >> (31 - value))
    }

    /// What is possible according to both.
    #[inline(always)]
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// Whether `value` is possible.
    #[inline(always)]
    pub const fn allows(self, value: u32) -> bool {
        self.0 >> value & 1 != 0
    }

    /// The least that is possible.
    #[inline(always)]
    pub const fn least(self) -> u32 {
        self.0.trailing_zeros()
    }

    /// The value, if only one is possible.
    #[inline(always)]
    pub const fn exact(self) -> Option<u32> {
        if (self.0 & !0 >> 1).is_power_of_two() && !self.allows(31) {
            Some(self.least())
        } else {
            None
        }
    }

    /// Whether the value is `value`, if that is known.
    #[inline(always)]
    pub fn settles(self, value: u32) -> Option<bool> {
        if self.allows(value) { self.exact().map(|_| true) } else { Some(false) }
    }

    /// How many are possible.
    #[inline(always)]
    pub const fn count(self) -> u32 {
        self.0.count_ones()
    }
}

impl Payload for Values {
    const WORDS: usize = 0;

    #[inline(always)]
    fn head(&self) -> u32 {
        self.0
    }

    #[inline(always)]
    fn word(&self, _: usize) -> u64 {
        0
    }

    #[inline(always)]
    fn assemble(head: u32, _: impl Fn(usize) -> u64) -> Self {
        Self(head)
    }
}
