//! A position under search, with its sets sorted by how far they are from complete.
//!
//! A set is *live* for a player while the other has no stone in it, and its *gap* is the number of
//! its cells that are still free. For each player and each gap, a family holds those sets:
//!
//! ```text
//! attacker: gap 1 | gap 2 | ... | largest    defender: gap 1 | gap 2 | ... | largest
//! ```
//!
//! That is one frame. A stone moves the mover's sets through its cell one family to the left and
//! strikes out the other player's, a few vector operations in all, into a new frame on a stack.

use super::{
    hypergraph::{self, Block, Hypergraph},
    schedule::Role,
};
use crate::search::{Bits, Budget, Reservation, Stop};

pub struct Stones<'a, B> {
    pub graph: &'a Hypergraph<B>,
    /// The stones of each role.
    pub own: [B; 2],
    /// How many stones the search started with.
    pub at_start: u32,
    frames: Vec<Block>,
    /// Where each role's families start in the current frame.
    starts: [usize; 2],
    frame: usize,
    _held: Reservation,
}

impl<'a, B: Bits> Stones<'a, B> {
    /// The position with these stones, in which nobody has completed a set.
    pub fn new(graph: &'a Hypergraph<B>, own: [B; 2], budget: &Budget) -> Result<Self, Stop> {
        let frame = graph.largest.iter().sum::<usize>() * graph.blocks;
        let deepest = frame * (graph.size + 1);
        let held = budget.memory().reserve(deepest * size_of::<Block>())?;
        let frames = Vec::with_capacity(deepest);
        let at_start = (own[0] | own[1]).count();
        let mut stones = Self { graph, own, at_start, frames, starts: [0; 2], frame, _held: held };
        stones.reset(own);
        Ok(stones)
    }

    /// Starts again from another position.
    pub fn reset(&mut self, own: [B; 2]) {
        let graph = self.graph;
        (self.own, self.starts) = (own, [0, graph.largest[Role::Attacker] * graph.blocks]);
        self.frames.clear();
        self.frames.resize(self.frame, Block::EMPTY);
        for role in Role::BOTH {
            for &number in &graph.families[role] {
                let set = graph.sets[number];
                if !set.meets(own[!role]) {
                    let gap = (set & !own[role]).count() as usize;
                    let family = self.starts[role] + (gap - 1) * graph.blocks;
                    hypergraph::insert(&mut self.frames[family..], number);
                }
            }
        }
    }

    #[inline(always)]
    pub fn free(&self) -> B {
        self.graph.cells & !(self.own[0] | self.own[1])
    }

    /// How many stones there are.
    #[inline(always)]
    pub fn count(&self) -> u32 {
        (self.own[0] | self.own[1]).count()
    }

    /// Puts a stone on a free cell. It must not complete a set.
    #[inline(always)]
    pub fn play(&mut self, role: Role, cell: u32) {
        let (blocks, frame) = (self.graph.blocks, self.frame);
        let end = self.starts[Role::Attacker] + frame;
        if self.frames.len() == end {
            self.frames.resize(end + frame, Block::EMPTY);
        }
        let (old, new) = self.frames[end - frame..end + frame].split_at_mut(frame);
        let [mine, theirs] = [role, !role].map(|role| self.starts[role] + frame - end);
        for (block, &through) in self.graph.through(cell).iter().enumerate() {
            let mut nearer = Block::EMPTY;
            for gap in (0..self.graph.largest[role]).rev() {
                let at = mine + gap * blocks + block;
                new[at] = old[at] & !through | nearer;
                nearer = old[at] & through;
            }
            for gap in 0..self.graph.largest[!role] {
                let at = theirs + gap * blocks + block;
                new[at] = old[at] & !through;
            }
        }
        self.starts = self.starts.map(|start| start + frame);
        self.own[role] |= B::bit(cell);
    }

    /// Takes back the last stone played.
    #[inline(always)]
    pub fn undo(&mut self, role: Role, cell: u32) {
        self.starts = self.starts.map(|start| start - self.frame);
        self.own[role] ^= B::bit(cell);
    }

    /// The live sets of `role` with this gap, which is at least 1.
    #[inline(always)]
    pub fn family(&self, role: Role, gap: usize) -> &[Block] {
        let blocks = self.graph.blocks;
        if gap > self.graph.largest[role] {
            &[]
        } else {
            &self.frames[self.starts[role] + (gap - 1) * blocks..][..blocks]
        }
    }

    /// Each gap up to `widest`, with its family.
    #[inline(always)]
    pub fn families(&self, role: Role, widest: usize) -> impl Iterator<Item = (usize, &[Block])> {
        (1..widest.min(self.graph.largest[role]) + 1).map(move |gap| (gap, self.family(role, gap)))
    }

    /// The least gap among the live sets of `role`, if it is at most `widest`.
    #[inline(always)]
    pub fn least_gap(&self, role: Role, widest: usize) -> Option<usize> {
        let has_sets = |family: &[Block]| family.iter().any(|block| !block.is_empty());
        self.families(role, widest).find(|(_, family)| has_sets(family)).map(|(gap, _)| gap)
    }

    /// The free cells of the live sets of `role` with this gap.
    #[inline(always)]
    pub fn gaps(&self, role: Role, gap: usize) -> B {
        self.graph.union(self.family(role, gap)) & !self.own[role]
    }

    /// For each of `cells` that would complete a set of `role`, one such set.
    #[inline(always)]
    pub fn sets_finished_by(&self, role: Role, cells: B) -> B {
        let (mut union, wanted) = (B::EMPTY, cells & !self.own[role]);
        self.graph.each(self.family(role, 1), |set| {
            if set.meets(wanted & !union) {
                union |= set;
            }
        });
        union
    }

    /// The free cells of one of the sets that `role` is nearest to, if he needs at most `stones`.
    #[inline(always)]
    pub fn finish(&self, role: Role, stones: usize) -> Option<B> {
        let mut last = B::EMPTY;
        self.graph.each(self.family(role, self.least_gap(role, stones)?), |set| last = set);
        Some(last & !self.own[role])
    }
}
