//! Threat sequences: wins in which every move but the last leaves the enemy one reply.
//!
//! The replies are really played, so a reply that makes a threat of its own is noticed, and must be
//! met by a move that is a threat too. The search finds wins only: failing means nothing, except
//! that a win in two moves is never missed. Turns must alternate.

use smallvec::SmallVec;

use super::{schedule::Role, stones::Stones, zone::Zone};
use crate::search::{Bits, Meter, Stop, accelerated};

/// The most threats tried in one search.
const FUEL: u32 = 3000;

/// The first move of a winning sequence, and the zone of the whole.
pub type Sequence<B> = (u32, Zone<B>);

/// A win for `hero`, moving now, in at most `left` moves. He must have no win in one.
#[inline(always)]
pub fn find<B: Bits>(
    stones: &mut Stones<B>,
    hero: Role,
    left: usize,
    meter: &mut Meter,
) -> Result<Option<Sequence<B>>, Stop> {
    if left < 2 || stones.least_gap(hero, 2).is_none() {
        return Ok(None);
    }
    ThreatSearch { stones, hero, fuel: FUEL, meter }.extend(left, B::EMPTY)
}

struct ThreatSearch<'a, 's, 'm, B> {
    stones: &'a mut Stones<'s, B>,
    hero: Role,
    fuel: u32,
    meter: &'a mut Meter<'m>,
}

impl<B: Bits> ThreatSearch<'_, '_, '_, B> {
    /// Threats mostly commute, so one that has failed is `asleep` in the lines that follow it: any
    /// order with it later was tried with it first.
    fn extend(&mut self, left: usize, mut asleep: B) -> Result<Option<Sequence<B>>, Stop> {
        accelerated(
            #[inline(always)]
            || {
                let (hero, enemy) = (self.hero, !self.hero);
                let forced = self.stones.gaps(enemy, 1);
                if forced.count() > 1 {
                    return Ok(None);
                }
                let allowed = if forced.is_empty() { !B::EMPTY } else { forced };
                let (gaps, single, double) = self.threats();
                if double.meets(allowed) {
                    return Ok(Some(self.fork((double & allowed).lowest(), &gaps)));
                } else if left < 3 {
                    return Ok(None);
                }
                for cell in (single & allowed & (!asleep | forced)).ones() {
                    let Some(fuel) = self.fuel.checked_sub(1) else { break };
                    self.fuel = fuel;
                    self.meter.tick()?;
                    let Some(&gap) = gaps.iter().find(|gap| gap.has(cell)) else { continue };
                    let reply = (gap ^ B::bit(cell)).lowest();
                    self.stones.play(hero, cell);
                    self.stones.play(enemy, reply);
                    let rest = self.extend(left - 1, asleep)?;
                    self.stones.undo(enemy, reply);
                    let win = rest.map(|(_, mut zone)| {
                        zone |= Zone::of_finish(self.stones, gap, enemy, 1);
                        (cell, zone)
                    });
                    self.stones.undo(hero, cell);
                    if win.is_some() {
                        return Ok(win);
                    }
                    asleep |= B::bit(cell);
                }
                Ok(None)
            },
        )
    }

    /// The hero's distinct gaps of two cells, the cells in at least one, and those in at least two.
    #[inline(always)]
    fn threats(&self) -> (SmallVec<[B; 16]>, B, B) {
        let (mut gaps, mut single, mut double) = (SmallVec::new(), B::EMPTY, B::EMPTY);
        let own = self.stones.own[self.hero];
        self.stones.graph.each(
            self.stones.family(self.hero, 2),
            #[inline(always)]
            |set| {
                let gap = set & !own;
                if !gap.within(single) || !gaps.contains(&gap) {
                    double |= single & gap;
                    single |= gap;
                    gaps.push(gap);
                }
            },
        );
        (gaps, single, double)
    }

    /// The win by making two threats at `cell`.
    fn fork(&mut self, cell: u32, gaps: &[B]) -> Sequence<B> {
        let tines = gaps.iter().filter(|gap| gap.has(cell)).take(2);
        let cells = tines.fold(B::EMPTY, |cells, &gap| cells | gap);
        self.stones.play(self.hero, cell);
        let zone = Zone::of_finish(self.stones, cells, !self.hero, 1);
        self.stones.undo(self.hero, cell);
        (cell, zone)
    }
}
