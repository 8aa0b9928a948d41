//! Where a game stands among the numbers.
//!
//! The numbers that are at most `G` end at a cut, its *floor*; those that are at least `G` begin
//! at its *ceiling*. These are Conway's right and left sections: the stops, together with whether
//! the stop itself compares with `G`.
//!
//! ```text
//!     x <= G      |   x confused with G   |      x >= G
//! ----------------+-----------------------+----------------
//!               floor                  ceiling
//! ```
//!
//! A number lies on both sides of itself, so its ceiling is below its floor; no other game's is.

use std::ops::Neg;

use crate::{Dyadic, Error};

/// A gap in the number line, just below or just above a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cut(i64);

impl Cut {
    pub(crate) const BELOW_ALL: Self = Self(-i64::MAX);
    pub(crate) const ABOVE_ALL: Self = Self(i64::MAX);

    pub(crate) fn below(number: Dyadic) -> Self {
        Self(4 * number.units() - 1)
    }

    pub(crate) fn above(number: Dyadic) -> Self {
        Self(4 * number.units() + 1)
    }

    /// The number that a finite cut lies beside.
    pub(crate) fn stop(self) -> Dyadic {
        Dyadic::from_units_in_range((self.0 + 1) >> 2)
    }

    /// The least integer above a finite cut.
    pub(crate) fn next_integer(self) -> Result<Dyadic, Error> {
        Dyadic::from_units(self.next_multiple(Dyadic::ONE.units()))
    }

    /// The simplest number between this cut and a higher one.
    pub(crate) fn simplest_up_to(self, high: Self) -> Result<Dyadic, Error> {
        if high.0 < 0 {
            return (-high).simplest_up_to(-self).map(Neg::neg);
        }
        if self.0 < 0 {
            return Ok(Dyadic::ZERO);
        }
        let grains =
            std::iter::successors(Some(Dyadic::ONE.units()), |&g| (g > 1).then_some(g / 2));
        let simplest =
            grains.map(|grain| self.next_multiple(grain)).find(|units| 4 * units < high.0);
        Dyadic::from_units(simplest.ok_or(Error::Overflow)?)
    }

    /// The least multiple of `grain` above a finite cut, both in units.
    pub(crate) fn next_multiple(self, grain: i64) -> i64 {
        (self.0.div_euclid(4 * grain) + 1) * grain
    }
}

impl Neg for Cut {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}
