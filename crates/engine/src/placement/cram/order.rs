//! The order in which moves are searched. It decides the size of the search, and never an answer.
//!
//! The weights were fitted on random boards with holes, by the number of nodes searched.

use super::{
    grundy::Values,
    search::{Candidate, Convention, Search},
    shape::Shape,
};
use crate::search::Bits;

/// How hard a connected region looks. What counts is how long it will take to fall apart.
#[inline(always)]
fn difficulty<B: Bits>(Shape { cells, hubs }: Shape<B>, stride: u32) -> u32 {
    let (left, right, up, down) = (cells << 1, cells >> 1, cells << stride, cells >> stride);
    let (row_links, column_links) = (cells & right, cells & down);
    let blocks = row_links & row_links >> stride;
    // By Euler's formula. A ring must be cut twice before it splits.
    let holes = 1 + row_links.count() + column_links.count() - cells.count() - blocks.count();
    let interior = row_links & column_links & left & up;
    let ends = cells & !(left & right | up & down | (left | right) & (up | down));
    // Blocks tend to simplify as they are played in, and links outside them do not.
    let thin = (row_links & !(blocks | blocks << stride)).count()
        + (column_links & !(blocks | blocks << 1)).count();
    16 * cells.count()
        + 22 * hubs.count()
        + 44 * holes
        + 14 * interior.count()
        + 4 * (ends.count() + thin)
}

/// How unlikely a position is to have the value wanted. Each value that it is known not to have
/// makes that likelier, above all a smaller one, since then one of its options is known to have it.
#[inline(always)]
const fn doubt(known: Values, wanted: u32) -> u32 {
    9 * known.up_to(7).count() + 8 * known.up_to(wanted).count()
}

impl<B: Bits, C: Convention<B>, const N: usize> Search<'_, '_, B, C, N> {
    /// Sorts the queue from `first` on, and drops the moves that are known to lose.
    #[inline(always)]
    pub fn rank_candidates(&mut self, first: usize) {
        let Self { shared, frame, candidates, queue, .. } = self;
        for &(_, index) in &queue[first..] {
            shared.narrowed.prefetch(&candidates[index as usize].question.key());
        }
        let mut kept = first;
        for at in first..queue.len() {
            let index = queue[at].1;
            let Candidate { question, pending, remoteness, .. } = &candidates[index as usize];
            let known = shared.narrowed.get(&question.key()).unwrap_or(Values::ANY);
            if known.allows(question.heap) || !pending.is_empty() {
                let score = difficulty(question.region, frame.stride)
                    + 24 * shared.convention.height(question.aside)
                    + doubt(known, question.heap)
                    + remoteness;
                queue[kept] = (score, index);
                kept += 1;
            }
        }
        queue.truncate(kept);
        queue[first..].sort_unstable();
    }
}
