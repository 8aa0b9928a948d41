//! Positions with at most 128 legal placements: a position is a bitboard, and a move one `and`.

use super::{
    catalogue::{Catalogue, Id, MAX_RESOURCES},
    query::{Answer, Query},
};
use crate::search::{Bits, Meter, Stop, accelerated};

/// A position with no more placements is searched sooner than it is sorted or looked up.
const FEW: u32 = 8;
const MEMO_BITS: u32 = 11;
const MOST_LIVE: usize = 128;

/// An answer, and what it answers.
#[derive(Clone, Copy)]
struct Memo<L> {
    endgame: u64,
    live: L,
    query: Query,
    answer: Answer,
}

/// The search of one endgame after another. `L` is a set of placements, by their place in its list.
pub struct Endgame<L> {
    /// The value of a position with no move.
    end_value: u8,
    /// For each resource, the placements that use it.
    users: Box<[L; MAX_RESOURCES]>,
    /// For each placement, those that are still legal after it.
    allies: Box<[L; MOST_LIVE]>,
    memos: Box<[Memo<L>; 1 << MEMO_BITS]>,
    /// Counts the endgames, so that the memos need no clearing.
    number: u64,
}

impl<L: Bits> Endgame<L> {
    pub fn new(misere: bool) -> Self {
        let blank = Memo { endgame: 0, live: L::EMPTY, query: Query::LOSES, answer: Answer::Holds };
        Self {
            end_value: misere.into(),
            users: Box::new([L::EMPTY; _]),
            allies: Box::new([L::EMPTY; _]),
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
    ) -> Result<Answer, Stop> {
        self.users[..B::WIDTH as usize].fill(L::EMPTY);
        for (index, &id) in (0..).zip(live) {
            for used in catalogue.resources(id) {
                self.users[used] |= L::bit(index);
            }
        }
        for (allies, &id) in self.allies.iter_mut().zip(live) {
            let [a, b, c, d, e, f] = catalogue.resources(id).map(|used| self.users[used]);
            *allies = !(a | b | c | d | e | f);
        }
        self.number += 1;
        Ok(match self.visit(L::below(live.len() as u32), query, meter)? {
            Answer::MovesThere(index) => Answer::MovesThere(live[usize::from(index)]),
            answer => answer,
        })
    }

    #[inline(always)]
    fn allies(&self, index: u32) -> L {
        self.allies[index as usize % MOST_LIVE]
    }

    /// A placement that spoils all the others. Each that fails rules out its allies too, and those
    /// of a placement that it spared.
    #[inline(always)]
    fn last_move(&self, live: L) -> Option<u32> {
        let mut hopefuls = live;
        while !hopefuls.is_empty() {
            let index = hopefuls.lowest();
            let spared = live & self.allies(index);
            if spared.is_empty() {
                return Some(index);
            }
            hopefuls &= !spared & !self.allies(spared.highest());
        }
        None
    }

    #[inline(always)]
    fn visit(&mut self, live: L, query: Query, meter: &mut Meter) -> Result<Answer, Stop> {
        meter.tick()?;
        if live.is_empty() || query.moves_left == 0 {
            Ok(Answer::of(query.value == self.end_value))
        } else if query.value == self.end_value
            && let Some(index) = self.last_move(live)
        {
            Ok(Answer::MovesThere(index as Id))
        } else {
            self.search(live, query, meter)
        }
    }

    fn search(&mut self, live: L, query: Query, meter: &mut Meter) -> Result<Answer, Stop> {
        accelerated(
            #[inline(always)]
            || {
                if live.count() <= FEW && query.value == 0 {
                    let mut open = live;
                    while !open.is_empty() {
                        let index = open.lowest();
                        if self.wins(live, index, &mut open, query, meter)? {
                            return Ok(Answer::MovesThere(index as Id));
                        }
                    }
                    return Ok(Answer::Holds);
                }
                let slot = (live.mixed() >> (64 - MEMO_BITS)) as usize ^ usize::from(query.value);
                let memo = &self.memos[slot];
                if (memo.endgame, memo.live, memo.query) == (self.number, live, query) {
                    return Ok(memo.answer);
                }
                let answer = self.search_in_order(live, query, meter)?;
                self.memos[slot] = Memo { endgame: self.number, live, query, answer };
                Ok(answer)
            },
        )
    }

    /// Whether the move `index` leads to where `query` holds. If not, it is no longer `open`.
    ///
    /// The order of two moves does not matter. So a reply that refutes it is refuted by it, and
    /// also refutes each other move with which it leaves the same position.
    #[inline(always)]
    fn wins(
        &mut self,
        live: L,
        index: u32,
        open: &mut L,
        query: Query,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let answer = self.visit(live & self.allies(index), query.after_move(), meter)?;
        *open &= !L::bit(index);
        if let Answer::MovesThere(reply) = answer {
            let others = live & self.allies(reply.into());
            *open &= !L::bit(reply.into());
            *open &= !self.leaving(others & *open, others, others & self.allies(index));
        }
        Ok(answer == Answer::Holds)
    }

    /// Those of `moves` that leave `rest` of `live`.
    #[inline(always)]
    fn leaving(&self, moves: L, live: L, rest: L) -> L {
        let mut found = L::EMPTY;
        for index in moves.ones() {
            found |= L::from_word((live & self.allies(index) == rest).into()) << index;
        }
        found
    }

    /// Tries the moves with the fewest replies first.
    #[inline(always)]
    fn search_in_order(
        &mut self,
        live: L,
        query: Query,
        meter: &mut Meter,
    ) -> Result<Answer, Stop> {
        for value in 0..query.value {
            if self.visit(live, Query { value, ..query }, meter)? == Answer::Holds {
                return Ok(Answer::Fails);
            }
        }
        let (mut by_replies, mut counts) = ([L::EMPTY; 64], 0u64);
        for index in live.ones() {
            let replies = (live & self.allies(index)).count().min(63) as usize;
            by_replies[replies] |= L::bit(index);
            counts |= 1 << replies;
        }
        let mut open = live;
        for replies in counts.ones() {
            while let Some(index) = (by_replies[replies as usize] & open).ones().next() {
                if self.wins(live, index, &mut open, query, meter)? {
                    return Ok(Answer::MovesThere(index as Id));
                }
            }
        }
        Ok(Answer::Holds)
    }
}
