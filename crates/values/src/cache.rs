//! A cache of the results of an operation on two values.

use crate::Value;
use crate::limits::Allowance;

const FIRST_SLOTS: usize = 1 << 10;

/// Direct-mapped, with exact keys: it may forget, but never errs.
///
/// It doubles whenever it has taken as many results as it has slots, while memory is granted. The
/// pair of two zeros marks an empty slot, and is never asked for.
pub(crate) struct Cache<T> {
    slots: Vec<([Value; 2], T)>,
    insertions: usize,
}

impl<T: Copy + Default> Default for Cache<T> {
    fn default() -> Self {
        Self::with_slots(FIRST_SLOTS)
    }
}

impl<T: Copy + Default> Cache<T> {
    fn with_slots(count: usize) -> Self {
        Self { slots: vec![Default::default(); count], insertions: 0 }
    }

    #[inline]
    fn slot(&self, [g, h]: [Value; 2]) -> usize {
        let pair = u64::from(g.index()) << 32 | u64::from(h.index());
        let mixed = (pair ^ pair >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (mixed >> (64 - self.slots.len().trailing_zeros())) as usize
    }

    #[inline]
    pub(crate) fn get(&self, pair: [Value; 2]) -> Option<T> {
        let (key, result) = self.slots[self.slot(pair)];
        (key == pair).then_some(result)
    }

    #[inline]
    pub(crate) fn insert(&mut self, pair: [Value; 2], result: T, allowance: &mut Allowance) {
        self.insertions += 1;
        if self.insertions > self.slots.len() {
            self.grow(allowance);
        }
        let slot = self.slot(pair);
        self.slots[slot] = (pair, result);
    }

    #[cold]
    fn grow(&mut self, allowance: &mut Allowance) {
        // Past this size, doubling would hold up a cancellation.
        const MOST_SLOTS: usize = 1 << 25;
        self.insertions = 0;
        let count = self.slots.len();
        if count == MOST_SLOTS || allowance.reserve::<([Value; 2], T)>(2 * count).is_err() {
            return;
        }
        let old = std::mem::replace(self, Self::with_slots(2 * count));
        for entry in old.slots.into_iter().filter(|entry| entry.0 != [Value::ZERO; 2]) {
            let slot = self.slot(entry.0);
            self.slots[slot] = entry;
        }
        if count > FIRST_SLOTS {
            allowance.release::<([Value; 2], T)>(count);
        }
    }
}
