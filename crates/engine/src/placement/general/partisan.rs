//! The store of partisan values, under the engine's budget.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rules::placement::Side;
use values::{Dyadic, Error, Hand, Limits, Value, Values};

use super::{algebra::Summary, thresholds::Bracket};
use crate::{Budget, PartisanValue, Stop, memory::Reservation};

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

/// Values as summaries. Vertical is Left.
pub struct Partisan {
    values: Values,
    current: Current,
}

impl Partisan {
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

    pub fn sum(&mut self, a: Summary, b: Summary) -> Result<Summary, Stop> {
        self.run(|values| values.sum(Value::from_index(a), Value::from_index(b))).map(Value::index)
    }

    pub fn negative(&mut self, a: Summary) -> Result<Summary, Stop> {
        self.run(|values| values.negative(Value::from_index(a))).map(Value::index)
    }

    /// Whether `side`, to move, wins the sum of `terms`.
    pub fn wins(&mut self, terms: [Summary; 3], side: Side) -> Result<bool, Stop> {
        self.run(|values| values.wins_sum(terms.map(Value::from_index), hand(side)))
    }

    pub fn bracket(&self, a: Summary, side: Side) -> Bracket {
        let [low, high] = self.values.bracket(Value::from_index(a), Bracket::EXPONENT);
        if side == Side::Vertical { Bracket::new(low, high) } else { Bracket::new(-high, -low) }
    }

    pub fn game(&mut self, options: &[Vec<Summary>; 2]) -> Result<Summary, Stop> {
        let [left, right]: [Vec<_>; 2] =
            options.each_ref().map(|list| list.iter().copied().map(Value::from_index).collect());
        self.run(|values| values.game(&left, &right)).map(Value::index)
    }

    pub fn options(
        &mut self,
        a: Summary,
        side: Side,
        options: &mut Vec<Summary>,
    ) -> Result<(), Stop> {
        let value = Value::from_index(a);
        options.extend(self.values.options(value, hand(side)).iter().map(|option| option.index()));
        options
            .extend(self.run(|values| values.number_option(value, hand(side)))?.map(Value::index));
        Ok(())
    }

    /// The value written out, with its measures.
    pub fn describe(&mut self, a: Summary) -> Result<PartisanValue, Stop> {
        let value = Value::from_index(a);
        self.run(|values| {
            let form = values.notation(value)?;
            let thermograph = values.thermograph(value)?;
            let weight = values.atomic_weight(value)?;
            Ok(PartisanValue {
                form,
                temperature: thermograph.temperature().to_string(),
                mean: thermograph.mean().to_string(),
                stops: Hand::BOTH.map(|hand| values.stop(value, hand).to_string()),
                atomic_weight: weight.map(|weight| values.notation(weight)).transpose()?,
                thermograph: thermograph
                    .levels()?
                    .iter()
                    .map(|level| level.map(|x: Dyadic| x.to_string()))
                    .collect(),
            })
        })
    }

    fn run<T>(&mut self, work: impl FnOnce(&mut Values) -> Result<T, Error>) -> Result<T, Stop> {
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

const fn hand(side: Side) -> Hand {
    Hand::BOTH[side as usize]
}
