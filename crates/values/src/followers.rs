//! Walking through all that play can reach from a value, and copying it into another store.

use std::collections::BTreeSet;

use crate::{Error, Hand, Value, Values};

/// What the values of one store are called in another, for those copied so far.
#[derive(Default)]
pub struct Copies(Vec<Value>);

impl Values {
    /// The value here of `g` in the store `source`. All calls with the same `copies` must be between
    /// the same two stores.
    #[inline]
    pub fn copy(&mut self, source: &Self, g: Value, copies: &mut Copies) -> Result<Value, Error> {
        match copies.0.get(g.index() as usize) {
            Some(&copy) if copy != Value::ZERO || g == Value::ZERO => Ok(copy),
            _ => self.copy_anew(source, g, copies),
        }
    }

    fn copy_anew(&mut self, source: &Self, g: Value, copies: &mut Copies) -> Result<Value, Error> {
        let missing = source.forms.len() - copies.0.len();
        self.allowance.make_room(&mut copies.0, missing)?;
        copies.0.resize(source.forms.len(), Value::ZERO);
        let copy = match source.as_number(g) {
            Some(number) => self.number(number)?,
            None => self.with_lists(|values, [left, right]| {
                for (hand, list) in Hand::BOTH.into_iter().zip([&mut *left, &mut *right]) {
                    for &option in source.options(g, hand) {
                        list.push(values.copy(source, option, copies)?);
                    }
                }
                values.intern(left, right)
            })?,
        };
        copies.0[g.index() as usize] = copy;
        Ok(copy)
    }

    /// `g` and every value that play can reach from it, each after all of its options.
    pub(crate) fn followers(&mut self, g: Value) -> Result<Vec<Value>, Error> {
        // An option is always older than its game, so the newest value waiting has no more parents.
        let mut waiting = BTreeSet::from([g]);
        let mut followers = Vec::new();
        while let Some(follower) = waiting.pop_last() {
            self.allowance.step()?;
            followers.push(follower);
            waiting.extend(Hand::BOTH.iter().flat_map(|&hand| self.options(follower, hand)));
        }
        followers.reverse();
        Ok(followers)
    }
}
