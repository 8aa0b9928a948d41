//! Dyadic rationals, the numbers among short games.

use std::fmt;
use std::ops::Neg;

use crate::Error;

const FRACTION_BITS: u32 = 32;
const BOUND: i64 = 1 << (28 + FRACTION_BITS);

/// A fraction below 2^28 in size whose denominator is a power of two up to 2^32.
///
/// It is kept in fixed point, so comparing and adding take one instruction. Arithmetic is exact or
/// fails with [`Error::Overflow`].
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Dyadic(i64);

impl Dyadic {
    /// The number 0.
    pub const ZERO: Self = Self(0);
    /// The number 1.
    pub const ONE: Self = Self(1 << FRACTION_BITS);

    /// The number `numerator / 2^exponent`.
    pub fn new(numerator: i64, exponent: u32) -> Result<Self, Error> {
        let shift = FRACTION_BITS.checked_sub(exponent).ok_or(Error::Overflow)?;
        Self::from_units(numerator.checked_mul(1 << shift).ok_or(Error::Overflow)?)
    }

    /// The numerator in lowest terms.
    pub fn numerator(self) -> i64 {
        self.0 >> (FRACTION_BITS - self.exponent())
    }

    /// The power of two that is the denominator in lowest terms.
    pub fn exponent(self) -> u32 {
        FRACTION_BITS.saturating_sub(self.0.trailing_zeros())
    }

    /// Whether the denominator is 1.
    pub fn is_integer(self) -> bool {
        self.exponent() == 0
    }

    /// The nearest floating-point number.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / Self::ONE.0 as f64
    }

    /// The sum.
    pub fn plus(self, other: Self) -> Result<Self, Error> {
        Self::from_units(self.0 + other.0)
    }

    /// The difference.
    pub fn minus(self, other: Self) -> Result<Self, Error> {
        self.plus(-other)
    }

    /// Half of the number.
    pub fn half(self) -> Result<Self, Error> {
        (self.0 % 2 == 0).then_some(Self(self.0 / 2)).ok_or(Error::Overflow)
    }

    /// One over the denominator: the distance to the options of the canonical form.
    pub(crate) fn grain(self) -> Self {
        Self(Self::ONE.0 >> self.exponent())
    }

    /// The number as a multiple of the smallest positive one.
    pub(crate) fn units(self) -> i64 {
        self.0
    }

    pub(crate) fn from_units(units: i64) -> Result<Self, Error> {
        (-BOUND < units && units < BOUND).then_some(Self(units)).ok_or(Error::Overflow)
    }

    /// The inverse of [`units`](Self::units).
    pub(crate) fn from_units_in_range(units: i64) -> Self {
        debug_assert!(units.abs() < BOUND);
        Self(units)
    }
}

impl Neg for Dyadic {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exponent() {
            0 => write!(f, "{}", self.numerator()),
            exponent => write!(f, "{}/{}", self.numerator(), 1u64 << exponent),
        }
    }
}

impl fmt::Debug for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
