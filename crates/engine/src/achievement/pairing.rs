//! Pairings: disjoint pairs of free cells, with a whole pair in each of the attacker's live sets.
//!
//! The defender answers a stone in a pair by taking its partner, so no set is ever completed. The
//! attacker's turns must be single stones. One pair may serve many sets, which makes finding a
//! pairing a covering problem: a short backtracking search that may give up.

use smallvec::SmallVec;

use super::{
    hypergraph::{self, Block, Hypergraph},
    potential,
    schedule::{Role::Attacker, Turn},
    stones::Stones,
};
use crate::search::{Bits, Meter, Stop, accelerated};

/// Above this potential a pairing is seldom found.
const HOPELESS: u64 = 9 * potential::ONE / 2;

pub type Pairs = SmallVec<[[u32; 2]; 16]>;
/// Pairs to try, each after the harm that it does.
type Choices = SmallVec<[(i32, [u32; 2]); 16]>;
type Family = SmallVec<[Block; 1]>;

/// A pairing that stops the attacker, who is to move, if one is found quickly.
#[inline(always)]
pub fn find<B: Bits>(
    stones: &Stones<B>,
    turn: &Turn,
    meter: &mut Meter,
) -> Result<Option<Pairs>, Stop> {
    let (graph, free, left) = (stones.graph, stones.free(), turn.left[Attacker]);
    // A pairing at the start of a game saves the whole search, so it is worth a longer look.
    let is_opening = stones.count() <= stones.at_start + 1 && 2 * left >= free.count() as usize;
    if !turn.attacker_is_slow || !is_opening && potential::total(stones, left) >= HOPELESS {
        return Ok(None);
    }
    let mut live = Family::from_elem(Block::EMPTY, graph.blocks);
    for (_, family) in stones.families(Attacker, left) {
        live.iter_mut().zip(family).for_each(|(live, block)| *live |= *block);
    }
    let fuel = 40 + free.count() / 2 + if is_opening { 500 } else { 0 };
    let mut search = Backtracker { graph, pairs: Pairs::new(), fuel, meter };
    Ok(search.extend(&live, free)?.then_some(search.pairs))
}

struct Backtracker<'a, 'm, B> {
    graph: &'a Hypergraph<B>,
    pairs: Pairs,
    fuel: u32,
    meter: &'a mut Meter<'m>,
}

impl<B: Bits> Backtracker<'_, '_, B> {
    /// Adds pairs from `free` until each set of `unpaired` has one.
    fn extend(&mut self, unpaired: &[Block], free: B) -> Result<bool, Stop> {
        accelerated(
            #[inline(always)]
            || {
                hypergraph::tick::<B>(self.meter)?;
                let Some(choices) = self.choices(unpaired, free) else { return Ok(true) };
                for (_, [a, b]) in choices {
                    let Some(fuel) = self.fuel.checked_sub(1) else { break };
                    self.fuel = fuel;
                    let both = self.graph.through(a).iter().zip(self.graph.through(b));
                    let rest: Family = unpaired
                        .iter()
                        .zip(both)
                        .map(|(&sets, (&a, &b))| sets & !(a & b))
                        .collect();
                    self.pairs.push([a, b]);
                    if self.extend(&rest, free & !B::bit(a) & !B::bit(b))? {
                        return Ok(true);
                    }
                    self.pairs.pop();
                }
                Ok(false)
            },
        )
    }

    /// The pairs worth trying in the set with the fewest free cells, best first. `None` if no set
    /// is left.
    #[inline(always)]
    fn choices(&self, unpaired: &[Block], free: B) -> Option<Choices> {
        /// Pairs are sought among so many cells of a set.
        const WIDEST: usize = 8;
        let mut tightest = (u32::MAX, B::EMPTY);
        // The sets that are down to two free cells, and to three.
        let mut narrow = [0; 2].map(|_| Family::from_elem(Block::EMPTY, unpaired.len()));
        hypergraph::each_number(
            unpaired,
            #[inline(always)]
            |number| {
                let cells = self.graph.sets[number] & free;
                let count = cells.count();
                if count < tightest.0 {
                    tightest = (count, cells);
                }
                if let 2 | 3 = count {
                    hypergraph::insert(&mut narrow[count as usize - 2], number);
                }
            },
        );
        if tightest.0 == u32::MAX {
            return None;
        }
        let mut choices = SmallVec::new();
        let mut cells = tightest.1.ones().take(WIDEST);
        while let Some(a) = cells.next() {
            for b in cells.clone() {
                if let Some(harm) = self.harm([a, b], unpaired, &narrow) {
                    choices.push((harm, [a, b]));
                }
            }
        }
        choices.sort_unstable();
        Some(choices)
    }

    /// The sets that a pair only takes a cell from, less those that it serves, by weight. `None`
    /// if it leaves some set without room for a pair.
    #[inline(always)]
    fn harm(&self, [a, b]: [u32; 2], unpaired: &[Block], narrow: &[Family; 2]) -> Option<i32> {
        let mut harm = 0;
        for (at, (&a, &b)) in self.graph.through(a).iter().zip(self.graph.through(b)).enumerate() {
            let (served, split) = (a & b & unpaired[at], (a ^ b) & unpaired[at]);
            if split.meets(narrow[0][at]) {
                return None;
            }
            harm += (split.count() + 2 * (split & narrow[1][at]).count()) as i32;
            harm -= 3 * served.count() as i32;
        }
        Some(harm)
    }
}
