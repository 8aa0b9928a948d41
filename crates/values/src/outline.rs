//! A value as it is written: which of its followers have names, and in what order options come.

use rustc_hash::FxHashMap;
use std::cmp::Ordering;

use crate::uptimal::Uptimal;
use crate::{Dyadic, Error, Hand, Value, Values};

/// How a value is written. It refers to other values by a `T`.
#[derive(Clone, Copy)]
pub(crate) enum Shape<T = usize> {
    /// `-3/2`, `1^*`, `v<2>`.
    Uptimal(Uptimal),
    /// `+-1`, `+-{1,1*}`: a game that is its own negative.
    Switch,
    /// `2Tiny(2)` when the hand is Left, `2Miny(2)` when it is Right.
    Tiny { hand: Hand, number: Dyadic, threat: T },
    /// `{2|0}`.
    Braces,
}

pub(crate) struct Entry {
    pub(crate) shape: Shape,
    /// The places of earlier entries, in the order of writing. An uptimal has none.
    pub(crate) options: [Vec<usize>; 2],
}

/// A value, last, after all that its text depends on. It needs no store.
#[derive(Default)]
pub(crate) struct Outline(pub(crate) Vec<Entry>);

/// Four times an entry covers its lists, and its place in a map.
type Room = [Entry; 4];

impl Outline {
    pub(crate) fn last(&self) -> usize {
        self.0.len() - 1
    }

    pub(crate) fn bytes(&self) -> usize {
        let options: usize = self.0.iter().flat_map(|entry| &entry.options).map(Vec::len).sum();
        self.0.capacity() * size_of::<Entry>() + options * size_of::<usize>()
    }

    /// Named values come first; the rest go by their Left options, then by their Right options.
    fn order(&self, g: usize, h: usize) -> Ordering {
        let (g, h) = (&self.0[g], &self.0[h]);
        match (g.shape, h.shape) {
            (Shape::Uptimal(g), Shape::Uptimal(h)) => g.rank().cmp(&h.rank()),
            (Shape::Uptimal(_), _) => Ordering::Less,
            (_, Shape::Uptimal(_)) => Ordering::Greater,
            _ => {
                let hand = usize::from(g.options[0] == h.options[0]);
                let (g, h) = (&g.options[hand], &h.options[hand]);
                match g.iter().zip(h).find(|(a, b)| a != b) {
                    Some((&a, &b)) => self.order(a, b),
                    None => g.len().cmp(&h.len()),
                }
            }
        }
    }
}

impl Values {
    /// The outline of `g`. It depends on the game alone, not on the history of the store.
    pub(crate) fn outline(&mut self, g: Value) -> Result<Outline, Error> {
        let mut outline = Outline::default();
        let entered = self.enter(g, &mut outline, &mut FxHashMap::default());
        self.allowance.release::<Room>(outline.0.len());
        entered.map(|_| outline)
    }

    /// The value that `outline` describes.
    pub(crate) fn outlined(&mut self, outline: &Outline) -> Result<Value, Error> {
        let mut made: Vec<Value> = Vec::with_capacity(outline.0.len());
        for Entry { shape, options } in &outline.0 {
            self.allowance.step()?;
            let [mut left, mut right]: [Vec<_>; 2] =
                options.each_ref().map(|list| list.iter().map(|&at| made[at]).collect());
            made.push(match *shape {
                Shape::Uptimal(uptimal) => self.uptimal(uptimal)?,
                _ => self.intern(&mut left, &mut right)?,
            });
        }
        Ok(made[outline.last()])
    }

    /// The place of `g` in `outline`, where it is added if it is new.
    fn enter(
        &mut self,
        g: Value,
        outline: &mut Outline,
        places: &mut FxHashMap<Value, usize>,
    ) -> Result<usize, Error> {
        if let Some(&place) = places.get(&g) {
            return Ok(place);
        }
        self.allowance.step()?;
        let shape = match self.shape(g)? {
            Shape::Uptimal(uptimal) => Shape::Uptimal(uptimal),
            Shape::Switch => Shape::Switch,
            Shape::Tiny { hand, number, threat } => {
                Shape::Tiny { hand, number, threat: self.enter(threat, outline, places)? }
            }
            Shape::Braces => Shape::Braces,
        };
        let mut options = [Vec::new(), Vec::new()];
        if !matches!(shape, Shape::Uptimal(_)) {
            for (hand, list) in Hand::BOTH.into_iter().zip(&mut options) {
                for at in self.span(g, hand) {
                    list.push(self.enter(self.pool[at], outline, places)?);
                }
                list.sort_unstable_by(|&a, &b| outline.order(a, b));
            }
        }
        self.allowance.reserve::<Room>(1)?;
        outline.0.push(Entry { shape, options });
        places.insert(g, outline.last());
        Ok(outline.last())
    }

    fn shape(&mut self, g: Value) -> Result<Shape<Value>, Error> {
        if let Some(uptimal) = self.as_uptimal(g)? {
            return Ok(Shape::Uptimal(uptimal));
        }
        if self.negative(g)? == g {
            return Ok(Shape::Switch);
        }
        for hand in Hand::BOTH {
            // Seen from `hand`, the form is {x | {x | y}} with y below x by more than any infinitesimal.
            let (&[x], &[reply]) = (self.options(g, hand), self.options(g, !hand)) else { break };
            let (Some(number), &[y]) = (self.as_number(x), self.options(reply, !hand)) else {
                continue;
            };
            if self.options(reply, hand) == [x] && self.stop(y, hand) != number {
                let threat =
                    if hand == Hand::Left { self.difference(x, y) } else { self.difference(y, x) }?;
                return Ok(Shape::Tiny { hand, number, threat });
            }
        }
        Ok(Shape::Braces)
    }
}
