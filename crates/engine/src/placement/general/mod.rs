//! The general engine, which solves any placement game from its ruleset.
//! `docs/methods/placement.md` gives the method.
//!
//! A position is searched as its largest region plus one exact summary of all the others.
//! [`geometry`] says how regions are stored, [`algebra`] what a summary is, [`search`] who wins, and
//! [`summarise`] how a region gets its summary. Small compact boards may go to the [`sieve`] instead.

mod algebra;
mod bitboards;
mod engine;
mod engines;
mod geometry;
mod lists;
mod partisan;
mod rectangles;
mod search;
mod sieve;
mod summarise;
#[cfg(test)]
mod tests;
mod thresholds;
mod trees;

use std::borrow::Cow;

use rules::placement::{Move, Position, Region, Side, regions};
use values::Game;

use self::{
    engine::{Job, Purpose, Solve},
    engines::Engines,
    search::IMPATIENT,
    sieve::Sieve,
};
use super::{clock::Clock, mirror};
use crate::{Budget, Stop};

/// Enough nodes for a question that is all but answered.
const A_GLANCE: u64 = 1 << 10;

/// Answers questions on positions with no proviso, and keeps its tables between them.
#[derive(Default)]
pub struct Solver {
    engines: Engines,
    sieve: Option<Sieve>,
}

impl Solver {
    /// Whether `side`, to move, wins.
    pub fn wins(
        &mut self,
        position: &Position,
        side: Side,
        clock: Clock,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        if let Some(wins) = self.sieved(position, side, clock) {
            return Ok(wins);
        }
        let position = &*essence(position, clock, budget)?;
        let ask = |engine: &dyn Solve, job: Job| engine.wins(job, side, clock);
        if clock != Clock::UNLIMITED {
            self.search(position, clock, u64::MAX, budget, ask)
        } else if mirror::opening(position, budget)?.is_some() {
            Ok(true)
        } else {
            self.search_or_sieve(position, budget, ask, |sieve| Ok(sieve.wins(position, side)))
        }
    }

    /// A move with which `side` wins.
    pub fn winning_move(
        &mut self,
        position: &Position,
        side: Side,
        clock: Clock,
        budget: &Budget,
    ) -> Result<Option<Move>, Stop> {
        let position = &*essence(position, clock, budget)?;
        if clock == Clock::UNLIMITED
            && let Some(step) = mirror::opening(position, budget)?
        {
            return Ok(Some(step));
        }
        let Some(later) = clock.after_move() else { return Ok(None) };
        if !self.wins(position, side, clock, budget)? {
            return Ok(None);
        }
        // By regions, so as not to try every piece on the filled parts of a large board.
        let regions: Vec<_> = position.boards.iter().map(regions).collect();
        let moves = || {
            let on_boards = regions.iter().enumerate();
            on_boards.flat_map(|(board, regions)| {
                regions.iter().flat_map(move |region| moves_in(position, board, region, side))
            })
        };
        // The search has most likely left the winning move in its table.
        if self.sieved(position, side, clock).is_none() {
            for step in moves() {
                let known =
                    |engine: &dyn Solve, job: Job| engine.known(job, side.opponent(), later);
                match self.search(&position.after(&step), later, A_GLANCE, budget, known) {
                    Ok(Some(false)) => return Ok(Some(step)),
                    Ok(_) | Err(IMPATIENT) => {}
                    Err(stop) => return Err(stop),
                }
            }
        }
        for step in moves() {
            if !self.wins(&position.after(&step), side.opponent(), later, budget)? {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    /// The Grundy value of an impartial position, normal or misère.
    pub fn nimber(&mut self, position: &Position, budget: &Budget) -> Result<u64, Stop> {
        let position = &*mirror::essence(position, budget)?;
        let ask = |engine: &dyn Solve, job: Job| engine.nimber(job);
        self.search_or_sieve(position, budget, ask, |sieve| sieve.nimber(position, budget))
    }

    /// Whether an impartial position in normal play has this nimber.
    pub fn nimber_is(
        &mut self,
        position: &Position,
        nimber: u64,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let position = &*mirror::essence(position, budget)?;
        let read = |sieve: &Sieve| Ok(sieve.nimber(position, budget)?.map(|found| found == nimber));
        self.search_or_sieve(position, budget, |engine, job| engine.nimber_is(job, nimber), read)
    }

    /// The value of a partisan position in normal play.
    pub fn value(&mut self, position: &Position, budget: &Budget) -> Result<Game, Stop> {
        let position = &*mirror::essence(position, budget)?;
        self.search(position, Clock::UNLIMITED, u64::MAX, budget, |engine, job| engine.value(job))
    }

    fn sieved(&self, position: &Position, side: Side, clock: Clock) -> Option<bool> {
        self.sieve.as_ref().filter(|_| clock == Clock::UNLIMITED)?.wins(position, side)
    }

    fn search<T>(
        &mut self,
        position: &Position,
        clock: Clock,
        patience: u64,
        budget: &Budget,
        ask: impl FnOnce(&dyn Solve, Job) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let Position { ruleset, misere, .. } = *position;
        let _held = mirror::room_to_split(position, budget)?;
        let regions = &mirror::all_regions(position);
        let purpose = Purpose { ruleset, misere, timed: clock != Clock::UNLIMITED };
        ask(self.engines.fit(purpose, regions, budget)?, Job { regions, budget, patience })
    }

    /// Where the sieve applies its cost is known, so the search is given about as long, and then the
    /// sieve takes over. Thin and scattered boards go to the one, and compact boards to the other.
    fn search_or_sieve<T>(
        &mut self,
        position: &Position,
        budget: &Budget,
        ask: impl Fn(&dyn Solve, Job) -> Result<T, Stop>,
        read: impl Fn(&Sieve) -> Result<Option<T>, Stop>,
    ) -> Result<T, Stop> {
        if let Some(words) = sieve::words(position, budget) {
            let patience = (words as u64 / 2).max(A_GLANCE);
            match self.search(position, Clock::UNLIMITED, patience, budget, &ask) {
                Err(IMPATIENT | Stop::Memory) => {}
                done => return done,
            }
            match self.sieve_of(position, words, budget).and_then(read) {
                Ok(Some(answer)) => return Ok(answer),
                Ok(None) | Err(Stop::Memory) => self.sieve = None,
                Err(stop) => return Err(stop),
            }
        }
        self.search(position, Clock::UNLIMITED, u64::MAX, budget, ask)
    }

    /// A sieve that covers `position`.
    fn sieve_of(
        &mut self,
        position: &Position,
        words: usize,
        budget: &Budget,
    ) -> Result<&Sieve, Stop> {
        let sieve = match self
            .sieve
            .take()
            .filter(|sieve| sieve.wins(position, Side::Vertical).is_some())
        {
            Some(sieve) => sieve,
            None => {
                // The tables go too if they might be in the way.
                if budget.memory().spare() / 3 < words * size_of::<u64>() {
                    self.engines = Engines::default();
                }
                Sieve::new(position, words, budget)?
            }
        };
        Ok(self.sieve.insert(sieve))
    }
}

fn moves_in(
    position: &Position,
    board: usize,
    region: &Region,
    side: Side,
) -> impl Iterator<Item = Move> {
    let moves = position.ruleset.moves(&region.grid, side);
    moves.map(move |cells| Move {
        board,
        cells: cells.into_iter().map(|cell| region.on_board(cell)).collect(),
    })
}

/// Mirror play wins, but takes its time: against a clock nothing can be left out.
fn essence<'a>(
    position: &'a Position,
    clock: Clock,
    budget: &Budget,
) -> Result<Cow<'a, Position>, Stop> {
    if clock == Clock::UNLIMITED {
        mirror::essence(position, budget)
    } else {
        Ok(Cow::Borrowed(position))
    }
}
