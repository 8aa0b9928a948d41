//! Finding a pairing by local search, where nearly every cell is needed and backtracking is lost.
//!
//! The search keeps some disjoint pairs. Each step picks a live set that has no pair, and pairs two
//! of its cells, breaking any pairs that they were in. It starts from the pairs of the position
//! before, which a few steps usually repair. A defender who is to move also has one *stone*: a cell
//! paired with itself, which serves every set through it. So his move is found with the pairing.
//!
//! Only the last test, that every live set is served, bears on an answer.

use super::{hypergraph, pairing::Pairs, schedule::Role::Attacker, stones::Stones};
use crate::search::{Bits, accelerated};

/// The live sets of a position, numbered afresh. A position with more is not tried.
type Sets = u128;

/// The most steps of one search.
const MOST_STEPS: u32 = 600;
/// A search is not begun with fewer steps in hand.
const LEAST_STEPS: u32 = 100;
/// A set that is picked again weighs more, and the weights fade after so many steps.
const FADE: u32 = 64;
/// A cell that has just been paired is left alone for so many steps.
const TABU: u32 = 2;
/// Pairs are sought among so many cells of a set.
const WIDEST: usize = 8;

/// A pairing, after the defender's stone if he needs one.
pub struct Hold {
    pub stone: Option<u32>,
    pub pairs: Pairs,
}

/// One thread's local search.
pub struct Repair {
    cells: Vec<CellState>,
    /// The pairs of the search, each with the sets that it serves.
    pairs: Vec<([u32; 2], Sets)>,
    /// The number in the hypergraph of each live set.
    numbers: Vec<usize>,
    /// The steps that may be spent. They are earned by success, so that a search in which pairings
    /// are rare loses little time to them.
    credit: u32,
    random: u32,
}

#[derive(Clone, Copy, Default)]
struct CellState {
    /// The live sets through it, and those that its pair serves.
    through: Sets,
    served: Sets,
    /// The step until which it is left alone.
    tabu: u32,
}

impl Repair {
    pub fn new() -> Self {
        let (cells, pairs, numbers) = (Vec::new(), Vec::new(), Vec::new());
        Self { cells, pairs, numbers, credit: LEAST_STEPS, random: 1 }
    }

    /// A hold, if one is found with the steps in hand. It has a stone only if the defender `moves`.
    /// The attacker's turns must be single stones.
    #[inline(always)]
    pub fn find<B: Bits>(&mut self, stones: &Stones<B>, moves: bool) -> Option<Hold> {
        self.credit += 1;
        if self.credit < LEAST_STEPS {
            return None;
        }
        let (hold, steps) = self.search(stones, moves, self.credit.min(MOST_STEPS));
        // Backtracking would have found a pairing that leaves a fifth of the free cells over.
        let is_tight = |hold: &Hold| 5 * hold.pairs.len() as u32 >= 2 * stones.free().count();
        let earned = if hold.as_ref().is_some_and(is_tight) { 20 * steps } else { 0 };
        self.credit = (self.credit + earned - steps).min(100 * MOST_STEPS);
        hold
    }

    /// A hold that is found in at most `limit` steps, and the steps that were taken.
    fn search<B: Bits>(
        &mut self,
        stones: &Stones<B>,
        moves: bool,
        limit: u32,
    ) -> (Option<Hold>, u32) {
        accelerated(
            #[inline(always)]
            || {
                if !self.set_up(stones) {
                    return (None, 0);
                }
                let (live, mut heavy) = (Sets::below(self.numbers.len() as u32), [0; 2]);
                let mut fewest = Sets::BITS;
                for step in 0..limit {
                    let (mut once, mut twice) = (0, 0);
                    for &(_, served) in &self.pairs {
                        (once, twice) = (once | served, twice | once & served);
                    }
                    let open = live & !once;
                    if open == 0 {
                        return (Some(self.hold()), step);
                    }
                    // The further it has stayed from a pairing, the sooner it gives up.
                    fewest = fewest.min(open.count());
                    if step > LEAST_STEPS / 2 && step * fewest > MOST_STEPS {
                        return (None, step);
                    }
                    let turn = self.next_random() >> 25;
                    let set = (open.rotate_right(turn).lowest() + turn) % Sets::BITS;
                    if step.is_multiple_of(FADE) {
                        heavy = [heavy[1], 0];
                    }
                    heavy = [heavy[0] | 1 << set, heavy[1] | heavy[0] & 1 << set];
                    let cells = stones.graph.sets[self.numbers[set as usize]] & stones.free();
                    match self.best_pair(cells, moves, [open, twice], heavy, step) {
                        Some(pair) => self.join(pair, step),
                        None => return (None, step),
                    }
                }
                (None, limit)
            },
        )
    }

    /// Numbers the live sets, unless they are too many, and keeps the old pairs that still serve.
    #[inline(always)]
    fn set_up<B: Bits>(&mut self, stones: &Stones<B>) -> bool {
        let (graph, free) = (stones.graph, stones.free());
        let families = || stones.families(Attacker, usize::MAX).map(|(_, family)| family);
        if families().flatten().map(|block| block.count()).sum::<u32>() > Sets::BITS {
            return false;
        }
        let Self { cells, pairs, numbers, .. } = self;
        numbers.clear();
        families().for_each(|family| hypergraph::each_number(family, |set| numbers.push(set)));
        cells.clear();
        cells.resize(graph.size, CellState::default());
        for (set, &number) in numbers.iter().enumerate() {
            for cell in (graph.sets[number] & free).ones() {
                cells[cell as usize].through |= 1 << set;
            }
        }
        pairs.retain_mut(|(pair, served)| {
            let [a, b] = pair.map(|cell| cell as usize);
            *served = if a == b { 0 } else { cells[a].through & cells[b].through };
            (cells[a].served, cells[b].served) = (*served, *served);
            *served != 0
        });
        true
    }

    /// The pair among `cells` that leaves the least weight of sets unserved, with some noise.
    #[inline(always)]
    fn best_pair<B: Bits>(
        &mut self,
        cells: B,
        moves: bool,
        [open, twice]: [Sets; 2],
        heavy: [Sets; 2],
        step: u32,
    ) -> Option<[u32; 2]> {
        let by_stone = self.pairs.iter().find(|([a, b], _)| a == b).map_or(0, |&(_, sets)| sets);
        let (mut least, mut best) = (u32::MAX, None);
        let mut firsts = cells.ones().take(WIDEST);
        while let Some(a) = firsts.next() {
            for b in firsts.clone().chain(moves.then_some(a)) {
                let (one, other) = (self.cells[a as usize], self.cells[b as usize]);
                let broken = one.served | other.served | if a == b { by_stone } else { 0 };
                let left = (open | broken & !twice) & !(one.through & other.through);
                let weight = left.count() + (left & heavy[0]).count() + (left & heavy[1]).count();
                let tabu = if one.tabu.max(other.tabu) > step { 4 } else { 0 };
                let score = 16 * (weight + tabu) + (self.next_random() >> 28);
                if score < least {
                    (least, best) = (score, Some([a, b]));
                }
            }
        }
        best
    }

    /// Pairs two cells, and breaks the pairs that they were in. A stone replaces the last one.
    #[inline(always)]
    fn join(&mut self, [a, b]: [u32; 2], step: u32) {
        let Self { cells, pairs, .. } = self;
        let clashes = |&([c, d], _): &([u32; 2], Sets)| {
            (c == a) | (c == b) | (d == a) | (d == b) | (a == b) & (c == d)
        };
        let mut from = 0;
        while let Some(gap) = pairs[from..].iter().position(clashes) {
            from += gap;
            pairs.swap_remove(from).0.iter().for_each(|&cell| cells[cell as usize].served = 0);
        }
        let served = cells[a as usize].through & cells[b as usize].through;
        pairs.push(([a, b], served));
        for cell in [a, b] {
            let cell = &mut cells[cell as usize];
            (cell.served, cell.tabu) = (served, step + TABU);
        }
    }

    /// The pairs, which serve every set, less those that can be spared. Fewer make a smaller zone.
    fn hold(&mut self) -> Hold {
        for index in (0..self.pairs.len()).rev() {
            let pair = self.pairs.swap_remove(index);
            if self.pairs.iter().fold(pair.1, |own, (_, served)| own & !served) != 0 {
                self.pairs.push(pair);
            }
        }
        let pairs = self.pairs.iter().map(|&(pair, _)| pair);
        Hold {
            stone: pairs.clone().find(|[a, b]| a == b).map(|[cell, _]| cell),
            pairs: pairs.filter(|[a, b]| a != b).collect(),
        }
    }

    /// A linear congruential generator, whose high bits are the good ones. It is seeded alike in
    /// every search, so that one thread always takes the same nodes.
    #[inline(always)]
    const fn next_random(&mut self) -> u32 {
        self.random = self.random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.random
    }
}
