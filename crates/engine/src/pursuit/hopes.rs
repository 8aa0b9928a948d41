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
    symmetry::Image,
    threats::Meal,
};
use crate::{Stop, memory::Reservation};

pub type HopeId = usize;
pub type Stones = SmallVec<[Spot; 8]>;

#[derive(Default)]
pub struct Hope {
    pub at: Spot,
    pub demand: Level,
    pub stones: Stones,
    /// What the eater means to eat.
    pub meal: Meal,
    /// The hopes that answer the runner's moves after the meal.
    pub next: Box<[Image]>,
    /// Whether they answer all of his moves.
    pub is_complete: bool,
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
    id: u32,
}

/// The standing hopes at one spot that have one first stone, or none. Most searches of the hopes can
/// rule out a whole drawer by that stone.
#[derive(Clone)]
struct Drawer {
    first: Option<Spot>,
    labels: Vec<Label>,
}

/// Every hope there has been.
pub struct Hopes {
    hopes: Vec<Hope>,
    standing: Vec<Vec<Drawer>>,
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
        let id = Some(self.hopes.len()).filter(|&id| id < Image::CAPACITY).ok_or(Stop::Memory)?;
        memory
            .grow_by(2 * (size_of::<Hope>() + size_of::<Label>()) + 4 * hope.stones.len() + 32)?;
        self.hopes.push(hope);
        Ok(id)
    }

    pub fn add(&mut self, hope: Hope, memory: &mut Reservation) -> Result<HopeId, Stop> {
        let Hope { at, demand, ref stones, .. } = hope;
        let (first, folded) = (stones.first().copied(), fold(stones));
        let id = self.add_apart(hope, memory)?;
        let (drawers, label) =
            (&mut self.standing[usize::from(at)], Label { folded, demand, id: id as u32 });
        match drawers.iter_mut().find(|drawer| drawer.first == first) {
            Some(drawer) => drawer.labels.push(label),
            None => drawers.push(Drawer { first, labels: vec![label] }),
        }
        Ok(id)
    }

    /// A standing hope at `at` that defeats `demand` with no other stones than these.
    pub fn fitting(&self, at: Spot, demand: Level, stones: &[Spot]) -> Option<HopeId> {
        let missing = !fold(stones);
        let is_eaten = |stone: &Spot| missing >> (stone % 64) & 1 == 0 && stones.contains(stone);
        let fits = |label: &&Label| {
            label.folded & missing == 0
                && label.demand <= demand
                && self[label.id as usize].stones.iter().all(is_eaten)
        };
        let drawers = self.standing[usize::from(at)].iter();
        let mut drawers = drawers.filter(|drawer| drawer.first.iter().all(is_eaten));
        drawers.find_map(|drawer| drawer.labels.iter().find(fits)).map(|label| label.id as usize)
    }

    /// Refutes the hopes at `at` that leave `zone` free and claim to defeat its rank.
    pub fn refute(&mut self, at: Spot, rank: Level, zone: &[u64]) {
        // With one word to a set, folding loses nothing, and the label alone decides.
        let exact = if let [word] = *zone { word } else { 0 };
        let drawers = self.standing[usize::from(at)].iter_mut();
        for drawer in drawers.filter(|drawer| drawer.first.is_none_or(|stone| !zone.has(stone))) {
            let is_at_risk = |label: &Label| label.folded & exact == 0 && label.demand <= rank;
            let mut index = 0;
            while let Some(skipped) = drawer.labels[index..].iter().position(is_at_risk) {
                index += skipped;
                let hope = &mut self.hopes[drawer.labels[index].id as usize];
                if hope.stones.iter().any(|&stone| zone.has(stone)) {
                    index += 1;
                } else {
                    (hope.is_refuted, hope.next) = (true, Box::default());
                    drawer.labels.swap_remove(index);
                }
            }
        }
    }
}

impl Index<HopeId> for Hopes {
    type Output = Hope;

    fn index(&self, id: HopeId) -> &Hope {
        &self.hopes[id]
    }
}

impl IndexMut<HopeId> for Hopes {
    fn index_mut(&mut self, id: HopeId) -> &mut Hope {
        &mut self.hopes[id]
    }
}
