//! Atomic weight: how many ups an all-small game is worth, to within a remote star.

use rustc_hash::FxHashMap;
use std::cmp::Ordering;

use crate::{Dyadic, Error, Hand, Value, Values};

impl Values {
    /// The atomic weight of `g`, itself a game, or `None` unless `g` is all-small.
    pub fn atomic_weight(&mut self, g: Value) -> Result<Option<Value>, Error> {
        if !self.is_all_small(g) {
            return Ok(None);
        }
        if let Some((ups, _)) = self.as_up_star(g) {
            return self.number(Dyadic::new(ups.into(), 0)?).map(Some);
        }
        let followers = self.followers(g)?;
        let remote_star = self.nimber(self.largest_nimber(&followers) + 1)?;
        let mut weights = FxHashMap::default();
        for follower in followers {
            weights.insert(follower, self.weigh(follower, remote_star, &weights)?);
        }
        Ok(Some(weights[&g]))
    }

    /// The atomic weight calculus of *Winning Ways*, given the weights of the options.
    fn weigh(
        &mut self,
        g: Value,
        remote_star: Value,
        weights: &FxHashMap<Value, Value>,
    ) -> Result<Value, Error> {
        let two = Dyadic::new(2, 0)?;
        let mut options = [Vec::new(), Vec::new()];
        for (hand, toll) in [(Hand::Left, -two), (Hand::Right, two)] {
            let toll = self.number(toll)?;
            for at in self.span(g, hand) {
                options[hand as usize].push(self.sum(weights[&self.pool[at]], toll)?);
            }
        }
        let [left, right] = &options;
        let weight = self.game(left, right)?;
        if g == Value::ZERO || !self.as_number(weight).is_some_and(Dyadic::is_integer) {
            return Ok(weight);
        }
        // The eccentric case: of the integers that fit between the options, the remote star chooses.
        let (floor, ceiling) = self.cuts(left, right);
        match self.compare(g, remote_star)? {
            Some(Ordering::Greater) => self.number(-(-floor).next_integer()?),
            Some(Ordering::Less) => self.number(ceiling.next_integer()?),
            _ => Ok(Value::ZERO),
        }
    }
}
