//! A time by which several searches must all be done.

use std::time::Duration;

use engine::Instant;

/// A moment to come, or never.
#[derive(Clone, Copy, Debug)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    /// So long from now. With no limit, it never comes.
    pub fn after(limit: impl Into<Option<Duration>>) -> Self {
        Self(limit.into().and_then(|limit| Instant::now().checked_add(limit)))
    }

    pub fn left(self) -> Duration {
        self.0.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()))
    }

    /// So many tenths of the time that is left.
    pub fn tenths(self, count: u32) -> Duration {
        self.left() / 10 * count
    }

    pub fn has_passed(self) -> bool {
        self.left().is_zero()
    }

    pub const fn instant(self) -> Option<Instant> {
        self.0
    }
}
