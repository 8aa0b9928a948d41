//! Cooling, heating and the reduced canonical form: each rebuilds a value from its options up.

use rustc_hash::FxHashMap;

use crate::{Dyadic, Error, Hand, Thermographs, Value, Values};

/// The value that replaces a follower outright, if one does.
type Leaf<'a> = dyn FnMut(&mut Values, Value) -> Result<Option<Value>, Error> + 'a;

impl Values {
    /// `g` cooled by `tax`, which is above -1: each move costs the tax, and whatever has a lower
    /// temperature freezes to its mean.
    pub fn cool(&mut self, g: Value, tax: Dyadic) -> Result<Value, Error> {
        let (bonus, mut drawn) = (self.number(-tax)?, Thermographs::default());
        let cooled = self.rebuild(g, bonus, &mut |values, g| {
            let thermograph = drawn.of(values, g)?;
            (thermograph.temperature() < tax).then(|| values.number(thermograph.mean())).transpose()
        });
        drawn.release(self);
        cooled
    }

    /// `g` heated by `bonus`: each move earns the bonus, until a number is reached.
    pub fn heat(&mut self, g: Value, bonus: Value) -> Result<Value, Error> {
        self.rebuild(g, bonus, &mut |values, g| Ok(values.as_number(g).map(|_| g)))
    }

    /// The simplest game that differs from `g` by an infinitesimal.
    ///
    /// By the theorem of Calistrate, Grossman and Siegel, it is `g` heated by a star, with each
    /// `x*` in it then replaced by the number `x`.
    pub fn reduced(&mut self, g: Value) -> Result<Value, Error> {
        let star = self.nimber(1)?;
        let heated = self.heat(g, star)?;
        self.rebuild(heated, Value::ZERO, &mut |values, g| match values.as_up_star(g) {
            Some((0, 0 | 1)) => values.number(values.stop(g, Hand::Left)).map(Some),
            _ => Ok(None),
        })
    }

    /// `g` with its leaves replaced, and with `bonus` paid for each move above them.
    fn rebuild(&mut self, g: Value, bonus: Value, leaf: &mut Leaf) -> Result<Value, Error> {
        let (bonuses, mut done) = ([bonus, self.negative(bonus)?], FxHashMap::default());
        let rebuilt = self.rebuild_from(g, bonuses, leaf, &mut done);
        self.allowance.release::<[Value; 8]>(done.len());
        rebuilt
    }

    fn rebuild_from(
        &mut self,
        g: Value,
        bonuses: [Value; 2],
        leaf: &mut Leaf,
        done: &mut FxHashMap<Value, Value>,
    ) -> Result<Value, Error> {
        if let Some(&rebuilt) = done.get(&g) {
            return Ok(rebuilt);
        }
        if let Some(replacement) = leaf(self, g)? {
            return Ok(replacement);
        }
        let mut options = [Vec::new(), Vec::new()];
        for (hand, list) in Hand::BOTH.into_iter().zip(&mut options) {
            for option in self.all_options(g, hand)? {
                let option = self.rebuild_from(option, bonuses, leaf, done)?;
                list.push(self.sum(option, bonuses[hand as usize])?);
            }
        }
        let rebuilt = self.game(&options[0], &options[1])?;
        self.allowance.reserve::<[Value; 8]>(1)?;
        done.insert(g, rebuilt);
        Ok(rebuilt)
    }
}
