//! Sums and negatives.

use crate::{Error, Hand, Value, Values};

impl Values {
    /// The value of `g + h`.
    #[inline]
    pub fn sum(&mut self, g: Value, h: Value) -> Result<Value, Error> {
        let pair = [g.min(h), g.max(h)];
        if pair[0] == Value::ZERO {
            return Ok(pair[1]);
        }
        match self.sums.get(pair) {
            Some(sum) => Ok(sum),
            None => self.add(pair),
        }
    }

    /// The value of `g - h`.
    pub fn difference(&mut self, g: Value, h: Value) -> Result<Value, Error> {
        let negative = self.negative(h)?;
        self.sum(g, negative)
    }

    /// The value of `-g`: the game with the players exchanged.
    #[inline]
    pub fn negative(&mut self, g: Value) -> Result<Value, Error> {
        match self.form(g).negative {
            Value::ZERO if g != Value::ZERO => self.negate(g),
            known => Ok(known),
        }
    }

    fn add(&mut self, pair @ [g, h]: [Value; 2]) -> Result<Value, Error> {
        self.allowance.step()?;
        let sum = match (self.as_number(g), self.as_number(h)) {
            (Some(x), Some(y)) => self.number(x.plus(y)?)?,
            (Some(_), None) => self.translate(h, g)?,
            (None, Some(_)) => self.translate(g, h)?,
            (None, None) if self.form(g).negative == h => Value::ZERO,
            (None, None) => self.with_lists(|values, best| {
                for hand in Hand::BOTH {
                    for (moved, other) in [(g, h), (h, g)] {
                        for at in values.span(moved, hand) {
                            let option = values.sum(values.pool[at], other)?;
                            values.offer(hand, &mut best[hand as usize], option)?;
                        }
                    }
                }
                values.simplify(best)
            })?,
        };
        self.sums.insert(pair, sum, &mut self.allowance);
        Ok(sum)
    }

    /// The translation theorem: adding a number to each option keeps a form canonical.
    fn translate(&mut self, g: Value, number: Value) -> Result<Value, Error> {
        self.with_lists(|values, [left, right]| {
            for (hand, list) in Hand::BOTH.into_iter().zip([&mut *left, &mut *right]) {
                for at in values.span(g, hand) {
                    list.push(values.sum(values.pool[at], number)?);
                }
            }
            values.intern(left, right)
        })
    }

    fn negate(&mut self, g: Value) -> Result<Value, Error> {
        self.allowance.step()?;
        let negative = match self.as_number(g) {
            Some(x) => self.number(-x)?,
            None => self.with_lists(|values, [left, right]| {
                for (hand, list) in Hand::BOTH.into_iter().zip([&mut *right, &mut *left]) {
                    for at in values.span(g, hand) {
                        list.push(values.negative(values.pool[at])?);
                    }
                }
                values.intern(left, right)
            })?,
        };
        self.forms[g.index() as usize].negative = negative;
        self.forms[negative.index() as usize].negative = g;
        Ok(negative)
    }
}
