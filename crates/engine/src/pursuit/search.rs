//! The card search, which solves for both sides at once.
//!
//! To *examine* a hope is to look for a meal that spoils every threat known from its spot. If there
//! is none, the threats make a new zone, which refutes the hope. If there is one, each move that is
//! left to the runner is handed to a further hope, with as few stones as the known zones allow.
//! Zones are only ever added and are finite in number, so the search ends: either the first hope is
//! refuted, or all that it leads to stand, and they are the eater's cards.

use std::{cmp::Reverse, rc::Rc};

use rules::{Player, pursuit::Position};
use smallvec::SmallVec;

use super::{
    arena::{Arena, START, Spot},
    bitmap::Bitmap,
    clock::{Clock, Level, Step},
    hopes::{Hope, HopeId, Hopes, Stones},
    threats::{Meal, Refutation, Threats},
    tour::{Errand, Tour},
    zones::{Threat, ZoneId, Zones},
};
use crate::{Budget, Meter, Stop, memory::Reservation};

/// A restriction of the eater. If he wins in spite of it he has won; if not, nothing follows.
#[derive(Clone)]
pub struct Menu {
    /// While the piece is in so many outer rings, he eats and remembers goals near it.
    pub alert: u32,
    /// They are within so many rows and columns of it.
    pub window: u32,
    /// Beside those he has only these spots. He eats them with his spare quads, and never forgets them.
    pub plan: Vec<Spot>,
}

/// A measure of effort by which searches share the time. Nodes would not do, since one search's can
/// cost a hundred times another's. The unit is roughly a word handled, or a few nanoseconds.
pub type Work = i64;

/// A question put to a search.
#[derive(Clone, Copy)]
pub struct Root {
    pub hope: HopeId,
    pub mover: Player,
}

pub struct Search {
    pub arena: Rc<Arena>,
    pub clock: Clock,
    pub zones: Zones,
    pub hopes: Hopes,
    quads: usize,
    menu: Option<Menu>,
    /// The arena's symmetries that also keep the menu.
    symmetries: Vec<usize>,
    root: Root,
    tour: Tour,
    threats: Threats,
    slots: Vec<u64>,
    /// The work done, beside that of `threats`.
    work: Work,
    memory: Reservation,
    scratch_memory: Reservation,
}

impl Search {
    /// A search that knows nothing, and has yet to be posed a question.
    pub fn new(
        position: &Position,
        arena: Rc<Arena>,
        clock: Clock,
        menu: Option<Menu>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let plan = menu.as_ref().map_or(&[][..], |menu| &menu.plan);
        let keeps_plan = |&symmetry: &usize| {
            plan.iter().all(|&spot| plan.contains(&arena.symmetries[symmetry][usize::from(spot)]))
        };
        Ok(Self {
            memory: budget.memory().reserve(arena.spots() * Arena::BYTES_A_SPOT)?,
            scratch_memory: budget.memory().reserve(0)?,
            zones: Zones::new(&arena),
            hopes: Hopes::new(&arena),
            // A quad for each direction traps the piece at once, so more are of no use.
            quads: position.quads.min(arena.directions as u64) as usize,
            symmetries: (0..arena.symmetries.len()).filter(keeps_plan).collect(),
            root: Root { hope: 0, mover: position.mover },
            tour: Tour::default(),
            threats: Threats::default(),
            slots: Vec::new(),
            work: 0,
            arena,
            clock,
            menu,
        })
    }

    /// Asks whether the runner meets `demand` once `stones` are eaten. What is known is kept.
    pub fn pose(&mut self, demand: Level, stones: &[Spot]) -> Result<Root, Stop> {
        let hope = Hope { at: START, demand, stones: stones.into(), ..Hope::default() };
        self.root.hope = match self.root.mover {
            Player::Runner => self.hopes.add_apart(hope, &mut self.memory)?,
            _ => self.hopes.add(hope, &mut self.memory)?,
        };
        self.tour.restart(self.root.hope);
        Ok(self.root)
    }

    pub fn root(&self) -> Root {
        self.root
    }

    pub fn work(&self) -> Work {
        self.work + self.threats.work
    }

    /// Does about so much more `work`, and returns the winner if that is then known.
    pub fn advance(&mut self, work: Work, meter: &mut Meter) -> Result<Option<Player>, Stop> {
        let end = self.work() + work;
        while self.work() < end {
            self.work += 200;
            meter.tick()?;
            meter.check()?;
            match self.tour.errand(&mut self.hopes, self.zones.lessons()) {
                Errand::Examine(hope) => self.examine(hope, meter)?,
                Errand::Announce(winner) => return Ok(Some(winner)),
                Errand::Rest => self.work += self.hopes.count() as Work,
            }
        }
        Ok(None)
    }

    /// The known threats that `stones` leave to a piece on `at`, each with its rank and its spots.
    pub fn each_threat(
        &self,
        (at, demand, stones): (Spot, Level, &[Spot]),
        slots: &mut Vec<u64>,
        mut visit: impl FnMut(Threat, Level, &[Spot], &[u64]),
    ) {
        for direction in 0..self.arena.directions {
            let mut path = SmallVec::<[Spot; 8]>::new();
            for to in self.arena.ray(at, direction, stones) {
                path.push(to);
                match self.clock.step(demand, self.arena.is_goal(to)) {
                    Step::Fails => {}
                    Step::Succeeds(rank) => visit(Threat { to, zone: None }, rank, &path, &[]),
                    Step::Leaves(demand) => {
                        let shelf = self.zones.at(to);
                        shelf.open(demand, stones, slots);
                        for (id, rank, zone) in slots.members().map(|slot| shelf.zone(slot)) {
                            visit(Threat { to, zone: Some(id) }, rank, &path, zone);
                        }
                    }
                }
            }
        }
    }

    fn examine(&mut self, id: HopeId, meter: &mut Meter) -> Result<(), Stop> {
        let passes = id == self.root.hope && self.root.mover == Player::Runner;
        let quads = if passes { 0 } else { self.quads };
        self.gather_threats(id)?;
        let Hope { at, ref meal, .. } = self.hopes[id];
        // The last meal is tried first, since most of the hopes that follow it still stand.
        let answer = if self.threats.all_spoilt_by(meal) {
            Ok(meal.clone())
        } else {
            let arena = &self.arena;
            self.threats.answer(quads, &|spot| arena.remoteness(at, spot), meter)?
        };
        match answer {
            Ok(meal) => return self.hand_on(id, meal, quads),
            Err(_) if passes => self.hopes[id].is_refuted = true,
            Err(refutation) => self.learn(at, &refutation)?,
        }
        debug_assert!(self.hopes[id].is_refuted);
        Ok(())
    }

    fn gather_threats(&mut self, id: HopeId) -> Result<(), Stop> {
        let (mut threats, mut slots) =
            (std::mem::take(&mut self.threats), std::mem::take(&mut self.slots));
        let Hope { at, demand, ref stones, .. } = self.hopes[id];
        let edible = self.edible(at);
        threats.clear(edible.len());
        self.each_threat((at, demand, stones), &mut slots, |threat, rank, path, zone| {
            let needs = threats.push(threat, rank);
            needs.unite(zone);
            path.iter().for_each(|&spot| needs.add(spot));
            needs.keep(&edible);
        });
        (self.threats, self.slots) = (threats, slots);
        self.scratch_memory.grow_to(2 * self.threats.bytes())
    }

    /// The spots that the eater may eat or remember while the piece is on `at`.
    fn edible(&self, at: Spot) -> SmallVec<[u64; 8]> {
        let everything = if self.menu.is_none() { u64::MAX } else { 0 };
        let mut edible = SmallVec::from_elem(everything, self.arena.words());
        if let Some(Menu { alert, window, plan }) = &self.menu {
            plan.iter().for_each(|&spot| edible.add(spot));
            if self.arena.depths(at)[0] < *alert as i32 {
                let is_near =
                    |&&goal: &&Spot| self.arena.gaps(at, goal).iter().all(|gap| gap <= window);
                self.arena.goals.iter().filter(is_near).for_each(|&spot| edible.add(spot));
            }
        }
        edible.take(at);
        edible
    }

    fn plan(&self) -> &[Spot] {
        self.menu.as_ref().map_or(&[], |menu| &menu.plan)
    }

    /// Shelves a new zone and its images, and refutes the hopes that they defeat.
    fn learn(&mut self, at: Spot, refutation: &Refutation) -> Result<(), Stop> {
        let lesson = self.zones.record(at, &refutation.threats, &mut self.memory)?;
        let rank = self.clock.before(refutation.weakest);
        let mut images = SmallVec::<[(Spot, SmallVec<[u64; 8]>); 8]>::new();
        for &symmetry in &self.symmetries {
            let map = &self.arena.symmetries[symmetry];
            let mut zone = SmallVec::from_elem(0, self.arena.words());
            refutation.zone.members().for_each(|spot| zone.add(map[spot]));
            let image = (map[usize::from(at)], zone);
            if !images.contains(&image) {
                let (at, zone) = (image.0, &image.1[..]);
                self.zones.shelve(
                    at,
                    (ZoneId::new(lesson, symmetry), rank, zone),
                    &mut self.memory,
                )?;
                self.hopes.refute(at, rank, zone);
                self.work += 4 * Work::from(zone.size());
                images.push(image);
            }
        }
        Ok(())
    }

    /// Settles on `meal`, and finds or makes a hope for each move that the runner then has.
    fn hand_on(&mut self, id: HopeId, mut meal: Meal, quads: usize) -> Result<(), Stop> {
        let Hope { at, demand, ref stones, .. } = self.hopes[id];
        let unbuilt =
            self.plan().iter().filter(|spot| !stones.contains(spot) && !meal.contains(spot));
        let spare: Meal = unbuilt.copied().take(quads - meal.len()).collect();
        meal.extend(spare);
        let stones: Stones = stones.iter().chain(&meal).copied().collect();
        let rays = (0..self.arena.directions).flat_map(|ray| self.arena.ray(at, ray, &stones));
        let mut moves: SmallVec<[Spot; 8]> = rays.collect();
        // Tours take the moves in this order: towards the nearest side, and then its nearer corner.
        moves.sort_by_key(|&to| self.arena.depths(to));
        let mut next = Vec::with_capacity(moves.len());
        for to in moves {
            if let Step::Leaves(demand) = self.clock.step(demand, self.arena.is_goal(to)) {
                next.push(match self.hopes.fitting(to, demand, &stones) {
                    Some(hope) => hope,
                    None => {
                        let stones = self.fewest_stones(to, demand, &stones);
                        let hope = Hope { at: to, demand, stones, ..Hope::default() };
                        self.hopes.add(hope, &mut self.memory)?
                    }
                });
            }
        }
        let hope = &mut self.hopes[id];
        if hope.next.is_none() {
            self.memory.grow_by(32 + 4 * self.arena.directions.max(2 * next.len()))?;
        }
        (hope.meal, hope.next) = (meal, Some(next.into()));
        Ok(())
    }

    /// Of `stones`, which meet every zone at `at`, those of the plan and a few more that still do.
    fn fewest_stones(&mut self, at: Spot, demand: Level, stones: &[Spot]) -> Stones {
        let (mut kept, mut others): (Stones, Stones) =
            stones.iter().copied().partition(|stone| self.plan().contains(stone));
        others.sort_by_key(|&stone| Reverse(self.arena.remoteness(at, stone)));
        let (shelf, unmet) = (self.zones.at(at), &mut self.slots);
        shelf.open(demand, &kept, unmet);
        let mut left = Vec::new();
        for (index, &stone) in others.iter().enumerate() {
            left.clone_from(unmet);
            others[index + 1..].iter().for_each(|&nearer| left.strike(shelf.containing(nearer)));
            if !left.is_blank() {
                kept.push(stone);
                unmet.strike(shelf.containing(stone));
            }
        }
        kept
    }
}
