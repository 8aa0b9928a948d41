//! A bitboard of several words.

use std::{
    array,
    cmp::Ordering,
    ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Shl, Shr},
};

use super::Bits;
use crate::search::key::Key;

/// `64 * N` cells, the lowest word first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wide<const N: usize>(pub [u64; N]);

impl<const N: usize> Wide<N> {
    /// The word at `index`, or 0 past either end.
    #[inline(always)]
    fn padded(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }
}

impl<const N: usize> Bits for Wide<N> {
    const WIDTH: u32 = 64 * N as u32;
    const EMPTY: Self = Self([0; N]);

    #[inline(always)]
    fn from_word(word: u64) -> Self {
        Self(array::from_fn(|at| if at == 0 { word } else { 0 }))
    }

    #[inline(always)]
    fn bit(index: u32) -> Self {
        debug_assert!(index < Self::WIDTH);
        Self(array::from_fn(|at| u64::from(at as u32 == index / 64) << (index % 64)))
    }

    #[inline(always)]
    fn has(self, index: u32) -> bool {
        self.0[index as usize / 64].has(index % 64)
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    fn lowest(self) -> u32 {
        self.0
            .iter()
            .position(|&word| word != 0)
            .map_or(Self::WIDTH, |at| 64 * at as u32 + self.0[at].lowest())
    }

    #[inline(always)]
    fn highest(self) -> u32 {
        let at = self.0.iter().rposition(|&word| word != 0).unwrap_or(0);
        64 * at as u32 + self.0[at].highest()
    }

    #[inline(always)]
    fn reversed(self) -> Self {
        Self(array::from_fn(|at| self.0[N - 1 - at].reverse_bits()))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let mut sum = 0u128;
        Self(array::from_fn(|at| {
            sum = (sum >> 64) + u128::from(self.0[at]) + u128::from(other.0[at]);
            sum as u64
        }))
    }

    #[inline(always)]
    fn without_lowest(mut self) -> Self {
        if let Some(word) = self.0.iter_mut().find(|word| **word != 0) {
            *word = word.without_lowest();
        }
        self
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }
}

impl<const N: usize> Key for Wide<N> {
    const WORDS: usize = N;

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self.0[index]
    }
}

impl<const N: usize> Default for Wide<N> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const N: usize> Ord for Wide<N> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.iter().rev().cmp(other.0.iter().rev())
    }
}

impl<const N: usize> PartialOrd for Wide<N> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

macro_rules! wordwise {
    ($($op:ident $method:ident $assign:ident $assign_method:ident),*) => {$(
        impl<const N: usize> $op for Wide<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(array::from_fn(|at| self.0[at].$method(other.0[at])))
            }
        }

        impl<const N: usize> $assign for Wide<N> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    )*};
}

wordwise!(BitAnd bitand BitAndAssign bitand_assign, BitOr bitor BitOrAssign bitor_assign, BitXor bitxor BitXorAssign bitxor_assign);

impl<const N: usize> Not for Wide<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(array::from_fn(|at| !self.0[at]))
    }
}

impl<const N: usize> Shl<u32> for Wide<N> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, by: u32) -> Self {
        let (words, bits) = (by as usize / 64, by % 64);
        // A shift by less than a word, the usual case, then has no variable index.
        let whole = if words == 0 {
            self
        } else {
            Self(array::from_fn(|at| self.padded(at.wrapping_sub(words))))
        };
        Self(array::from_fn(|at| {
            whole.0[at] << bits | whole.padded(at.wrapping_sub(1)) >> 1 >> (63 - bits)
        }))
    }
}

impl<const N: usize> Shr<u32> for Wide<N> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, by: u32) -> Self {
        let (words, bits) = (by as usize / 64, by % 64);
        let whole =
            if words == 0 { self } else { Self(array::from_fn(|at| self.padded(at + words))) };
        Self(array::from_fn(|at| whole.0[at] >> bits | whole.padded(at + 1) << 1 << (63 - bits)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_words_behave_as_a_native_integer() {
        let wide = |n: u128| Wide([n as u64, (n >> 64) as u64]);
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let [a, b] =
                [(); 2].map(|()| (random.u128(..) >> random.u32(..128) | 1) << random.u32(..128));
            let by = random.u32(..128);
            let (x, y) = (wide(a), wide(b));
            assert_eq!(
                [x << by, x >> by, x & y, x | y, x ^ y, !x],
                [a << by, a >> by, a & b, a | b, a ^ b, !a].map(wide)
            );
            assert_eq!(
                [x.plus(y), x.reversed(), Wide::bit(by)],
                [a.plus(b), a.reversed(), 1 << by].map(wide)
            );
            assert_eq!([x.count(), x.lowest(), x.highest()], [a.count(), a.lowest(), a.highest()]);
            assert_eq!(
                (x.cmp(&y), x.has(by), Wide::below(by)),
                (a.cmp(&b), a.has(by), wide((1 << by) - 1))
            );
            assert!(x.ones().eq(a.ones()));
        }
    }
}
