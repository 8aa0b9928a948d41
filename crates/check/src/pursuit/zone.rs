//! Sets of numbered cells.

use std::iter;

/// A set in which bit `i % 64` of word `i / 64` stands for cell `i`.
#[derive(Clone, Default)]
pub struct Zone(Vec<u64>);

impl Zone {
    pub fn contains(&self, cell: usize) -> bool {
        self.0.get(cell / 64).is_some_and(|word| word >> (cell % 64) & 1 == 1)
    }

    pub fn insert(&mut self, cell: usize) {
        self.0.resize(self.0.len().max(cell / 64 + 1), 0);
        self.0[cell / 64] |= 1 << (cell % 64);
    }

    pub fn remove(&mut self, cell: usize) {
        if let Some(word) = self.0.get_mut(cell / 64) {
            *word &= !(1 << (cell % 64));
        }
    }

    pub fn unite(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        iter::zip(&mut self.0, &other.0).for_each(|(own, other)| *own |= other);
    }

    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(index, &word)| {
            let rests = iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            let rests = rests.take_while(|&rest| rest != 0);
            rests.map(move |rest| 64 * index + rest.trailing_zeros() as usize)
        })
    }

    pub fn size(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn bytes(&self) -> usize {
        8 * self.0.capacity()
    }
}
