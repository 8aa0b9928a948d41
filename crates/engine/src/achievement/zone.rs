//! Relevance zones: where extra enemy stones could spoil a strategy.
//!
//! A zone is four nested sets of cells, levels 0 to 3. Its promise: the strategy still works if the
//! enemy is given any extra stones of which at most `k` lie in level `k`, for each `k`. So a
//! strategy that answers one enemy move answers every other move outside level 0.
//!
//! In the weak game all the levels are the cells that Maker plays or builds on. That alone would be
//! unsound in the strong game, where stones far from those cells can build the enemy a set of his
//! own. The outer levels account for exactly this, so one rule serves both games.

use std::{array, ops::BitOrAssign};

use super::{schedule::Role, stones::Stones};
use crate::search::Bits;

const LEVELS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Zone<B>(pub [B; LEVELS]);

impl<B: Bits> Zone<B> {
    /// The zone of a strategy that only needs `cells` to stay free.
    #[inline(always)]
    pub fn of(cells: B) -> Self {
        Self([cells; LEVELS])
    }

    /// The zone of completing a set by taking some of `cells`, once `enemy` has placed `delay` more
    /// stones. A set of his with gap `g` is completed first only by `g - delay` extra stones, all
    /// in its gap: too many, if that lies within level `g - delay - 1`.
    #[inline(always)]
    pub fn of_finish(stones: &Stones<B>, cells: B, enemy: Role, delay: usize) -> Self {
        if stones.graph.largest[enemy] == 0 {
            return Self::of(cells | stones.sets_finished_by(!enemy, cells));
        }
        let (mut zone, mut reach) = (Self::of(cells), cells);
        for level in 0..LEVELS - 1 {
            reach |= stones.gaps(enemy, level + delay + 1);
            zone.0[level] = reach;
        }
        if stones.least_gap(enemy, usize::MAX).is_some() {
            zone.0[LEVELS - 1] = stones.graph.cells;
        }
        zone
    }

    /// The cells where one enemy stone may matter.
    #[inline(always)]
    pub fn core(&self) -> B {
        self.0[0]
    }

    /// The zone that is left when one extra stone, outside the core, has been spent.
    #[inline(always)]
    pub fn after_stray_stone(&self) -> Self {
        Self(array::from_fn(|level| self.0[(level + 1).min(LEVELS - 1)]))
    }

    pub fn map(&self, image: impl Fn(B) -> B) -> Self {
        Self(self.0.map(image))
    }
}

impl<B: Bits> BitOrAssign for Zone<B> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        (0..LEVELS).for_each(|level| self.0[level] |= other.0[level]);
    }
}

/// The enemy's moves at one node, as strategies against them are found.
#[derive(Clone, Copy, Debug)]
pub struct Cover<B> {
    /// The moves that have no answer yet.
    pub open: B,
    /// The zone of the answers so far.
    pub zone: Zone<B>,
}

impl<B: Bits> Cover<B> {
    pub fn new(moves: B) -> Self {
        Self { open: moves, zone: Zone::of(B::EMPTY) }
    }

    /// Takes in a strategy with this `zone` that answers `answered`: one move, or none for a pass.
    /// It answers each move outside its core too, since taking an enemy stone away never hurts.
    #[inline(always)]
    pub fn add(&mut self, answered: B, zone: &Zone<B>) {
        self.open &= !answered;
        self.zone |= if self.open.within(zone.core()) { *zone } else { zone.after_stray_stone() };
        self.open &= zone.core();
    }
}
