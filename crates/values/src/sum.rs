//! Sums and negatives.

use crate::{Dyadic, Error, Hand, Value, Values};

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

    /// The sum of `count` copies of `g`, or of its negative.
    pub fn multiple(&mut self, g: Value, count: i64) -> Result<Value, Error> {
        let (g, count) = (if count < 0 { self.negative(g)? } else { g }, count.unsigned_abs());
        (0..u64::BITS - count.leading_zeros()).rev().try_fold(Value::ZERO, |half, bit| {
            let twice = self.sum(half, half)?;
            if count >> bit & 1 == 1 { self.sum(twice, g) } else { Ok(twice) }
        })
    }

    /// The value `*size` of a nim heap.
    pub fn nimber(&mut self, size: usize) -> Result<Value, Error> {
        self.up_star(Dyadic::ZERO, 0, size)
    }

    /// A number plus so many ups plus a nimber. Its canonical form is known, so nothing is added.
    pub(crate) fn up_star(
        &mut self,
        number: Dyadic,
        ups: i32,
        nimber: usize,
    ) -> Result<Value, Error> {
        let number = self.number(number)?;
        let heap = |values: &mut Self, size| {
            values.with_lists(|values, [left, right]| {
                (0..size).try_fold(number, |heap, _| {
                    values.allowance.step()?;
                    left.push(heap);
                    right.push(heap);
                    values.intern(left, right)
                })
            })
        };
        let form = |values: &mut Self, mine: &mut [Value], yours: Value| match ups > 0 {
            true => values.intern(mine, &mut [yours]),
            false => values.intern(&mut [yours], mine),
        };
        // Each `{0|...}` adds an up and a star, starting from a nimber or from `^* = {0,*|0}`.
        let count = ups.unsigned_abs() as usize;
        let (start, first) = match nimber ^ (count % 2) {
            0 if count > 0 => {
                let star = heap(self, 1)?;
                (form(self, &mut [number, star], number)?, 1)
            }
            size => (heap(self, size)?, 0),
        };
        (first..count).try_fold(start, |g, _| form(self, &mut [number], g))
    }

    fn add(&mut self, pair @ [g, h]: [Value; 2]) -> Result<Value, Error> {
        self.allowance.step()?;
        let sum = match (self.as_up_star(g), self.as_up_star(h)) {
            (Some((g_ups, g_nimber)), Some((h_ups, h_nimber))) => {
                let number = self.stop(g, Hand::Left).plus(self.stop(h, Hand::Left))?;
                self.up_star(number, g_ups + h_ups, g_nimber ^ h_nimber)?
            }
            (Some((0, 0)), _) => self.translate(h, g)?,
            (_, Some((0, 0))) => self.translate(g, h)?,
            _ if self.form(g).negative == h => Value::ZERO,
            _ => self.with_lists(|values, best| {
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
