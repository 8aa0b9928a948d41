//! A cache of the results of an operation on a few values.

use crate::Value;
use crate::limits::Allowance;
use crate::value::mix;

const FIRST_SLOTS: usize = 1 << 10;

/// Direct-mapped, with exact keys: it may forget, but never errs.
///
/// It doubles whenever it has taken as many results as it has slots, while memory is granted. The
/// key of all zeros marks an empty slot, and is never asked for.
pub(crate) struct Cache<const N: usize, T> {
    slots: Vec<([Value; N], T)>,
    insertions: usize,
}

impl<const N: usize, T: Copy + Default> Default for Cache<N, T> {
    fn default() -> Self {
        Self::with_slots(FIRST_SLOTS)
    }
}

impl<const N: usize, T: Copy + Default> Cache<N, T> {
    fn with_slots(count: usize) -> Self {
        Self { slots: vec![([Value::ZERO; N], T::default()); count], insertions: 0 }
    }

    #[inline]
    fn slot(&self, operands: [Value; N]) -> usize {
        let mixed = operands.iter().fold(0, |hash, operand| mix(hash, operand.index().into()));
        (mixed >> (64 - self.slots.len().trailing_zeros())) as usize
    }

    #[inline]
    pub(crate) fn get(&self, operands: [Value; N]) -> Option<T> {
        let (key, result) = self.slots[self.slot(operands)];
        (key == operands).then_some(result)
    }

    #[inline]
    pub(crate) fn insert(&mut self, operands: [Value; N], result: T, allowance: &mut Allowance) {
        self.insertions += 1;
        if self.insertions > self.slots.len() {
            self.grow(allowance);
        }
        let slot = self.slot(operands);
        self.slots[slot] = (operands, result);
    }

    #[cold]
    fn grow(&mut self, allowance: &mut Allowance) {
        // Past this size, doubling would hold up a cancellation.
        const MOST_SLOTS: usize = 1 << 25;
        self.insertions = 0;
        let count = self.slots.len();
        if count == MOST_SLOTS || allowance.reserve::<([Value; N], T)>(2 * count).is_err() {
            return;
        }
        let old = std::mem::replace(self, Self::with_slots(2 * count));
        for entry in old.slots.into_iter().filter(|entry| entry.0 != [Value::ZERO; N]) {
            let slot = self.slot(entry.0);
            self.slots[slot] = entry;
        }
        if count > FIRST_SLOTS {
            allowance.release::<([Value; N], T)>(count);
        }
    }
}
