//! Comparing values.

use std::cmp::Ordering;

use crate::cut::Cut;
use crate::{Dyadic, Error, Hand, Value, Values};

/// Whether `G <= H`, if their floors and ceilings tell. They always do when either is a number.
#[inline]
pub(crate) fn at_most_by_cuts(g: (Cut, Cut), h: (Cut, Cut)) -> Option<bool> {
    let ((g_floor, g_ceiling), (h_floor, h_ceiling)) = (g, h);
    if g_ceiling < h_floor {
        // Some number lies between them.
        Some(true)
    } else if g_floor > h_floor || g_ceiling > h_ceiling {
        // Some number is below G but not below H, or above H but not above G.
        Some(false)
    } else {
        None
    }
}

impl Values {
    /// Whether `g <= h`: Left likes `h` at least as well in every sum.
    #[inline]
    pub fn at_most(&mut self, g: Value, h: Value) -> Result<bool, Error> {
        if g == h {
            return Ok(true);
        }
        match at_most_by_cuts(self.cuts_of(g), self.cuts_of(h)) {
            Some(verdict) => Ok(verdict),
            None => self.at_most_by_play(g, h),
        }
    }

    /// The order of two games, or `None` if they are confused.
    pub fn compare(&mut self, g: Value, h: Value) -> Result<Option<Ordering>, Error> {
        Ok(if g == h {
            Some(Ordering::Equal)
        } else if self.at_most(g, h)? {
            Some(Ordering::Less)
        } else {
            self.at_most(h, g)?.then_some(Ordering::Greater)
        })
    }

    /// Whether `hand` wins `g`, moving first, in normal play.
    pub fn wins_first(&self, g: Value, hand: Hand) -> bool {
        match hand {
            Hand::Left => self.form(g).ceiling > Cut::below(Dyadic::ZERO),
            Hand::Right => self.form(g).floor < Cut::above(Dyadic::ZERO),
        }
    }

    /// The greatest multiple of `1/2^exponent` that is at most `g`, and the least that is at least
    /// `g`, as their numerators. The exponent must be at most 32.
    pub fn bracket(&self, g: Value, exponent: u32) -> [i64; 2] {
        let (floor, ceiling) = self.cuts_of(g);
        let grain = Dyadic::ONE.units() >> exponent;
        [-(-floor).next_multiple(grain) / grain, ceiling.next_multiple(grain) / grain]
    }

    /// Whether `hand` likes `g` at least as well as `h`.
    #[inline]
    pub fn as_good(&mut self, hand: Hand, g: Value, h: Value) -> Result<bool, Error> {
        match hand {
            Hand::Left => self.at_most(h, g),
            Hand::Right => self.at_most(g, h),
        }
    }

    #[inline]
    pub(crate) fn cuts_of(&self, g: Value) -> (Cut, Cut) {
        (self.form(g).floor, self.form(g).ceiling)
    }

    /// `G <= H` unless some Left option of `G` is at least `H`, or some Right option of `H` is at
    /// most `G`.
    fn at_most_by_play(&mut self, g: Value, h: Value) -> Result<bool, Error> {
        if let Some(verdict) = self.comparisons.get([g, h]) {
            return Ok(verdict);
        }
        self.allowance.step()?;
        let verdict = 'play: {
            for at in self.span(g, Hand::Left) {
                if self.at_most(h, self.pool[at])? {
                    break 'play false;
                }
            }
            for at in self.span(h, Hand::Right) {
                if self.at_most(self.pool[at], g)? {
                    break 'play false;
                }
            }
            true
        };
        self.comparisons.insert([g, h], verdict, &mut self.allowance);
        Ok(verdict)
    }
}
