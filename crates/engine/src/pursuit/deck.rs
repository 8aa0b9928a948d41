//! A finished search's answer, as a move and as the cards of a proof.

use std::{fmt::Write, num::NonZeroU32};

use proof::Writer;
use rules::{
    Player,
    pursuit::{Board, Point},
};
use rustc_hash::FxHashMap;

use super::{
    arena::{START, Spot},
    bitmap::Bitmap,
    clock::Level,
    hopes::HopeId,
    search::{Root, Search},
    zones::{Threat, ZoneId},
};
use crate::{Budget, Stop};

/// A question that a search has answered.
#[derive(Clone, Copy)]
pub struct Deck<'a> {
    pub search: &'a Search,
    pub root: Root,
}

/// How the runner starts his win.
pub struct Opening {
    /// His move, if it is his turn, and the zone that he relies on.
    pub threat: Threat,
    /// The highest demand that he meets.
    pub rank: Level,
    /// The cells that he needs free.
    pub needs: Vec<Point>,
}

impl Deck<'_> {
    /// The runner's best known opening, if he has won.
    pub fn opening(self) -> Option<Opening> {
        let Search { arena, clock, zones, hopes, .. } = self.search;
        let (demand, mut slots) = (hopes[self.root.hope].demand, Vec::new());
        let mut best: Option<Opening> = None;
        let mut consider = |threat, rank, path: &[Spot], zone: &[u64]| {
            if best.as_ref().is_none_or(|best| rank > best.rank) {
                let spots = zone.members().map(|spot| spot as Spot).chain(path.iter().copied());
                best = Some(Opening {
                    threat,
                    rank,
                    needs: spots.map(|spot| arena.point(spot)).collect(),
                });
            }
        };
        if self.root.mover == Player::Runner {
            self.search.each_threat(
                (START, demand, &[]),
                &mut slots,
                |threat, rank, path, zone| {
                    consider(threat, clock.before(rank), path, zone);
                },
            );
        } else {
            zones.at(START).open(demand, &[], &mut slots);
            for (id, rank, zone) in slots.members().map(|slot| zones.at(START).zone(slot)) {
                consider(Threat { to: START, zone: Some(id) }, rank, &[], zone);
            }
        }
        best
    }

    pub fn winner(self) -> Player {
        if self.search.hopes[self.root.hope].is_refuted { Player::Runner } else { Player::Eater }
    }

    /// The cells that the mover must take to keep his win: where he goes, or part of a meal.
    pub fn first_move(self) -> Option<Vec<Point>> {
        let point = |&spot: &Spot| self.search.arena.point(spot);
        match self.root.mover {
            mover if mover != self.winner() => None,
            Player::Runner => Some(vec![point(&self.opening()?.threat.to)]),
            _ => Some(self.search.hopes[self.root.hope].meal.iter().map(point).collect()),
        }
    }

    /// Writes the winner's cards. They must be the only ones of his in the proof.
    pub fn write(self, board: &Board, writer: &mut Writer, budget: &Budget) -> Result<(), Stop> {
        let arena = &self.search.arena;
        let names: Vec<_> =
            (0..arena.spots() as Spot).map(|spot| board.name(arena.point(spot))).collect();
        // A card is numbered in a few bytes, and the writer's buffer may double.
        let cards = self.search.hopes.count().max(self.search.zones.lessons());
        let (_numbers, mut text) =
            (budget.memory().reserve(48 * cards)?, budget.memory().reserve(0)?);
        let mut emit = |line: &str| {
            writer.line(line);
            text.grow_to(2 * writer.size())?;
            budget.check()
        };
        match (self.winner(), self.opening().and_then(|opening| opening.threat.zone)) {
            (Player::Runner, None) => Ok(()),
            (Player::Runner, Some(zone)) => self.write_zones(zone, &names, &mut emit),
            _ => self.write_hopes(&names, &mut emit),
        }
    }

    /// Writes `last` and the zones that it rests on, each after those that it names.
    fn write_zones(
        self,
        last: ZoneId,
        names: &[String],
        emit: &mut impl FnMut(&str) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let Search { arena, zones, .. } = self.search;
        let maps = &arena.symmetries;
        let product = |outer: &[Spot], inner: &[Spot]| {
            let both = || inner.iter().map(|&spot| outer[usize::from(spot)]);
            maps.iter().position(|map| both().eq(map.iter().copied())).expect("they form a group")
        };
        let products: Vec<Vec<usize>> = maps
            .iter()
            .map(|outer| maps.iter().map(|inner| product(outer, inner)).collect())
            .collect();
        let seen_through = |symmetry: usize, zone: ZoneId| {
            ZoneId::new(zone.lesson(), products[symmetry][zone.symmetry()])
        };
        let (mut numbers, mut written) = (vec![[None::<NonZeroU32>; 8]; zones.lessons()], 0);
        let mut wanted = vec![last];
        while let Some(&zone) = wanted.last() {
            let (at, threats) = zones.lesson(zone.lesson());
            let name = |spot: Spot| &names[usize::from(maps[zone.symmetry()][usize::from(spot)])];
            let sequel = |threat: &Threat| Some(seen_through(zone.symmetry(), threat.zone?));
            let number = |zone: ZoneId| numbers[zone.lesson()][zone.symmetry()];
            if let Some(earlier) = threats.iter().filter_map(sequel).find(|&z| number(z).is_none())
            {
                wanted.push(earlier);
                continue;
            }
            let mut line = format!("run {}", name(at));
            for threat in threats {
                let _ = match sequel(threat).and_then(number) {
                    Some(count) => write!(line, " {}", count.get() - 1),
                    None => write!(line, " {}", name(threat.to)),
                };
            }
            emit(&line)?;
            written += 1;
            numbers[zone.lesson()][zone.symmetry()] = NonZeroU32::new(written);
            wanted.pop();
        }
        Ok(())
    }

    /// Writes the hopes that the root leads to, breadth first.
    fn write_hopes(
        self,
        names: &[String],
        emit: &mut impl FnMut(&str) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let Search { clock, hopes, .. } = self.search;
        let next = |id: HopeId| hopes[id].next.as_deref().expect("a winning hope has its answers");
        let mut queue = match self.root.mover {
            Player::Runner => next(self.root.hope).to_vec(),
            _ => vec![self.root.hope],
        };
        let mut numbers: FxHashMap<HopeId, usize> = queue.iter().copied().zip(0..).collect();
        let spell = |spots: &[Spot]| -> String {
            spots.iter().flat_map(|&spot| [" ", &names[usize::from(spot)]]).collect()
        };
        let mut written = 0;
        while let Some(&id) = queue.get(written) {
            let hope = &hopes[id];
            let (promise, place) = (clock.promise(hope.demand), spell(&[hope.at]));
            let mut line =
                format!("{promise}{place}{} /{} /", spell(&hope.stones), spell(&hope.meal));
            for &id in next(id) {
                let number = numbers.entry(id).or_insert_with(|| {
                    queue.push(id);
                    queue.len() - 1
                });
                let _ = write!(line, " {number}");
            }
            emit(&line)?;
            written += 1;
        }
        Ok(())
    }
}
