//! The regions of a packing game, as sets of its cells.
//!
//! A region's moves are the pieces that fit in it. They are listed once, and what each move leaves is
//! found from that short list: the pieces that it misses, in groups that overlap. So a cell that no
//! piece can take is dropped, and regions that touch are apart if no piece joins them.

use std::ops::Range;

use rules::{packing::Piece, placement::Side};
use smallvec::SmallVec;

use super::{graph_classes::GraphClasses, grid_images::GridImages};
use crate::{
    placement::general::{Geometry, Part, Play},
    search::Bits,
};

/// Pieces, each as its cells. Only the first few positions of a search have more than fit inline.
type Pieces<B> = SmallVec<[B; 64]>;

/// Which regions are known to be the same game.
pub enum Sameness<B> {
    /// Only equal ones.
    Equal,
    /// Those that are images of each other on a grid.
    Images(GridImages<B>),
    /// Isomorphic graphs.
    Isomorphic(GraphClasses<B>),
}

/// Pieces in the order of their lowest cells.
struct List<B> {
    pieces: Vec<B>,
    /// For each cell, and one more, how many pieces start before it.
    before: Vec<usize>,
}

impl<B: Bits> List<B> {
    fn new(mut pieces: Vec<B>) -> Self {
        pieces.sort_by_key(|piece| piece.lowest());
        let before = |cell| pieces.partition_point(|piece| piece.lowest() < cell);
        Self { before: (0..=B::WIDTH).map(before).collect(), pieces }
    }

    /// Appends the pieces that fit in `region`.
    #[inline(always)]
    fn fit(&self, region: B, fitting: &mut Pieces<B>) {
        let (lowest, highest) = (region.lowest() as usize, region.highest() as usize);
        let near = &self.pieces[self.before[lowest]..self.before[highest + 1]];
        // Counting the pieces in, where a test would skip them, spares a branch that is hard to guess.
        for chunk in near.chunks(16) {
            let (mut kept, mut count) = ([B::EMPTY; 16], 0);
            for &piece in chunk {
                kept[count % 16] = piece;
                count += usize::from(piece.within(region));
            }
            fitting.extend_from_slice(&kept[..count]);
        }
    }
}

/// What a move leaves.
pub struct Remains<B> {
    parts: SmallVec<[Part<B>; 4]>,
    priority: i32,
}

pub struct CellSets<B> {
    /// The pieces of Left alone, of both sides, and of Right alone.
    lists: [List<B>; 3],
    /// The bit of each cell.
    bits: Vec<u32>,
    sameness: Sameness<B>,
    play: Play,
}

impl<B: Bits> CellSets<B> {
    /// The geometry of `pieces`, whose cells have these `bits`.
    pub fn new(pieces: &[Piece], bits: Vec<u32>, sameness: Sameness<B>, play: Play) -> Self {
        let lists = [[true, false], [true, true], [false, true]].map(|sides| {
            let own = pieces.iter().filter(|piece| piece.sides == sides);
            List::new(
                own.map(|piece| B::from_ones(piece.cells.iter().map(|&cell| bits[cell]))).collect(),
            )
        });
        Self { lists, bits, sameness, play }
    }

    #[inline(always)]
    fn standardise(&self, region: B) -> Part<B> {
        let size = region.count();
        let (region, turned) = match &self.sameness {
            Sameness::Images(images) => images.least(region),
            _ => (region, false),
        };
        Part { region, turned, size }
    }
}

/// One side's moves in one region.
struct Moves<'a, B> {
    geometry: &'a CellSets<B>,
    side: Side,
    /// The pieces that fit in the region, and which of them are from each list.
    fitting: Pieces<B>,
    lists: [Range<usize>; 3],
    untried: Range<usize>,
    /// Room for the pieces that a move leaves.
    left: Pieces<B>,
}

impl<B: Bits> Iterator for Moves<'_, B> {
    type Item = Remains<B>;

    #[inline(always)]
    fn next(&mut self) -> Option<Remains<B>> {
        let Self { geometry, side, ref lists, .. } = *self;
        let (fitting, left) = (&self.fitting[..], &mut self.left[..]);
        let taken = fitting[self.untried.next()?];

        // 1. The cells that two pieces can still take.
        let (mut once, mut twice) = (B::EMPTY, B::EMPTY);
        for &piece in fitting {
            let piece = if piece.meets(taken) { B::EMPTY } else { piece };
            (once, twice) = (once | piece, twice | once & piece);
        }

        // 2. The pieces that are left, list by list.
        let (mut count, mut counts) = (0, [0; 3]);
        for (list, own) in lists.iter().zip(&mut counts) {
            *own = keep_distinct(&fitting[list.clone()], taken, twice, &mut left[count..]);
            count += *own;
        }

        // 3. The regions that they make.
        let (mut parts, mut left, mut largest) = (SmallVec::new(), &mut left[..count], (0, 0));
        while !left.is_empty() {
            let (region, others) = split_off(left);
            let part = geometry.standardise(region);
            largest = largest.max((part.size, left.len() - others));
            parts.push(part);
            left = &mut left[..others];
        }

        // The fewer replies a move leaves, the sooner it is settled. In normal play a lead is good too.
        let own = [counts[0] + counts[1], counts[2] + counts[1]].map(|moves| moves as i32);
        let priority = match geometry.play {
            Play { partisan: false, .. } => -(largest.1 as i32),
            Play { misere: true, .. } => -own[side.opponent() as usize],
            _ => own[side as usize] - 2 * own[side.opponent() as usize],
        };
        Some(Remains { parts, priority })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.untried.size_hint()
    }
}

/// Copies to `kept` the `pieces` that miss `taken`, less those that repeat a move, and counts them.
///
/// Take two pieces that have the same `shared` cells, and each some cells that no other piece has,
/// like two leaves on one vertex. Either move spoils the same pieces, and both are spoilt by the same
/// moves. So one of them can go, with the cells that are its own, in any convention.
#[inline(always)]
fn keep_distinct<B: Bits>(pieces: &[B], taken: B, shared: B, kept: &mut [B]) -> usize {
    let stem = |piece: B| if piece.within(shared) { B::EMPTY } else { piece & shared };
    let (mut count, mut stems) = (0, B::EMPTY);
    for &piece in pieces {
        let is_left = !piece.meets(taken);
        let own = if is_left { stem(piece) } else { B::EMPTY };
        if !own.is_empty() & own.within(stems)
            && kept[..count].iter().any(|&other| stem(other) == own)
        {
            continue;
        }
        stems |= own;
        kept[count] = piece;
        count += usize::from(is_left);
    }
    count
}

/// The region of the first piece. The pieces outside it are moved to the front, and counted.
#[inline(always)]
fn split_off<B: Bits>(pieces: &mut [B]) -> (B, usize) {
    let (mut region, mut outside) = (pieces[0], pieces.len());
    loop {
        let before = std::mem::take(&mut outside);
        for at in 0..before {
            let piece = pieces[at];
            let joins = piece.meets(region);
            region |= if joins { piece } else { B::EMPTY };
            pieces[outside] = piece;
            outside += usize::from(!joins);
        }
        if outside == before || outside == 0 {
            return (region, outside);
        }
    }
}

impl<B: Bits> Geometry for CellSets<B> {
    type Given = Vec<usize>;
    type Region = B;
    type Remains = Remains<B>;

    /// Even small regions are too many here to be valued unasked.
    const SMALL: u32 = 0;
    const COSTLY_MOVES: bool = true;

    fn layout(&self) -> String {
        format!("cell sets of width {}", B::WIDTH)
    }

    fn holds(&self, _: &Vec<usize>) -> bool {
        true
    }

    fn part(&self, cells: &Vec<usize>) -> Part<B> {
        self.standardise(B::from_ones(cells.iter().map(|&cell| self.bits[cell])))
    }

    #[inline(always)]
    fn representative(&self, region: B) -> B {
        match &self.sameness {
            Sameness::Isomorphic(classes) if !region.is_empty() => classes.representative(region),
            _ => region,
        }
    }

    #[inline(always)]
    fn moves(&self, region: B, side: Side) -> impl Iterator<Item = Remains<B>> {
        let (mut fitting, mut lists) = (Pieces::new(), [0..0, 0..0, 0..0]);
        for (list, range) in self.lists.iter().zip(&mut lists) {
            let start = fitting.len();
            list.fit(region, &mut fitting);
            *range = start..fitting.len();
        }
        let untried = lists[side as usize].start..lists[side as usize + 1].end;
        Moves { geometry: self, side, left: Pieces::from_slice(&fitting), fitting, lists, untried }
    }

    #[inline(always)]
    fn parts(&self, remains: &Remains<B>) -> impl Iterator<Item = Part<B>> {
        remains.parts.iter().copied()
    }

    #[inline(always)]
    fn priority(&self, remains: &Remains<B>, _: Side) -> i32 {
        remains.priority
    }
}
