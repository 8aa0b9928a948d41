//! Several bitboards that are worked on in step, in a form that compiles to vector instructions.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use crate::search::Bits;

/// `N` bitboards. Each operator acts on every lane.
#[derive(Clone, Copy)]
pub struct Lanes<B, const N: usize>(pub [B; N]);

impl<B: Bits, const N: usize> Lanes<B, N> {
    /// The same bitboard in every lane.
    #[inline(always)]
    pub fn all(bits: B) -> Self {
        Self([bits; N])
    }

    /// What `change` makes of each lane.
    #[inline(always)]
    pub fn map(self, change: impl Fn(B) -> B) -> Self {
        self.zip(self, |bits, _| change(bits))
    }

    /// What `combine` makes of each pair of lanes.
    #[inline(always)]
    pub fn zip(mut self, other: Self, combine: impl Fn(B, B) -> B) -> Self {
        for lane in 0..N {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    /// Whether every lane is empty.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(B::EMPTY, |any, &bits| any | bits).is_empty()
    }
}

macro_rules! lanewise {
    ($($op:ident $method:ident),*; $($shift:ident $shift_method:ident),*) => {
        $(impl<B: Bits, const N: usize> $op for Lanes<B, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, B::$method)
            }
        })*
        $(impl<B: Bits, const N: usize> $shift<u32> for Lanes<B, N> {
            type Output = Self;

            #[inline(always)]
            fn $shift_method(self, by: u32) -> Self {
                self.map(|bits| bits.$shift_method(by))
            }
        })*
    };
}

lanewise!(BitAnd bitand, BitOr bitor, BitXor bitxor; Shl shl, Shr shr);

impl<B: Bits, const N: usize> Not for Lanes<B, N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.map(B::not)
    }
}
