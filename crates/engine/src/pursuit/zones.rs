//! What is known to win for the runner.
//!
//! A zone at a spot is a set of spots: if the piece is there, the eater is to move and the zone is
//! free, the runner meets every demand up to the zone's rank. A zone is found once, as a *lesson*,
//! and its images under the symmetries are shelved. Each spot has a shelf for each rank, which is
//! also indexed the other way round: for each spot, the zones that contain it. So a stone strikes
//! out 64 zones with one instruction.

use std::mem;

use smallvec::SmallVec;

use super::{
    arena::{Arena, Spot},
    bitmap::Bitmap,
    clock::Level,
    symmetry::{Image, Symmetries},
};
use crate::{Stop, machine::accelerated, memory::Reservation};

/// A move of the runner's, and the zone that he goes on with unless the move is enough.
#[derive(Clone, Copy, Debug)]
pub struct Threat {
    pub to: Spot,
    pub zone: Option<Image>,
}

/// A zone as it is found.
#[derive(Clone, Copy)]
pub struct Lesson<'a> {
    pub at: Spot,
    pub rank: Level,
    pub zone: &'a [u64],
    /// Threats from there that no one turn of the eater's can spoil.
    pub threats: &'a [Threat],
}

/// The zones of one rank at one spot. A zone's place on the shelf is its *slot*.
#[derive(Default)]
pub struct Shelf {
    pub rank: Level,
    /// Ascending.
    ids: Vec<Image>,
    spots: Vec<u64>,
    /// The slots whose zones have not been retired.
    live: Vec<u64>,
    retired: usize,
    /// For each spot, 1 more than the index of its column, or 0 if it is in no zone.
    column_numbers: Vec<u16>,
    /// For each spot that has a column, the slots that contain it. Trailing zeros are left out.
    columns: Vec<Vec<u64>>,
    /// The bytes that have been reserved for it.
    paid: usize,
}

impl Shelf {
    fn new(rank: Level, spots: usize) -> Self {
        Self { rank, column_numbers: vec![0; spots], ..Self::default() }
    }

    /// Sets `slots` to the first `limit` of those whose zones contain none of `stones`.
    pub fn open(&self, stones: &[Spot], limit: usize, slots: &mut Vec<usize>) {
        /// On a long shelf few zones are open, so it is sifted in blocks that are mostly left blank.
        const BLOCK: usize = 32;
        let columns: SmallVec<[_; 16]> =
            stones.iter().map(|&stone| self.containing(stone)).collect();
        slots.clear();
        accelerated(
            #[inline(always)]
            || {
                for first in (0..self.live.len()).step_by(BLOCK) {
                    let mut block = padded::<BLOCK>(&self.live, first);
                    for column in &columns {
                        let rest = column.get(first..).unwrap_or_default();
                        match rest.first_chunk::<BLOCK>() {
                            Some(whole) => block.strike(whole),
                            None => block.strike(rest),
                        }
                    }
                    if block.iter().fold(0, |any, word| any | word) != 0 {
                        let found = block.members().map(|slot| 64 * first + slot);
                        slots.extend(found.take(limit - slots.len()));
                        if slots.len() == limit {
                            return;
                        }
                    }
                }
            },
        );
    }

    /// The name and the spots of the zone in `slot`.
    pub fn zone(&self, slot: usize) -> (Image, &[u64]) {
        let words = self.column_numbers.len().div_ceil(64);
        (self.ids[slot], &self.spots[slot * words..][..words])
    }

    #[inline]
    fn containing(&self, spot: Spot) -> &[u64] {
        let index = self.column_numbers[usize::from(spot)].checked_sub(1);
        index.map_or(&[], |index| &self.columns[usize::from(index)])
    }

    /// The lessons whose zones contain `spots`, among the latest. Older ones seldom do, and looking
    /// through them all would cost more than retiring them saves.
    fn supersets(&self, spots: &[Spot]) -> Vec<usize> {
        const LATEST_WORDS: usize = 32;
        let first = self.live.len().saturating_sub(LATEST_WORDS);
        let mut slots = SmallVec::<[u64; LATEST_WORDS]>::from_slice(&self.live[first..]);
        for column in
            spots.iter().map(|&spot| self.containing(spot).get(first..).unwrap_or_default())
        {
            slots.truncate(column.len());
            slots.keep(column);
            if slots.is_blank() {
                break;
            }
        }
        slots.members().map(|slot| self.ids[64 * first + slot].original()).collect()
    }

    /// Takes the images of a lesson out of use.
    fn retire(&mut self, lesson: usize) {
        let first = self.ids.partition_point(|id| id.original() < lesson);
        for slot in (first..self.ids.len()).take_while(|&slot| self.ids[slot].original() == lesson)
        {
            self.retired += usize::from(self.live.has(slot));
            self.live.take(slot);
        }
    }

    fn push(&mut self, id: Image, zone: &[u64]) {
        let slot = self.ids.len();
        let mark = |slots: &mut Vec<u64>| {
            if slots.len() <= slot / 64 {
                slots.resize(slot / 64 + 1, 0);
            }
            slots.add(slot);
        };
        self.ids.push(id);
        self.spots.extend(zone);
        mark(&mut self.live);
        for spot in zone.members() {
            if self.column_numbers[spot] == 0 {
                self.columns.push(Vec::new());
                self.column_numbers[spot] = self.columns.len() as u16;
            }
            mark(&mut self.columns[usize::from(self.column_numbers[spot]) - 1]);
        }
    }

    /// Closes the gaps that retired zones have left.
    fn compact(&mut self) {
        let empty = Self { paid: self.paid, ..Self::new(self.rank, self.column_numbers.len()) };
        let old = mem::replace(self, empty);
        for (id, zone) in old.live.members().map(|slot| old.zone(slot)) {
            self.push(id, zone);
        }
    }

    /// An upper bound on the bytes held, with vectors that may be half empty.
    fn bytes(&self) -> usize {
        let (slots, spots) = (self.ids.len(), self.column_numbers.len());
        let columns = (self.columns.len() + 1) * (96 + slots / 4);
        4 * size_of::<Self>() + 2 * spots + columns + slots * (8 + 16 * spots.div_ceil(64))
    }
}

/// The `N` words from `first` on, with zeros for any that are missing.
#[inline(always)]
fn padded<const N: usize>(words: &[u64], first: usize) -> [u64; N] {
    let rest = &words[first..];
    rest.first_chunk().copied().unwrap_or_else(|| {
        let mut block = [0; N];
        block.unite(rest);
        block
    })
}

/// Every zone learnt, with the threats that prove it.
pub struct Zones {
    shelves: Vec<Vec<Shelf>>,
    /// For each lesson, its spot and where its threats end.
    lessons: Vec<(Spot, u32)>,
    threats: Vec<Threat>,
}

impl Zones {
    pub fn new(arena: &Arena) -> Self {
        let shelves = (0..arena.spots()).map(|_| Vec::new()).collect();
        Self { shelves, lessons: Vec::new(), threats: Vec::new() }
    }

    /// The shelves at `spot` whose zones meet `demand`.
    pub fn at(&self, spot: Spot, demand: Level) -> impl Iterator<Item = &Shelf> {
        self.shelves[usize::from(spot)].iter().filter(move |shelf| shelf.rank >= demand)
    }

    /// The number of lessons learnt.
    pub fn lessons(&self) -> usize {
        self.lessons.len()
    }

    /// The spot of a lesson, and threats from there that no one turn of the eater's can spoil.
    pub fn lesson(&self, lesson: usize) -> (Spot, &[Threat]) {
        let (at, end) = self.lessons[lesson];
        let start = lesson.checked_sub(1).map_or(0, |previous| self.lessons[previous].1);
        (at, &self.threats[start as usize..end as usize])
    }

    /// Records a lesson, retires the lessons that it makes needless, and returns its number.
    pub fn record(
        &mut self,
        Lesson { at, rank, zone, threats }: Lesson,
        symmetries: &Symmetries,
        memory: &mut Reservation,
    ) -> Result<usize, Stop> {
        if self.threats.len() >= Image::CAPACITY {
            return Err(Stop::Memory);
        }
        memory.grow_by(2 * (size_of_val(threats) + size_of::<(Spot, u32)>()))?;
        // The new zone does all that a larger one of no higher rank does, and so do their images.
        let mut spots: Vec<Spot> = zone.members().map(|spot| spot as Spot).collect();
        // Spots are numbered outwards from the piece's start, and the outer ones are in fewer zones.
        spots.reverse();
        let mut needless = Vec::new();
        for shelf in self.shelves[usize::from(at)].iter().filter(|shelf| shelf.rank <= rank) {
            needless.extend(shelf.supersets(&spots).into_iter().map(|lesson| (shelf.rank, lesson)));
        }
        for (rank, lesson) in needless {
            for symmetry in symmetries.all() {
                let shelves = self.shelves[usize::from(symmetries.apply(symmetry, at))].iter_mut();
                shelves.filter(|shelf| shelf.rank == rank).for_each(|shelf| shelf.retire(lesson));
            }
        }
        self.threats.extend(threats);
        self.lessons.push((at, self.threats.len() as u32));
        Ok(self.lessons.len() - 1)
    }

    /// Puts an image of the last lesson on the shelf at `at`, and returns the bytes that this took.
    pub fn shelve(&mut self, id: Image, (at, rank, zone): (Spot, Level, &[u64])) -> usize {
        let spots = self.shelves.len();
        let shelves = &mut self.shelves[usize::from(at)];
        let index = shelves.iter().position(|shelf| shelf.rank == rank).unwrap_or_else(|| {
            shelves.push(Shelf::new(rank, spots));
            shelves.len() - 1
        });
        let shelf = &mut shelves[index];
        shelf.push(id, zone);
        if shelf.retired > 64 && 4 * shelf.retired > shelf.ids.len() {
            shelf.compact();
        }
        let unpaid = shelf.bytes().saturating_sub(shelf.paid);
        shelf.paid += unpaid;
        unpaid
    }
}
