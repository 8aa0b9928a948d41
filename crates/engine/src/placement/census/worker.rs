//! One thread of a census: it grows regions, and values each from the table of smaller ones.
//!
//! It has a store of values to itself, so its arithmetic takes no lock. Values are copied in from the
//! shared store when first needed, and out to it between rounds.

use rustc_hash::FxHashMap;
use values::{Copies, Error, Value, Values};

use super::{
    orientation::{Orientation, Source},
    polyomino::{Polyomino, parts},
};
use crate::{Budget, Stop, ValueStore, search::accelerated};

/// What all threads read during a round.
pub struct Known<'a> {
    pub orientations: &'a [Orientation],
    /// For each orientation, the value in `values` of each region that a move can leave.
    pub tables: &'a [FxHashMap<Polyomino, Value>],
    pub values: &'a Values,
    /// The most rows, and the most columns, of a canonical region.
    pub frame: (usize, usize),
}

pub struct Worker {
    store: ValueStore,
    inward: Copies,
    outward: Copies,
    /// The regions of this round.
    pub regions: Vec<Polyomino>,
    /// The values of each, one for each orientation.
    pub values: Vec<Value>,
}

impl Worker {
    pub fn new(budget: &Budget) -> Result<Self, Stop> {
        let (inward, outward, regions, values) = Default::default();
        Ok(Self { store: ValueStore::new(budget)?, inward, outward, regions, values })
    }

    /// Lists and values the children of `parents`.
    pub fn grow(&mut self, parents: &[Polyomino], known: &Known) -> Result<(), Stop> {
        let mut children = Vec::new();
        accelerated(
            #[inline(always)]
            || {
                for parent in parents {
                    parent.children(&mut children);
                    self.regions.extend(children.iter().filter(|child| {
                        let (rows, cols) = child.size();
                        rows <= known.frame.0 && cols <= known.frame.1
                    }));
                }
            },
        );
        self.evaluate(known)
    }

    /// Values the regions that have no values yet.
    pub fn evaluate(&mut self, known: &Known) -> Result<(), Stop> {
        let mut options = [Vec::new(), Vec::new()];
        self.store.run(|values| {
            for region in &self.regions[self.values.len() / known.orientations.len()..] {
                for orientation in known.orientations {
                    let sides = if orientation.impartial { 1 } else { 2 };
                    for (options, pieces) in options.iter_mut().zip(&orientation.pieces).take(sides)
                    {
                        options.clear();
                        for rest in pieces.iter().flat_map(|piece| piece.moves(region.cells())) {
                            let option =
                                known.value(rest, orientation, values, &mut self.inward)?;
                            if !options.contains(&option) {
                                options.push(option);
                            }
                        }
                    }
                    self.values.push(values.game(&options[0], &options[sides - 1])?);
                }
            }
            Ok(())
        })
    }

    /// Renames the values of this round as those of the shared store.
    pub fn share(&mut self, shared: &mut Values) -> Result<(), Error> {
        for value in &mut self.values {
            *value = shared.copy(self.store.values(), *value, &mut self.outward)?;
        }
        Ok(())
    }
}

impl Known<'_> {
    /// The sum in `values` of the parts of `cells`.
    fn value(
        &self,
        cells: u128,
        orientation: &Orientation,
        values: &mut Values,
        copies: &mut Copies,
    ) -> Result<Value, Error> {
        accelerated(
            #[inline(always)]
            || {
                let mut sum = Value::ZERO;
                for part in parts(cells) {
                    let (region, flip) = Polyomino::canonical(part);
                    let Source { orientation, negated } = orientation.flipped[flip];
                    let value =
                        values.copy(self.values, self.tables[orientation][&region], copies)?;
                    sum = if negated {
                        values.difference(sum, value)
                    } else {
                        values.sum(sum, value)
                    }?;
                }
                Ok(sum)
            },
        )
    }
}
