//! What every cut needs: the worth of each part, and a verdict on their sum.

use values::{Hand, Value};

use super::{
    lattice::Lattice,
    piece_values::PieceValues,
    shape::Shape,
    shared_values::SharedValues,
    sizes::Sizes,
    sum::{Score, Sum},
};
use crate::search::{Bits, Meter, Stop};

/// What a part is worth: its mean and, unless it is just that number, its value.
#[derive(Clone, Copy, Default)]
pub struct Worth {
    pub mean: Score,
    pub hot: Value,
}

impl Worth {
    pub const fn number(mean: Score) -> Self {
        Self { mean, hot: Value::ZERO }
    }
}

/// What the best cut of a position shows.
#[derive(Clone, Copy, Default)]
pub struct Bound {
    /// Vertical wins for certain.
    pub wins: bool,
    /// The mean value of the parts and the number.
    pub mean: Score,
}

/// What one thread's cuts draw on.
pub struct Evaluator<'a, 'b> {
    pub piece_values: &'a mut PieceValues,
    pub shared: &'a SharedValues,
    pub meter: &'a mut Meter<'b>,
}

impl Evaluator<'_, '_> {
    /// A lower bound on a region of at most so many rows, unless it is too long to be a shape.
    #[inline(always)]
    pub fn value<B: Bits>(
        &mut self,
        region: B,
        lattice: Lattice,
        rows: usize,
        sizes: &mut Sizes,
    ) -> Result<Option<Value>, Stop> {
        let Some(shape) = Shape::of(region, lattice) else { return Ok(None) };
        let start = self.meter.nodes();
        let value = self.piece_values.value(shape, self.shared, self.meter)?;
        sizes.charge(rows, self.meter.nodes() - start);
        Ok(Some(value))
    }

    #[inline(always)]
    pub fn worth(&mut self, value: Value) -> Result<Worth, Stop> {
        let (sums, values) = (&mut self.piece_values.sums, self.piece_values.store.values());
        let hot = if values.as_number(value).is_some() { Value::ZERO } else { value };
        Ok(Worth { mean: sums.mean(value, values)?, hot })
    }

    #[inline(always)]
    pub fn add(&self, sum: &mut Sum, worth: Worth) {
        match worth.hot {
            Value::ZERO => sum.add_number(worth.mean),
            value => sum.add(value, self.piece_values.store.values()),
        }
    }

    /// Whether Vertical is found to win `sum` as second player, within so many `positions`.
    pub fn wins_second(&mut self, sum: &Sum, positions: u32) -> Result<bool, Stop> {
        self.meter.check()?;
        let (sums, values) = (&mut self.piece_values.sums, self.piece_values.store.values());
        Ok(sums.left_wins_within(sum, Hand::Right, values, positions))
    }

    /// The bound given by parts with this sum and total mean, when `mover` starts.
    #[inline(always)]
    pub fn judge(&mut self, sum: &Sum, mean: Score, mover: Hand) -> Bound {
        let (sums, values) = (&mut self.piece_values.sums, self.piece_values.store.values());
        let wins = match mover {
            // The mean lies between the stops.
            Hand::Left => mean > 0 || sums.left_wins(sum, mover, values),
            Hand::Right => mean >= 0 && sums.left_wins(sum, mover, values),
        };
        Bound { wins, mean }
    }
}
