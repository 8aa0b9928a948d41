//! The numbers among values.

use std::fmt;

use serde::{Serialize, Serializer};
use values::Dyadic;

/// A fraction whose denominator is a power of two: a temperature, a mean or a stop.
///
/// It prints and serialises in lowest terms, as `-3/2`.
///
/// ```
/// let number = gridproof::Number::new(-6, 4).unwrap();
/// assert_eq!((number.to_string().as_str(), number.to_f64()), ("-3/2", -1.5));
/// assert_eq!(gridproof::Number::new(1, 3), None);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number(pub(crate) Dyadic);

impl Number {
    /// The fraction, if it is below 2^28 in size, and `denominator` is a power of two up to 2^32.
    pub fn new(numerator: i64, denominator: u64) -> Option<Self> {
        let exponent = denominator.is_power_of_two().then(|| denominator.ilog2())?;
        Dyadic::new(numerator, exponent).ok().map(Self)
    }

    /// The numerator in lowest terms.
    pub fn numerator(self) -> i64 {
        self.0.numerator()
    }

    /// The denominator in lowest terms.
    pub fn denominator(self) -> u64 {
        1 << self.0.exponent()
    }

    /// The nearest floating-point number.
    pub fn to_f64(self) -> f64 {
        self.0.to_f64()
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
