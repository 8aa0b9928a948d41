//! The potential of Erdős and Selfridge: the sum of 2^-gap over the attacker's live sets.
//!
//! A stone of the defender's lowers it by the weight of the sets through its cell, and one of the
//! attacker's raises it by the same. So a defender who always takes the heaviest cell keeps it from
//! rising, and if it is below 1 at his turn, no set ever reaches gap 0. Sets that the attacker has
//! no time to finish are left out. The attacker's turns must be single stones.

use smallvec::{SmallVec, smallvec};

use super::{schedule::Role::Attacker, stones::Stones};
use crate::search::Bits;

/// The potential 1, in fixed point.
pub const ONE: u64 = 1 << 32;

/// Wide gaps are rounded up, which keeps a stone from more than doubling a weight.
#[inline(always)]
pub fn weight(gap: usize) -> u64 {
    ONE >> gap.min(32)
}

/// The potential when the attacker has `left` stones to place.
#[inline(always)]
pub fn total<B: Bits>(stones: &Stones<B>, left: usize) -> u64 {
    let mut total = 0;
    for (gap, family) in stones.families(Attacker, left) {
        total += weight(gap) * family.iter().map(|block| u64::from(block.count())).sum::<u64>();
    }
    total
}

/// The attacker's moves, the first of `left`, after which the potential is below 1.
#[inline(always)]
pub fn harmless<B: Bits>(stones: &Stones<B>, left: usize) -> B {
    let after_pass = total(stones, left - 1);
    if after_pass >= ONE {
        return B::EMPTY;
    }
    // A set with no time to spare counts only if the move is in it.
    let gains =
        by_cell(stones, left, |gap| if gap == left { weight(gap - 1) } else { weight(gap) });
    B::from_ones(stones.free().ones().filter(|&cell| after_pass + gains[cell as usize] < ONE))
}

/// The defender's move that lowers the potential most.
pub fn heaviest<B: Bits>(stones: &Stones<B>, left: usize) -> Option<u32> {
    let weights = by_cell(stones, left, weight);
    stones.free().ones().max_by_key(|&cell| weights[cell as usize])
}

#[inline(always)]
fn by_cell<B: Bits>(
    stones: &Stones<B>,
    left: usize,
    weight: impl Fn(usize) -> u64,
) -> SmallVec<[u64; 64]> {
    let mut sums: SmallVec<_> = smallvec![0; stones.graph.size];
    let (cells, free) = (&mut sums[..], stones.free());
    for (gap, family) in stones.families(Attacker, left) {
        let weight = weight(gap);
        stones
            .graph
            .each(family, |set| (set & free).ones().for_each(|at| cells[at as usize] += weight));
    }
    sums
}
