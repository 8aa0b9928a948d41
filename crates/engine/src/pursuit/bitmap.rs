//! Sets of small numbers as runs of words.
//!
//! The card search keeps sets of spots and sets of zones. Both are sized as it runs, and both lie
//! end to end in flat arrays, so they are slices and not [`Bits`](crate::search::Bits).

use std::iter;

/// A set in which bit `i % 64` of word `i / 64` stands for `i`.
pub trait Bitmap {
    fn has(&self, member: impl Into<usize>) -> bool;
    fn add(&mut self, member: impl Into<usize>);
    fn take(&mut self, member: impl Into<usize>);
    fn members(&self) -> impl Iterator<Item = usize>;
    fn size(&self) -> u32;
    fn is_blank(&self) -> bool;
    fn is_within(&self, other: &Self) -> bool;
    fn meets(&self, other: &Self) -> bool;
    /// Adds the members of `other`, which may be shorter.
    fn unite(&mut self, other: &Self);
    /// Takes out the members of `other`, which may be shorter.
    fn strike(&mut self, other: &Self);
    /// Keeps only the members of `other`, which is as long.
    fn keep(&mut self, other: &Self);
}

impl Bitmap for [u64] {
    #[inline]
    fn has(&self, member: impl Into<usize>) -> bool {
        let member = member.into();
        self[member / 64] >> (member % 64) & 1 == 1
    }

    #[inline]
    fn add(&mut self, member: impl Into<usize>) {
        let member = member.into();
        self[member / 64] |= 1 << (member % 64);
    }

    #[inline]
    fn take(&mut self, member: impl Into<usize>) {
        let member = member.into();
        self[member / 64] &= !(1 << (member % 64));
    }

    #[inline]
    fn members(&self) -> impl Iterator<Item = usize> {
        let (mut words, mut word, mut base) = (self.iter().enumerate(), 0u64, 0);
        iter::from_fn(move || {
            while word == 0 {
                (base, word) = words.next().map(|(index, &word)| (64 * index, word))?;
            }
            let member = base + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(member)
        })
    }

    #[inline]
    fn size(&self) -> u32 {
        self.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    fn is_blank(&self) -> bool {
        self.iter().all(|&word| word == 0)
    }

    #[inline]
    fn is_within(&self, other: &Self) -> bool {
        iter::zip(self, other).all(|(own, other)| own & !other == 0)
    }

    #[inline]
    fn meets(&self, other: &Self) -> bool {
        iter::zip(self, other).any(|(own, other)| own & other != 0)
    }

    #[inline]
    fn unite(&mut self, other: &Self) {
        iter::zip(self, other).for_each(|(own, other)| *own |= other);
    }

    #[inline]
    fn strike(&mut self, other: &Self) {
        iter::zip(self, other).for_each(|(own, other)| *own &= !other);
    }

    #[inline]
    fn keep(&mut self, other: &Self) {
        iter::zip(self, other).for_each(|(own, other)| *own &= other);
    }
}
