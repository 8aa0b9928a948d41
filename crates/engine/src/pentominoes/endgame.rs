//! Positions with at most 64 legal placements, where a position is one word and a move one `and`.

use super::{
    catalogue::{Catalogue, Id, MAX_RESOURCES},
    query::Query,
};
use crate::search::{Bits, Meter, Stop, accelerated};

/// The most placements of an endgame.
pub const MAX_LIVE: usize = 64;

/// A position with no more placements is searched sooner than it is sorted or looked up.
const FEW: u32 = 8;
const MEMO_BITS: u32 = 11;

/// An answer, and what it answers.
#[derive(Clone, Copy)]
struct Memo {
    endgame: u64,
    live: u64,
    query: Query,
    holds: bool,
}

/// The search of one endgame after another.
pub struct Endgame {
    /// The value of a position with no move.
    end_value: u8,
    /// For each resource, the placements that use it.
    users: [u64; MAX_RESOURCES],
    /// For each placement, those that are still legal after it.
    allies: [u64; MAX_LIVE],
    memos: Box<[Memo; 1 << MEMO_BITS]>,
    /// Counts the endgames, so that the memos need no clearing.
    number: u64,
}

impl Endgame {
    pub fn new(misere: bool) -> Self {
        let blank = Memo { endgame: 0, live: 0, query: Query::LOSES, holds: false };
        Self {
            end_value: misere.into(),
            users: [0; _],
            allies: [0; _],
            memos: Box::new([blank; _]),
            number: 0,
        }
    }

    /// Answers `query` of the position whose legal placements are `live`.
    #[inline(always)]
    pub fn answer<B: Bits>(
        &mut self,
        catalogue: &Catalogue<B>,
        live: &[Id],
        query: Query,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        self.users[..B::WIDTH as usize].fill(0);
        for (index, &id) in live.iter().enumerate() {
            catalogue.resources(id).into_iter().for_each(|used| self.users[used] |= 1 << index);
        }
        for (allies, &id) in self.allies.iter_mut().zip(live) {
            *allies = catalogue.resources(id).iter().fold(!0, |all, &used| all & !self.users[used]);
        }
        self.number += 1;
        self.holds(u64::below(live.len() as u32), query, meter)
    }

    #[inline(always)]
    fn after(&self, live: u64, index: u32) -> u64 {
        live & self.allies[index as usize % MAX_LIVE]
    }

    #[inline(always)]
    fn holds(&mut self, live: u64, query: Query, meter: &mut Meter) -> Result<bool, Stop> {
        meter.tick()?;
        if live == 0 || query.moves_left == 0 {
            Ok(query.value == self.end_value)
        } else if query.value == self.end_value && live.ones().any(|at| self.after(live, at) == 0) {
            Ok(false)
        } else {
            self.search(live, query, meter)
        }
    }

    fn search(&mut self, live: u64, query: Query, meter: &mut Meter) -> Result<bool, Stop> {
        accelerated(
            #[inline(always)]
            || {
                if live.count() <= FEW && query.value == 0 {
                    for index in live.ones() {
                        if self.holds(self.after(live, index), query.after_move(), meter)? {
                            return Ok(false);
                        }
                    }
                    return Ok(true);
                }
                let hash = (live ^ u64::from(query.value)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                let slot = (hash >> (64 - MEMO_BITS)) as usize;
                let memo = self.memos[slot];
                if (memo.endgame, memo.live, memo.query) == (self.number, live, query) {
                    return Ok(memo.holds);
                }
                let holds = self.search_in_order(live, query, meter)?;
                self.memos[slot] = Memo { endgame: self.number, live, query, holds };
                Ok(holds)
            },
        )
    }

    /// Tries the moves with the fewest replies first.
    #[inline(always)]
    fn search_in_order(
        &mut self,
        live: u64,
        query: Query,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        for value in 0..query.value {
            if self.holds(live, Query { value, ..query }, meter)? {
                return Ok(false);
            }
        }
        let (mut by_replies, mut counts) = ([0u64; MAX_LIVE], 0u64);
        for index in live.ones() {
            let replies = self.after(live, index).count() as usize % MAX_LIVE;
            by_replies[replies] |= 1 << index;
            counts |= 1 << replies;
        }
        for replies in counts.ones() {
            for index in by_replies[replies as usize].ones() {
                if self.holds(self.after(live, index), query.after_move(), meter)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
