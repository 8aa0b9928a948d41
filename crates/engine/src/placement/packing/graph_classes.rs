//! Finding, for a region of a graph, an isomorphic one that was met before.
//!
//! A region's vertices are put in an order that depends, but for ties, on its structure alone, and
//! its edges in that order are its code. Two regions with the same code are isomorphic. Where
//! a tie goes two ways an isomorphism is missed, which costs time and never an answer. A true
//! canonical form would miss none, but costs more than the search that it saves.

use std::{cmp::Reverse, collections::VecDeque, hash::BuildHasher};

use rules::packing::Piece;
use rustc_hash::FxBuildHasher;
use smallvec::{SmallVec, smallvec};

use crate::search::{Bits, Memory, Stop, Table, accelerated};

/// For each vertex in order, the earlier ones that it is joined to.
type Code<B> = SmallVec<[B; 64]>;

pub struct GraphClasses<B> {
    neighbours: Vec<B>,
    /// By the hash of a code, a region that had it.
    met: Table<u64, (u32, [B; 1])>,
}

impl<B: Bits> GraphClasses<B> {
    /// For the graph with these `edges`, whose vertices have these `bits`.
    pub fn new(edges: &[Piece], bits: &[u32], memory: &Memory) -> Result<Self, Stop> {
        let mut neighbours = vec![B::EMPTY; bits.len()];
        for edge in edges {
            let (from, to) = (bits[edge.cells[0]], bits[edge.cells[1]]);
            neighbours[from as usize] |= B::bit(to);
            neighbours[to as usize] |= B::bit(from);
        }
        Ok(Self { neighbours, met: Table::new(memory, memory.spare() / 4)? })
    }

    /// A region that is isomorphic to `region`, which is connected. It may be `region` itself.
    pub fn representative(&self, region: B) -> B {
        accelerated(
            #[inline(always)]
            || {
                let code = self.encode(region);
                let hash = FxBuildHasher.hash_one(&code[..]);
                match self.met.get(&hash) {
                    Some((_, [other])) if other == region || self.encode(other) == code => other,
                    _ => {
                        self.met.put(&hash, 1 << region.count().min(62), (0, [region]));
                        region
                    }
                }
            },
        )
    }

    /// The order is breadth first. Vertices rank by their degrees, then by those of their neighbours.
    #[inline(always)]
    fn encode(&self, region: B) -> Code<B> {
        const VERTEX: u64 = 0xffff;
        let around = |vertex: u32| self.neighbours[vertex as usize] & region;
        let mut ranks: SmallVec<[u64; 64]> = smallvec![0; self.neighbours.len()];
        let mut first = u64::MAX;
        for vertex in region.ones() {
            let nearby = around(vertex).ones().map(|other| u64::from(around(other).count()).pow(3));
            let rank = u64::from(around(vertex).count()) << 48
                | nearby.sum::<u64>() << 16
                | u64::from(vertex);
            (ranks[vertex as usize], first) = (rank, first.min(rank));
        }

        let mut order: SmallVec<[u64; 64]> = smallvec![first];
        let mut unseen = region ^ B::bit((first & VERTEX) as u32);
        let (mut code, mut earlier): (Code<B>, Code<B>) =
            (Code::new(), smallvec![B::EMPTY; ranks.len()]);
        while let Some(&rank) = order.get(code.len()) {
            let (vertex, start) = ((rank & VERTEX) as u32, order.len());
            for other in around(vertex).ones() {
                earlier[other as usize] |= B::bit(code.len() as u32);
                if unseen.has(other) {
                    order.push(ranks[other as usize]);
                }
            }
            unseen &= !around(vertex);
            order[start..].sort_unstable();
            code.push(earlier[vertex as usize]);
        }
        code
    }
}

/// A bit for each vertex, breadth first from the one of most edges. Then edges that meet are near
/// each other in the list, so that one pass finds most of a region, and strong moves come early.
pub fn bits(edges: &[Piece], vertices: usize) -> Vec<u32> {
    let mut neighbours = vec![Vec::new(); vertices];
    for edge in edges {
        neighbours[edge.cells[0]].push(edge.cells[1]);
        neighbours[edge.cells[1]].push(edge.cells[0]);
    }
    let mut roots: Vec<_> = (0..vertices).collect();
    roots.sort_by_key(|&vertex| Reverse(neighbours[vertex].len()));
    let (mut bits, mut numbered) = (vec![u32::MAX; vertices], 0);
    for root in roots {
        let mut queue = VecDeque::from([root]);
        while let Some(vertex) = queue.pop_front() {
            if bits[vertex] == u32::MAX {
                (bits[vertex], numbered) = (numbered, numbered + 1);
                queue.extend(&neighbours[vertex]);
            }
        }
    }
    bits
}
