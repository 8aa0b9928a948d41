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
    notebook::Notebook,
    symmetry::{Image, Symmetries},
    threats::{Meal, Refutation, Threats},
    tour::{Errand, Tour},
    zones::{Lesson, Shelf, Threat, Zones},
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
    pub symmetries: Symmetries,
    pub notebook: Option<Notebook>,
    quads: usize,
    menu: Option<Menu>,
    root: Root,
    tour: Tour,
    threats: Threats,
    slots: Vec<usize>,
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
        // A plan that is built in one fixed order has no symmetry.
        let is_symmetric = menu.as_ref().is_none_or(|menu| menu.plan.is_empty());
        Ok(Self {
            memory: budget.memory().reserve(arena.spots() * Arena::BYTES_A_SPOT)?,
            scratch_memory: budget.memory().reserve(0)?,
            zones: Zones::new(&arena),
            hopes: Hopes::new(&arena),
            // A quad for each direction traps the piece at once, so more are of no use.
            quads: position.quads.min(arena.directions as u64) as usize,
            symmetries: Symmetries::new(&arena, is_symmetric),
            notebook: None,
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

    /// Asks whether the runner meets `demand`. What is known is kept.
    pub fn pose(&mut self, demand: Level) -> Result<Root, Stop> {
        let hope = Hope { at: START, demand, ..Hope::default() };
        self.root.hope = match self.root.mover {
            Player::Runner => self.hopes.add_apart(hope, &mut self.memory)?,
            _ => self.hopes.add(hope, &mut self.memory)?,
        };
        let is_plain = self.clock == Clock::Open && self.menu.is_none();
        let has_one_stone = self.root.mover == Player::Eater && self.quads == 1;
        let dodge = (is_plain && has_one_stone).then(|| self.symmetries.dodge(&self.arena));
        // The dodge only sets the order of learning. The root is toured after it, however it ends.
        let first = match dodge.flatten() {
            Some((at, stones)) => {
                self.hopes.add(Hope { at, demand, stones, ..Hope::default() }, &mut self.memory)?
            }
            None => self.root.hope,
        };
        self.tour.restart(first);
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
                Errand::Announce(_) if self.tour.root() != self.root.hope => {
                    self.tour.restart(self.root.hope);
                }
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
        slots: &mut Vec<usize>,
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
                        for shelf in self.zones.at(to, demand) {
                            shelf.open(stones, usize::MAX, slots);
                            for (id, zone) in slots.iter().map(|&slot| shelf.zone(slot)) {
                                visit(Threat { to, zone: Some(id) }, shelf.rank, &path, zone);
                            }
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
            let (arena, lean) = (&self.arena, self.clock.lean());
            let remoteness = |spot| arena.remoteness(at, spot);
            let cost =
                |spot| remoteness(spot) as i64 + (i64::from(lean * arena.depths(spot)[0]) << 32);
            self.threats.answer(quads, &cost, remoteness, meter)?
        };
        match answer {
            Ok(meal) => return self.hand_on(id, meal, quads),
            Err(_) if passes => self.hopes[id].is_refuted = true,
            Err(Refutation { zone, threats, weakest }) => {
                self.learn(Lesson {
                    at,
                    rank: self.clock.before(weakest),
                    zone: &zone,
                    threats: &threats,
                })?;
            }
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
        if let Some(Menu { alert, window, plan, .. }) = &self.menu {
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
    pub fn learn(&mut self, lesson: Lesson) -> Result<(), Stop> {
        let (Lesson { at, rank, zone, .. }, symmetries) = (lesson, &self.symmetries);
        let number = self.zones.record(lesson, symmetries, &mut self.memory)?;
        self.notebook.iter().for_each(|notebook| notebook.write(number, lesson));
        let (mut images, mut bytes) = (SmallVec::<[(Spot, SmallVec<[u64; 8]>); 8]>::new(), 0);
        for symmetry in symmetries.all().filter(|&s| symmetries.is_stocked(symmetries.apply(s, at)))
        {
            let mut image = (symmetries.apply(symmetry, at), SmallVec::from_elem(0, zone.len()));
            zone.members().for_each(|spot| image.1.add(symmetries.apply(symmetry, spot as Spot)));
            if !images.contains(&image) {
                bytes += self.zones.shelve(Image::new(number, symmetry), (image.0, rank, &image.1));
                self.hopes.refute(image.0, rank, &image.1);
                self.work += 4 * Work::from(zone.size());
                images.push(image);
            }
        }
        self.memory.grow_by(bytes)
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
        let leaves = |to| match self.clock.step(demand, self.arena.is_goal(to)) {
            Step::Leaves(demand) => Some((to, demand)),
            _ => None,
        };
        let mut moves: SmallVec<[_; 8]> = rays.filter_map(leaves).collect();
        // Tours take the moves in this order. The runner makes for the nearest side, and then its
        // nearer corner, but not while he has time to kill.
        let leisure = if self.clock == Clock::Linger { demand - 1 } else { 0 };
        moves.sort_by_key(|&(to, _)| {
            let [near, far] = self.arena.depths(to);
            ((near - leisure).abs(), if near < leisure { -far } else { far })
        });
        // A new hope is often refuted, and the meal with it. So the later moves wait until it stands.
        let (mut next, known) = (Vec::new(), self.hopes.count());
        for (index, &(to, demand)) in moves.iter().enumerate() {
            let hope = &self.hopes[id];
            let earlier = hope.next.get(index).filter(|_| hope.meal == meal);
            next.push(match earlier.filter(|earlier| !self.hopes[earlier.original()].is_refuted) {
                Some(&earlier) => earlier,
                None => self.hope_for(to, demand, &stones)?,
            });
            if self.hopes.count() > known {
                break;
            }
        }
        let hope = &mut self.hopes[id];
        self.memory.grow_by(8 * next.len().saturating_sub(hope.next.len()))?;
        (hope.meal, hope.is_complete, hope.next) = (meal, next.len() == moves.len(), next.into());
        Ok(())
    }

    /// A hope that fits a position which no zone refutes.
    fn hope_for(&mut self, at: Spot, demand: Level, stones: &[Spot]) -> Result<Image, Stop> {
        self.work += 100 + 4 * stones.len().pow(2) as Work;
        let (home, back) = self.symmetries.home_and_back(at);
        let at = self.symmetries.apply(home, at);
        let stones: Stones =
            stones.iter().map(|&stone| self.symmetries.apply(home, stone)).collect();
        let hope = match self.hopes.fitting(at, demand, &stones) {
            Some(hope) => hope,
            None => {
                let stones = self.fewest_stones(at, demand, &stones);
                self.hopes.add(Hope { at, demand, stones, ..Hope::default() }, &mut self.memory)?
            }
        };
        Ok(Image::new(hope, back))
    }

    /// Of `stones`, which meet every zone at `at`, those of the plan and a few more that still do.
    fn fewest_stones(&mut self, at: Spot, demand: Level, stones: &[Spot]) -> Stones {
        let mut kept = Stones::from(stones);
        kept.sort_by_key(|&stone| (Reverse(self.arena.remoteness(at, stone)), stone));
        for stone in kept.clone() {
            if self.plan().contains(&stone) {
                continue;
            }
            let without: Stones = kept.iter().copied().filter(|&other| other != stone).collect();
            let is_met = |shelf: &Shelf| {
                shelf.open(&without, 1, &mut self.slots);
                self.slots.is_empty()
            };
            if self.zones.at(at, demand).all(is_met) {
                kept = without;
            }
        }
        kept
    }
}
