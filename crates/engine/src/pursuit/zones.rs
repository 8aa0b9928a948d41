//! What is known to win for the runner.
//!
//! A zone at a spot is a set of spots: if the piece is there, the eater is to move and the zone is
//! free, the runner meets every demand up to the zone's rank. Each spot has a shelf of zones, which
//! is also indexed the other way round: for each spot, the zones that contain it. So a stone
//! strikes out 64 zones with one instruction.

use std::mem;

use super::{
    arena::{Arena, Spot},
    bitmap::Bitmap,
    clock::Level,
};
use crate::{Stop, memory::Reservation};

/// A zone, as a lesson seen through one of the symmetries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ZoneId(u32);

impl ZoneId {
    pub fn new(lesson: usize, symmetry: usize) -> Self {
        Self((8 * lesson + symmetry) as u32)
    }

    pub fn lesson(self) -> usize {
        self.0 as usize / 8
    }

    pub fn symmetry(self) -> usize {
        self.0 as usize % 8
    }
}

/// A move of the runner's, and the zone that he goes on with unless the move is enough.
#[derive(Clone, Copy, Debug)]
pub struct Threat {
    pub to: Spot,
    pub zone: Option<ZoneId>,
}

/// The zones at one spot. A zone's place on the shelf is its *slot*.
#[derive(Default)]
pub struct Shelf {
    ids: Vec<ZoneId>,
    ranks: Vec<Level>,
    spots: Vec<u64>,
    /// For each rank that occurs, the slots of that rank that no better zone has replaced.
    live: Vec<(Level, Vec<u64>)>,
    replaced: usize,
    /// For each spot, 1 more than the index of its column, or 0 if it is in no zone.
    column_numbers: Vec<u16>,
    /// For each spot that has a column, the slots that contain it. Trailing zeros are left out.
    columns: Vec<Vec<u64>>,
    /// The bytes that have been reserved for it.
    paid: usize,
}

impl Shelf {
    /// Sets `slots` to those that meet `demand` and contain none of `stones`.
    pub fn open(&self, demand: Level, stones: &[Spot], slots: &mut Vec<u64>) {
        self.ranked(|rank| rank >= demand, slots);
        stones.iter().for_each(|&stone| slots.strike(self.containing(stone)));
    }

    /// The slots that contain `spot`.
    pub fn containing(&self, spot: Spot) -> &[u64] {
        match self.column_numbers.get(usize::from(spot)) {
            None | Some(0) => &[],
            Some(&number) => &self.columns[usize::from(number) - 1],
        }
    }

    /// The name, the rank and the spots of the zone in `slot`.
    pub fn zone(&self, slot: usize) -> (ZoneId, Level, &[u64]) {
        let words = self.column_numbers.len().div_ceil(64);
        (self.ids[slot], self.ranks[slot], &self.spots[slot * words..][..words])
    }

    fn ranked(&self, wanted: impl Fn(Level) -> bool, slots: &mut Vec<u64>) {
        slots.clear();
        slots.resize(self.ids.len().div_ceil(64), 0);
        self.live.iter().filter(|(rank, _)| wanted(*rank)).for_each(|(_, live)| slots.unite(live));
    }

    /// Retires the zones that contain `zone` and have no higher rank: it does all that they do.
    fn retire_supersets(&mut self, zone: &[u64], rank: Level, slots: &mut Vec<u64>) {
        self.ranked(|other| other <= rank, slots);
        for spot in zone.members() {
            let column = self.containing(spot as Spot);
            slots.truncate(column.len());
            slots.keep(column);
            if slots.is_blank() {
                return;
            }
        }
        self.replaced += slots.size() as usize;
        self.live.iter_mut().for_each(|(_, live)| live.strike(slots));
    }

    fn push(&mut self, id: ZoneId, rank: Level, zone: &[u64]) {
        let slot = self.ids.len();
        let mark = |slots: &mut Vec<u64>| {
            if slots.len() <= slot / 64 {
                slots.resize(slot / 64 + 1, 0);
            }
            slots.add(slot);
        };
        self.ids.push(id);
        self.ranks.push(rank);
        self.spots.extend(zone);
        if self.live.iter().all(|(other, _)| *other != rank) {
            self.live.push((rank, Vec::new()));
        }
        self.live.iter_mut().filter(|(other, _)| *other == rank).for_each(|(_, live)| mark(live));
        for spot in zone.members() {
            if self.column_numbers[spot] == 0 {
                self.columns.push(Vec::new());
                self.column_numbers[spot] = self.columns.len() as u16;
            }
            mark(&mut self.columns[usize::from(self.column_numbers[spot]) - 1]);
        }
    }

    /// Closes the gaps that retired zones have left.
    fn compact(&mut self, slots: &mut Vec<u64>) {
        let column_numbers = vec![0; self.column_numbers.len()];
        let old = mem::replace(self, Self { column_numbers, paid: self.paid, ..Self::default() });
        old.ranked(|_| true, slots);
        for (id, rank, zone) in slots.members().map(|slot| old.zone(slot)) {
            self.push(id, rank, zone);
        }
    }

    /// An upper bound on the bytes held, with vectors that may be half empty.
    fn bytes(&self) -> usize {
        let (slots, spots) = (self.ids.len(), self.column_numbers.len());
        let columns = (self.columns.len() + self.live.len()) * (96 + slots / 4);
        2 * spots + columns + slots * (16 + 16 * spots.div_ceil(64))
    }
}

/// Every zone learnt, with the threats that prove it.
pub struct Zones {
    shelves: Vec<Shelf>,
    /// For each lesson, its spot and where its threats end.
    lessons: Vec<(Spot, u32)>,
    threats: Vec<Threat>,
    slots: Vec<u64>,
}

impl Zones {
    /// The most lessons and threats, so that their numbers fit their types.
    const CAPACITY: usize = 1 << 28;

    pub fn new(arena: &Arena) -> Self {
        let shelves = (0..arena.spots()).map(|_| Shelf::default()).collect();
        Self { shelves, lessons: Vec::new(), threats: Vec::new(), slots: Vec::new() }
    }

    pub fn at(&self, spot: Spot) -> &Shelf {
        &self.shelves[usize::from(spot)]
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

    /// Records a lesson, and returns its number.
    pub fn record(
        &mut self,
        at: Spot,
        threats: &[Threat],
        memory: &mut Reservation,
    ) -> Result<usize, Stop> {
        if self.threats.len() >= Self::CAPACITY {
            return Err(Stop::Memory);
        }
        memory.grow_by(2 * (size_of_val(threats) + size_of::<(Spot, u32)>()))?;
        self.threats.extend(threats);
        self.lessons.push((at, self.threats.len() as u32));
        Ok(self.lessons.len() - 1)
    }

    /// Puts a zone on the shelf at `at`.
    pub fn shelve(
        &mut self,
        at: Spot,
        (id, rank, zone): (ZoneId, Level, &[u64]),
        memory: &mut Reservation,
    ) -> Result<(), Stop> {
        let spots = self.shelves.len();
        let shelf = &mut self.shelves[usize::from(at)];
        shelf.column_numbers.resize(spots, 0);
        shelf.retire_supersets(zone, rank, &mut self.slots);
        shelf.push(id, rank, zone);
        if shelf.replaced > 64 && 3 * shelf.replaced > shelf.ids.len() {
            shelf.compact(&mut self.slots);
        }
        if let Some(unpaid) = shelf.bytes().checked_sub(shelf.paid) {
            memory.grow_by(unpaid)?;
            shelf.paid += unpaid;
        }
        Ok(())
    }
}
