//! Which moves the search tries, in what order, and its first guess at what each will cost.
//!
//! Only [`candidates`] bears on the answer. The rest is judgement.

use smallvec::{SmallVec, smallvec};

use super::{
    potential,
    schedule::{
        Role::{self, Attacker, Defender},
        Turn,
    },
    stones::Stones,
};
use crate::search::Bits;

/// A move with the proof numbers of the position after it.
#[derive(Clone, Copy)]
pub struct Child {
    pub cell: u32,
    pub costs: [f32; 2],
    /// Whether another thread was found searching it.
    pub is_taken: bool,
    appeal: f32,
}

pub type Children = SmallVec<[Child; 48]>;

/// How much less a move is trusted for each one that looks better.
pub const DOUBT: f32 = 0.7;

/// The free cells, less some that cannot be the mover's only way to succeed.
#[inline(always)]
pub fn candidates<B: Bits>(stones: &Stones<B>, turn: &Turn) -> B {
    // A set that the enemy can finish in his next turn must be blocked in this one, and the stones
    // of a turn may be placed in any order.
    let cells = stones.finish(!turn.mover, turn.answer).unwrap_or(stones.free());
    if turn.mover == Attacker && turn.attacker_is_slow {
        cells & !potential::harmless(stones, turn.left[Attacker])
    } else {
        cells
    }
}

/// The moves among `cells`, best first. A cell in no set that can still be finished is left out:
/// taking it is a pass, and an extra stone never hurts.
#[inline(always)]
pub fn ranked<B: Bits>(stones: &Stones<B>, turn: &Turn, cells: B) -> Children {
    let mut sums: SmallVec<[f32; 64]> = smallvec![0.0; stones.graph.size];
    let appeals = &mut sums[..];
    for owner in Role::BOTH {
        let mut weight = match (owner, turn.mover) {
            (Attacker, _) => 3.0,
            (Defender, Attacker) => 2.0,
            (Defender, Defender) => 4.5,
        };
        for (gap, family) in stones.families(owner, turn.left[owner]) {
            // The mover's threats have been tried as a sequence already, and alone they are mostly
            // better kept for later.
            let is_threat = gap == 2 && owner == turn.mover && turn.alternates;
            let share = if is_threat { weight / 3.0 } else { weight };
            stones.graph.each(
                family,
                #[inline(always)]
                |set| (set & cells).ones().for_each(|cell| appeals[cell as usize] += share),
            );
            weight = (weight / 3.0).max(1e-20);
        }
    }
    let child = |cell| Child {
        cell,
        costs: [0.0; 2],
        is_taken: false,
        appeal: appeals[cell as usize] * stones.graph.centrality[cell as usize],
    };
    let mut children: Children =
        cells.ones().map(child).filter(|child| child.appeal > 0.0).collect();
    children.sort_unstable_by_key(|child| {
        u64::from(!child.appeal.to_bits()) << 32 | u64::from(child.cell)
    });
    children
}

/// Guesses the proof numbers of moves that have not been searched.
#[inline(always)]
pub fn estimate<B: Bits>(children: &mut [Child], stones: &Stones<B>, turn: &Turn, is_quiet: bool) {
    // A win is dear where the attacker has no threat, and a hold where he has many sets.
    let pressure = potential::total(stones, turn.left[Attacker]) as f32 / potential::ONE as f32;
    let win = match turn.mover {
        Attacker => 50.0,
        Defender if is_quiet => 300.0,
        Defender => 10.0,
    };
    let whole = [win, 1.0 + 30.0 * pressure * pressure];
    let refutation = whole[!turn.mover] * if turn.mover == Attacker { 0.3 } else { 1.0 };
    let best = children.first().map_or(1.0, |child| child.appeal);
    for (rank, child) in children.iter_mut().enumerate() {
        child.costs[turn.mover] = 1.0 + whole[turn.mover] * (1.0 + DOUBT * rank as f32);
        child.costs[!turn.mover] = 1.0 + refutation * child.appeal / best;
    }
}
