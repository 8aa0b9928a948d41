//! Who wins a sum of three values, found without adding them.
//!
//! The canonical form of a sum can be as large as the product of its terms, and all of it must be
//! built. A search for the winner stops at the first good move.

use crate::{Dyadic, Error, Hand, Value, Values};

impl Values {
    /// Whether `hand`, moving first, wins the sum of `terms` in normal play.
    pub fn wins_sum(&mut self, terms: [Value; 3], hand: Hand) -> Result<bool, Error> {
        match hand {
            Hand::Left => self.left_wins(terms),
            Hand::Right => {
                let [a, b, c] = terms.map(|term| self.negative(term));
                self.left_wins([a?, b?, c?])
            }
        }
    }

    fn left_wins(&mut self, mut terms: [Value; 3]) -> Result<bool, Error> {
        if let Some(wins) = self.left_wins_by_stops(terms) {
            return Ok(wins);
        }
        terms.sort_unstable();
        let [a, b, c] = terms;
        // Two terms are a comparison. Adding a number is cheap, and so is a sum that is known.
        for [g, h, other] in [[a, b, c], [a, c, b], [b, c, a]] {
            if self.as_number(g).is_some()
                || self.as_number(h).is_some()
                || self.form(g).negative == h
            {
                let (sum, negative) = (self.sum(g, h)?, self.negative(other)?);
                return Ok(!self.at_most(sum, negative)?);
            }
        }
        if let Some(wins) = self.outcomes.get(terms) {
            return Ok(wins);
        }
        self.allowance.step()?;
        let negatives = [self.negative(a)?, self.negative(b)?, self.negative(c)?];
        let wins = 'play: {
            for moved in (0..3).rev() {
                // Turned round, the position after her move is one in which Left moves first again.
                for at in self.span(negatives[moved], Hand::Right) {
                    let mut next = negatives;
                    next[moved] = self.pool[at];
                    if !self.left_wins(next)? {
                        break 'play true;
                    }
                }
            }
            false
        };
        self.outcomes.insert(terms, wins, &mut self.allowance);
        Ok(wins)
    }

    /// Left's stop in a sum is at most the sum of her stops. It is at least what she gets by starting
    /// in one term and answering in the others.
    #[inline]
    fn left_wins_by_stops(&self, terms: [Value; 3]) -> Option<bool> {
        let [left, right] =
            Hand::BOTH.map(|hand| terms.map(|term| Dyadic::units(self.stop(term, hand))));
        let widest = (0..3).map(|term| left[term] - right[term]).max()?;
        if left.iter().sum::<i64>() < 0 {
            Some(false)
        } else {
            (right.iter().sum::<i64>() + widest > 0).then_some(true)
        }
    }
}
