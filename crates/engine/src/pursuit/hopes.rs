//! What is hoped to win for the eater.
//!
//! A hope says: if the piece is on this spot, these stones are eaten and the eater is to move, the
//! runner fails this demand and every higher one. It stands until a zone refutes it.

use std::ops::{Index, IndexMut};

use smallvec::SmallVec;

use super::{
    arena::{Arena, Spot},
    bitmap::Bitmap,
    clock::Level,
    threats::Meal,
};
use crate::{Stop, memory::Reservation};

pub type HopeId = u32;
pub type Stones = SmallVec<[Spot; 8]>;

#[derive(Default)]
pub struct Hope {
    pub at: Spot,
    pub demand: Level,
    pub stones: Stones,
    /// What the eater means to eat.
    pub meal: Meal,
    /// The hopes that answer the runner's moves after the meal, once they have been chosen.
    pub next: Option<Box<[HopeId]>>,
    pub is_refuted: bool,
    /// The last tour that came here, and how much deeper it was to go.
    pub visit: (u32, u32),
}

/// A hope that stands, with enough of it to pass over most of them unread.
#[derive(Clone, Copy)]
struct Label {
    /// The stones, modulo 64.
    folded: u64,
    demand: Level,
    id: HopeId,
}

/// Every hope there has been.
pub struct Hopes {
    hopes: Vec<Hope>,
    standing: Vec<Vec<Label>>,
}

fn fold(stones: &[Spot]) -> u64 {
    stones.iter().fold(0, |folded, stone| folded | 1 << (stone % 64))
}

impl Hopes {
    pub fn new(arena: &Arena) -> Self {
        Self { hopes: Vec::new(), standing: vec![Vec::new(); arena.spots()] }
    }

    pub fn count(&self) -> usize {
        self.hopes.len()
    }

    /// Adds a hope that no other may rely on, and no zone refutes.
    pub fn add_apart(&mut self, hope: Hope, memory: &mut Reservation) -> Result<HopeId, Stop> {
        let id = HopeId::try_from(self.hopes.len()).or(Err(Stop::Memory))?;
        memory.grow_by(2 * (size_of::<Hope>() + size_of::<Label>()) + 4 * hope.stones.len())?;
        self.hopes.push(hope);
        Ok(id)
    }

    pub fn add(&mut self, hope: Hope, memory: &mut Reservation) -> Result<HopeId, Stop> {
        let (at, folded, demand) = (hope.at, fold(&hope.stones), hope.demand);
        let id = self.add_apart(hope, memory)?;
        self.standing[usize::from(at)].push(Label { folded, demand, id });
        Ok(id)
    }

    /// A standing hope at `at` that defeats `demand` with no other stones than these.
    pub fn fitting(&self, at: Spot, demand: Level, stones: &[Spot]) -> Option<HopeId> {
        let missing = !fold(stones);
        let labels = self.standing[usize::from(at)].iter();
        labels
            .filter(|label| label.folded & missing == 0 && label.demand <= demand)
            .map(|label| label.id)
            .find(|&id| self[id].stones.iter().all(|stone| stones.contains(stone)))
    }

    /// Refutes the hopes at `at` that leave `zone` free and claim to defeat its rank.
    pub fn refute(&mut self, at: Spot, rank: Level, zone: &[u64]) {
        // With one word to a set, folding loses nothing, and the label alone decides.
        let exact = if let [word] = *zone { word } else { 0 };
        self.standing[usize::from(at)].retain(|label| {
            if label.folded & exact != 0 || label.demand > rank {
                return true;
            }
            let hope = &mut self.hopes[label.id as usize];
            if !hope.stones.iter().any(|&stone| zone.has(stone)) {
                (hope.is_refuted, hope.next) = (true, None);
            }
            !hope.is_refuted
        });
    }
}

impl Index<HopeId> for Hopes {
    type Output = Hope;

    fn index(&self, id: HopeId) -> &Hope {
        &self.hopes[id as usize]
    }
}

impl IndexMut<HopeId> for Hopes {
    fn index_mut(&mut self, id: HopeId) -> &mut Hope {
        &mut self.hopes[id as usize]
    }
}
