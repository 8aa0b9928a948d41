//! The values with short names: a number, plus some kind of up, plus a nimber.

use crate::{Dyadic, Error, Hand, Value, Values};

/// A positive infinitesimal, or with a negative count its negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ups {
    /// `^3`: so many ups, which may be none.
    Times(i32),
    /// `^<3>`: up-third, `{0|v[2]*}`.
    Power(i32),
    /// `^[3]`: up plus up-second plus up-third, `{^[2]|*}`.
    PowersTo(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Uptimal {
    pub(crate) number: Dyadic,
    pub(crate) ups: Ups,
    pub(crate) nimber: usize,
}

impl Uptimal {
    pub(crate) fn is_number(self) -> bool {
        self.ups == Ups::Times(0) && self.nimber == 0
    }

    pub(crate) fn is_nimber(self) -> bool {
        self.ups == Ups::Times(0) && self.number == Dyadic::ZERO
    }

    /// Numbers sort first, then nimbers, then the rest by their parts.
    pub(crate) fn rank(self) -> impl Ord {
        let ups = match self.ups {
            Ups::Times(count) => (1, count, 0),
            Ups::Power(order) => (order.abs(), 0, order),
            Ups::PowersTo(order) => (order.abs(), order.signum(), order),
        };
        (!self.is_number(), !self.is_number() && !self.is_nimber(), self.number, self.nimber, ups)
    }
}

impl Values {
    /// The value with this short name.
    pub(crate) fn uptimal(
        &mut self,
        Uptimal { number, ups, nimber }: Uptimal,
    ) -> Result<Value, Error> {
        let order = match ups {
            Ups::Times(count) => return self.up_star(number, count, nimber),
            Ups::Power(order) | Ups::PowersTo(order) => order,
        };
        let star = self.nimber(1)?;
        let lower = (1..order.abs()).try_fold(Value::ZERO, |g, _| self.game(&[g], &[star]))?;
        let positive = if let Ups::Power(_) = ups {
            let right = self.difference(star, lower)?;
            self.game(&[Value::ZERO], &[right])?
        } else {
            self.game(&[lower], &[star])?
        };
        let ups = self.multiple(positive, order.signum().into())?;
        let rest = self.up_star(number, 0, nimber)?;
        self.sum(ups, rest)
    }

    /// The short name of `g`, if it has one.
    pub(crate) fn as_uptimal(&mut self, g: Value) -> Result<Option<Uptimal>, Error> {
        let number = self.stop(g, Hand::Left);
        if let Some((ups, nimber)) = self.as_up_star(g) {
            return Ok(Some(Uptimal { number, ups: Ups::Times(ups), nimber }));
        }
        if number != self.stop(g, Hand::Right) {
            return Ok(None);
        }
        let offset = self.number(-number)?;
        let small = self.sum(g, offset)?;
        if !self.is_all_small(small) || !self.is_slender(small) {
            return Ok(None);
        }
        // Ups have no nimber but 0 and * among their followers, so those of `ups + *m` reach
        // `*m` or `*(m ^ 1)`, and go no higher.
        let followers = self.followers(small)?;
        let largest = self.largest_nimber(&followers);
        for nimber in [largest, largest ^ 1] {
            let heap = self.nimber(nimber)?;
            let bare = self.sum(small, heap)?;
            if let Some(ups) = self.as_powers(bare)? {
                return Ok(Some(Uptimal { number, ups, nimber }));
            }
        }
        Ok(None)
    }

    /// Whether each player has at most one option that is not a nimber, as in all named values.
    /// It spares the arithmetic for most other games.
    fn is_slender(&self, g: Value) -> bool {
        Hand::BOTH.iter().all(|&hand| {
            self.options(g, hand).iter().filter(|&&option| self.as_nimber(option).is_none()).count()
                <= 1
        })
    }

    fn as_powers(&mut self, g: Value) -> Result<Option<Ups>, Error> {
        let sign = if self.wins_first(g, Hand::Right) { -1 } else { 1 };
        let positive = if sign < 0 { self.negative(g)? } else { g };
        if let Some(order) = self.count_powers(positive) {
            return Ok(Some(Ups::PowersTo(sign * order)));
        }
        let Some((Value::ZERO, right)) = self.sole_options(positive) else { return Ok(None) };
        let star = self.nimber(1)?;
        let lower_powers = self.difference(star, right)?;
        Ok(self.count_powers(lower_powers).map(|order| Ups::Power(sign * (order + 1))))
    }

    /// The `n` for which `g` is `^[n]`.
    fn count_powers(&self, mut g: Value) -> Option<i32> {
        let mut order = 0;
        while g != Value::ZERO {
            let (left, _) =
                self.sole_options(g).filter(|&(_, right)| self.as_nimber(right) == Some(1))?;
            (g, order) = (left, order + 1);
        }
        Some(order)
    }

    /// The options of `g`, if each player has exactly one.
    fn sole_options(&self, g: Value) -> Option<(Value, Value)> {
        match (self.options(g, Hand::Left), self.options(g, Hand::Right)) {
            (&[left], &[right]) => Some((left, right)),
            _ => None,
        }
    }

    pub(crate) fn largest_nimber(&self, games: &[Value]) -> usize {
        games.iter().filter_map(|&g| self.as_nimber(g)).max().unwrap_or(0)
    }
}
