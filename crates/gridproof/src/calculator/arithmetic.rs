//! The arithmetic of values, within limits.

use std::{cmp::Ordering, ops, str::FromStr};

use engine::{ValueStore, search::on_deep_stack};
use serde::{Deserialize, Deserializer};
use values::{Dyadic, Hand, ParseError, Values};

use crate::{Error, InputError, Limits, Number, Stop, Value};

impl Value {
    /// Left's options in the canonical form, then Right's.
    ///
    /// ```
    /// let value: gridproof::Value = "{5,2|1/2}".parse()?;
    /// let [left, right] = value.options(&gridproof::Limits::default())?;
    /// assert_eq!((left, right), (vec!["5".parse()?], vec!["1/2".parse()?]));
    /// # Ok::<(), gridproof::Error>(())
    /// ```
    pub fn options(&self, limits: &Limits) -> Result<[Vec<Self>; 2], Stop> {
        compute([self], limits, |values, [g]| {
            let mut options = [Vec::new(), Vec::new()];
            for (hand, list) in Hand::BOTH.into_iter().zip(&mut options) {
                for option in values.all_options(g, hand)? {
                    list.push(Self(values.export(option)?));
                }
                list.sort_by(|a, b| a.0.as_str().cmp(b.0.as_str()));
            }
            Ok(options)
        })
    }

    /// The sum.
    pub fn checked_add(&self, other: &Self, limits: &Limits) -> Result<Self, Stop> {
        derive([self, other], limits, |values, [g, h]| values.sum(g, h))
    }

    /// The difference.
    pub fn checked_sub(&self, other: &Self, limits: &Limits) -> Result<Self, Stop> {
        derive([self, other], limits, |values, [g, h]| values.difference(g, h))
    }

    /// The game with the players exchanged.
    pub fn checked_neg(&self, limits: &Limits) -> Result<Self, Stop> {
        derive([self], limits, |values, [g]| values.negative(g))
    }

    /// The order of the two, or `None` if they are confused.
    pub fn checked_cmp(&self, other: &Self, limits: &Limits) -> Result<Option<Ordering>, Stop> {
        compute([self, other], limits, |values, [g, h]| values.compare(g, h))
    }

    /// The game in which each move costs `tax`, which must be above -1.
    ///
    /// ```
    /// use gridproof::{Limits, Value};
    ///
    /// let (hot, limits): (Value, _) = ("{5|1}".parse()?, Limits::default());
    /// let frozen = hot.cool(hot.temperature(), &limits)?;
    /// assert_eq!(frozen.to_string(), "3*");
    /// assert_eq!(frozen.heat(&hot.temperature().into(), &limits)?, hot);
    /// assert_eq!(frozen.reduced(&limits)?.as_number(), Some(hot.mean()));
    /// # Ok::<(), gridproof::Error>(())
    /// ```
    pub fn cool(&self, tax: Number, limits: &Limits) -> Result<Self, Error> {
        if tax.0 <= -Dyadic::ONE {
            return Err(
                InputError::new("the tax", "a game is cooled by more than -1", "1/2").into()
            );
        }
        Ok(derive([self], limits, |values, [g]| values.cool(g, tax.0))?)
    }

    /// The game in which each move earns `bonus`, until a number is reached.
    pub fn heat(&self, bonus: &Self, limits: &Limits) -> Result<Self, Stop> {
        derive([self, bonus], limits, |values, [g, bonus]| values.heat(g, bonus))
    }

    /// The reduced canonical form: the simplest game that differs from it by an infinitesimal.
    pub fn reduced(&self, limits: &Limits) -> Result<Self, Stop> {
        derive([self], limits, |values, [g]| values.reduced(g))
    }
}

/// Does `work` in a store of its own, which holds `operands`.
fn compute<const N: usize, T>(
    operands: [&Value; N],
    limits: &Limits,
    work: impl FnOnce(&mut Values, [values::Value; N]) -> Result<T, values::Error>,
) -> Result<T, Stop> {
    let imported = |values: &mut Values| {
        let mut names = [values::Value::ZERO; N];
        for (name, operand) in names.iter_mut().zip(operands) {
            *name = values.import(&operand.0)?;
        }
        work(values, names)
    };
    let budget = limits.budget().renewed(limits.time);
    on_deep_stack(|| ValueStore::new(&budget)?.run(imported)).map_err(Stop::of)
}

/// The same, where the result is one value.
fn derive<const N: usize>(
    operands: [&Value; N],
    limits: &Limits,
    work: impl FnOnce(&mut Values, [values::Value; N]) -> Result<values::Value, values::Error>,
) -> Result<Value, Stop> {
    compute(operands, limits, |values, names| work(values, names).and_then(|g| values.export(g)))
        .map(Value)
}

fn unchecked<T>(operation: impl FnOnce(&Limits) -> Result<T, Stop>) -> T {
    operation(&Limits::default()).unwrap_or_else(|stop| panic!("the value is too large: {stop}"))
}

macro_rules! operators {
    ($($operand:ty),*) => {$(
        impl ops::Add for $operand {
            type Output = Value;

            fn add(self, other: Self) -> Value {
                unchecked(|limits| self.checked_add(&other, limits))
            }
        }

        impl ops::Sub for $operand {
            type Output = Value;

            fn sub(self, other: Self) -> Value {
                unchecked(|limits| self.checked_sub(&other, limits))
            }
        }

        impl ops::Neg for $operand {
            type Output = Value;

            fn neg(self) -> Value {
                unchecked(|limits| self.checked_neg(limits))
            }
        }
    )*};
}

operators!(Value, &Value);

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        unchecked(|limits| self.checked_cmp(other, limits))
    }
}

/// A fault in the expression called `place`.
pub fn misread(place: &str, error: ParseError) -> InputError {
    const EXAMPLE: &str = "{2|-1/2} + 3*^ - {1|0}.Cool(1/4)";
    match error {
        ParseError::Syntax { column, expected } => InputError::new(
            format!("{place}, column {column}"),
            format!("expected {expected}"),
            EXAMPLE,
        ),
        ParseError::Limit(limit) => InputError::new(place, limit, EXAMPLE),
    }
}

impl FromStr for Value {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let read = compute([], &Limits::default(), |values, []| {
            Ok(values.parse(text).and_then(|g| Ok(values.export(g)?)))
        });
        let read = read.map_err(|stop| InputError::new("value", stop, "1/2"))?;
        read.map(Self).map_err(|error| misread("value", error))
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
