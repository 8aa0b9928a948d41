//! Turning a solved position into cards.
//!
//! The prover walks the winner's strategy and asks the search for each of his moves, which is
//! mostly a look-up. At each enemy turn it first lays the cards that it has made lately over the
//! position, and makes new ones only for the replies that none of them meets. So the search may
//! prune in any sound way: the proof depends only on its answers.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    clock::{
        Clock,
        Role::{self, Attacker, Defender},
        Turn,
    },
    ledger::Place,
    library::{self, BLOCKED, Card, Ending, Library, MUST_BLOCK, Picture},
    moves, pairing, potential,
    search::Search,
    verdict::DISAGREES,
};
use crate::{Stop, bits::Bits, machine::accelerated};

/// So many of the latest cards are tried at each enemy turn.
const SHELF: usize = 4096;

/// A card, or the potential, and every reply that it meets.
type Answer<B> = (Option<usize>, B);

/// A card, and the stones that it was made for.
type Made<B> = (usize, [B; 2]);

pub struct Prover<'a, 'm, B> {
    search: Search<'a, 'm, B>,
    pub library: Library<'a, B>,
    /// For each hero, the card made for each position up to symmetry.
    made: [FxHashMap<Place<B>, Made<B>>; 2],
    /// For each hero, his cards in the order made.
    shelves: [Vec<(Picture<B>, usize)>; 2],
}

impl<'a, 'm, B: Bits> Prover<'a, 'm, B> {
    pub fn new(search: Search<'a, 'm, B>) -> Result<Self, Stop> {
        let library = Library::new(search.stones.arena, search.meter.budget())?;
        Ok(Self { search, library, made: Default::default(), shelves: Default::default() })
    }

    /// A card by which `hero` succeeds from the position with these stones. He must be able to.
    pub fn start(&mut self, own: [B; 2], hero: Role, clock: Clock) -> Result<usize, Stop> {
        self.search.stones.reset(own);
        self.card(hero, clock)
    }

    /// A card for the current position.
    fn card(&mut self, hero: Role, clock: Clock) -> Result<usize, Stop> {
        self.search.meter.check()?;
        let (arena, own) = (self.search.stones.arena, self.search.stones.own);
        let place = Place(arena.symmetries.canonical(own).0, clock);
        let number = match self.made[hero].get(&place) {
            Some(&(number, source)) if source == own => return Ok(number),
            Some(&(number, source)) => {
                let map = arena.symmetries.between(source, own).next().ok_or(DISAGREES)?;
                self.library.add_image(number, map)?
            }
            None => {
                let card = self.hero_turn(hero, clock)?;
                let number = self.library.add(card)?;
                self.made[hero].insert(place, (number, own));
                number
            }
        };
        self.shelves[hero].push((self.library.cards[number].picture, number));
        Ok(number)
    }

    /// Makes a card: the hero's stones of this turn, if it is his, and then the enemy's ply.
    fn hero_turn(&mut self, hero: Role, clock: Clock) -> Result<Card<'a, B>, Stop> {
        let schedule = &self.search.stones.arena.schedule;
        let turn = schedule.turn(clock);
        let mut card = if turn.mover != hero || turn.run == 0 {
            self.enemy_ply(hero, clock, &turn)?
        } else if let Some(cells) = self.search.stones.finish(hero, turn.run) {
            self.finish(hero, cells)?
        } else {
            let outcome = self.search.settle(clock)?;
            if outcome.winner != hero {
                return Err(DISAGREES);
            }
            let (stones, left) = (&mut self.search.stones, turn.left[Attacker]);
            let step = outcome.step.map(u32::from).or_else(|| {
                stones.least_gap(Attacker, left).and_then(|_| potential::heaviest(stones, left))
            });
            step.inspect(|&cell| stones.play(hero, cell));
            let mut card = self.hero_turn(hero, clock.next())?;
            if let Some(cell) = step {
                self.search.stones.undo(hero, cell);
                card.pivots.push(cell);
            }
            card.picture.plies += 1;
            card
        };
        let pivots = B::from_ones(card.pivots.iter().copied());
        card.picture.own &= !pivots;
        card.picture.zone = (card.picture.zone | pivots) & !card.picture.own;
        let blockers = card.picture.own | pivots;
        let sets = &self.search.stones.arena.sets;
        card.needs
            .iter_mut()
            .zip(sets)
            .filter(|(_, set)| set.meets(blockers))
            .for_each(|(need, _)| *need = 0);
        // Where turns alternate, a win's clock is its own height: it serves at any later deadline.
        if hero == Defender || schedule.is_listed() {
            card.picture.plies = clock.plies;
        }
        Ok(card)
    }

    /// The card that completes a set by taking `cells`.
    fn finish(&self, hero: Role, cells: B) -> Result<Card<'a, B>, Stop> {
        let stones = &self.search.stones;
        let mut sets = stones.arena.families[hero].iter().map(|&number| stones.arena.sets[number]);
        let own = sets.find(|set| set.within(stones.own[hero] | cells)).ok_or(DISAGREES)?;
        Ok(Card {
            hero,
            picture: Picture { own, plies: 1, ..Picture::default() },
            needs: vec![1; library::gaps(stones, !hero).len()],
            pivots: cells.ones().collect(),
            ending: Ending::Done,
        })
    }

    /// Makes a card for a position in which the enemy is to move.
    fn enemy_ply(&mut self, hero: Role, clock: Clock, turn: &Turn) -> Result<Card<'a, B>, Stop> {
        let gaps = library::gaps(&self.search.stones, !hero);
        let (stones, left) = (&self.search.stones, turn.left[Attacker]);
        let mut answers = Vec::new();
        if hero == Defender {
            let pairs = match stones.least_gap(Attacker, left) {
                None => Some(pairing::Pairs::new()),
                Some(_) => pairing::find(stones, turn, self.search.meter)?,
            };
            if let Some(pairs) = pairs {
                return Ok(self.paired(pairs, left, gaps.len()));
            }
            if turn.attacker_is_slow && left > 2 {
                answers.push((None, potential::harmless(stones, left)));
            }
        }
        self.recall(hero, clock.next(), &gaps, &mut answers);
        let stones = &self.search.stones;
        let mut open = answers.iter().fold(stones.free(), |open, answer| open & !answer.1);
        // A threat is carried out against all but a few replies: the answer to a pass.
        let pass = stones.finish(hero, turn.answer).is_some_and(|cells| !open.within(cells));
        let ranked = moves::ranked(stones, turn, open);
        let replies = ranked.iter().map(|child| child.cell).chain(open.ones()).map(Some);
        for reply in (pass.then_some(None).into_iter()).chain(replies) {
            if reply.is_some_and(|cell| !open.has(cell)) {
                continue;
            }
            reply.inspect(|&cell| self.search.stones.play(!hero, cell));
            let number = self.card(hero, clock.next())?;
            reply.inspect(|&cell| self.search.stones.undo(!hero, cell));
            let met = self.library.answers(number, &self.search.stones, &gaps);
            answers.push((Some(number), met));
            open &= !met;
        }
        if open.is_empty() { self.combine(hero, left, answers, &gaps) } else { Err(DISAGREES) }
    }

    /// Adds the recent cards that meet some reply.
    fn recall(&self, hero: Role, clock: Clock, gaps: &[u8], answers: &mut Vec<Answer<B>>) {
        accelerated(
            #[inline(always)]
            || {
                let stones = &self.search.stones;
                let is_height = hero == Attacker && !stones.arena.schedule.is_listed();
                let in_time = |plies: u16| {
                    plies == clock.plies || is_height && plies < clock.plies && plies % 2 == 1
                };
                let mut open = answers.iter().fold(stones.free(), |open, answer| open & !answer.1);
                for &(picture, number) in self.shelves[hero].iter().rev().take(SHELF) {
                    if picture.suits(stones.own, hero)
                        && in_time(picture.plies)
                        && !open.within(picture.zone)
                    {
                        let met = self.library.answers(number, stones, gaps);
                        if met.meets(open) {
                            answers.push((Some(number), met));
                            open &= !met;
                        }
                    }
                }
            },
        );
    }

    /// The card of a pairing. A set without a pair must be blocked, or out of time.
    fn paired(&self, pairs: pairing::Pairs, left: usize, sets: usize) -> Card<'a, B> {
        let masks: SmallVec<[B; 16]> = pairs.iter().map(|&pair| B::from_ones(pair)).collect();
        let need = |set: &B| {
            if masks.iter().any(|pair| pair.within(*set)) { 0 } else { out_of_time(left) }
        };
        Card {
            hero: Defender,
            picture: Picture {
                zone: B::from_ones(pairs.iter().flatten().copied()),
                ..Picture::default()
            },
            needs: self.search.stones.arena.sets[..sets].iter().map(need).collect(),
            pivots: SmallVec::new(),
            ending: Ending::Pairs(pairs),
        }
    }

    /// The card that meets every reply by a few of `offers`, asking as little as it can.
    fn combine(
        &self,
        hero: Role,
        left: usize,
        offers: Vec<Answer<B>>,
        gaps: &[u8],
    ) -> Result<Card<'a, B>, Stop> {
        let (stones, arena) = (&self.search.stones, self.search.stones.arena);
        let mut answers = Vec::new();
        let mut open = stones.free();
        while !open.is_empty() {
            let &(answer, met) =
                offers.iter().max_by_key(|offer| (offer.1 & open).count()).ok_or(DISAGREES)?;
            answers.push((answer, met & open));
            open &= !met;
        }
        answers.reverse();

        let mut picture = Picture::default();
        let mut last_zone = B::EMPTY;
        for &(answer, _) in &answers {
            let child = answer.map_or_else(
                || self.potential_picture(left, gaps),
                |at| self.library.cards[at].picture,
            );
            picture.own |= child.own;
            picture.zone |= child.zone;
            picture.ceded |= if answer.is_none() { child.ceded } else { B::EMPTY };
            picture.plies = picture.plies.max(child.plies + 1);
            last_zone = child.zone;
        }
        // Elsewhere the enemy may move where there are stones now. The last answer meets those moves,
        // but for cells in its zone, and those that would strain a set: the picture rules them out.
        picture.own |= stones.own[hero] & last_zone;
        loop {
            let needs = self.needs(&picture, &answers, left, gaps.len());
            let strained =
                arena.sets.iter().zip(needs.iter().zip(gaps)).filter(|(_, (need, gap))| need > gap);
            let cells = strained.fold(B::EMPTY, |cells, (&set, _)| cells | set);
            if cells.is_empty() {
                return Ok(Card {
                    hero,
                    picture,
                    needs,
                    pivots: SmallVec::new(),
                    ending: Ending::Replies(answers),
                });
            } else if (cells & stones.own[!hero]).within(picture.ceded) {
                return Err(DISAGREES);
            }
            picture.ceded |= cells & stones.own[!hero];
        }
    }

    /// What the `answers` need of each set, in a card with this picture.
    fn needs(
        &self,
        picture: &Picture<B>,
        answers: &[Answer<B>],
        left: usize,
        sets: usize,
    ) -> Vec<u8> {
        let arena = self.search.stones.arena;
        let mut needs = vec![0; sets];
        let mut rest = !(picture.own | picture.ceded);
        for (at, &(answer, replies)) in answers.iter().enumerate() {
            match answer {
                Some(number) => {
                    let replies = if at + 1 == answers.len() { rest } else { replies };
                    self.library.inherit(&mut needs, number, replies, picture.ceded);
                }
                None => {
                    for (need, &set) in needs.iter_mut().zip(&arena.sets) {
                        *need = ((set & !picture.ceded).count() as u8)
                            .min(out_of_time(left))
                            .max(*need);
                    }
                }
            }
            rest &= !replies;
        }
        needs
    }

    /// The stones that the potential depends on: those in the sets that the attacker has time for.
    fn potential_picture(&self, left: usize, gaps: &[u8]) -> Picture<B> {
        let stones = &self.search.stones;
        let mut picture = Picture::default();
        for (&set, &gap) in stones.arena.sets.iter().zip(gaps) {
            if (set & !stones.own[Attacker]).count() as usize <= left {
                picture.own |= set & stones.own[Defender];
                picture.ceded |= if gap == BLOCKED { B::EMPTY } else { set & stones.own[Attacker] };
            }
        }
        picture
    }
}

/// The least gap that an attacker with `left` stones cannot fill.
fn out_of_time(left: usize) -> u8 {
    (left + 1).min(MUST_BLOCK.into()) as u8
}
