//! The basic questions, each sent to the fastest engine that can answer it.

use rules::{
    Grid,
    placement::{CRAM, DOMINEERING, Move, Position, Side},
};

use super::{
    Solver,
    clock::Clock,
    cram,
    general::{IMPATIENT, Job, Purpose, Solve},
    mirror,
    sieve::{self, Sieve},
};
use crate::{Budget, PartisanValue, Stop};

impl Solver {
    /// Whether `side`, to move, wins `position`, whoever its `mover` is.
    pub(crate) fn wins(
        &mut self,
        position: &Position,
        side: Side,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        if is_normal_domineering(position) {
            match self.domineering.wins(&position.boards, side, budget) {
                Err(Stop::Beyond(_)) => {}
                answer => return answer,
            }
        }
        self.wins_within(position, side, Clock::UNLIMITED, budget)
    }

    /// A move with which `side` wins `position`.
    pub(crate) fn winning_move(
        &mut self,
        position: &Position,
        side: Side,
        budget: &Budget,
    ) -> Result<Option<Move>, Stop> {
        if is_normal_domineering(position) {
            match self.domineering.winning_move(&position.boards, side, budget) {
                Err(Stop::Beyond(_)) => {}
                answer => return answer,
            }
        }
        self.winning_move_within(position, side, Clock::UNLIMITED, budget)
    }

    /// The Grundy value of an impartial position, normal or misère.
    pub(crate) fn nimber(&mut self, position: &Position, budget: &Budget) -> Result<u64, Stop> {
        if position.proviso.binds() {
            return self.restricted_nimber(position, budget);
        }
        if let Some(nimber) = self.ask_cram(position, budget, cram::Solver::nimber)? {
            return Ok(nimber);
        }
        let regions = mirror::essential_regions(position, budget)?;
        self.search_or_sieve(
            position,
            &regions,
            budget,
            |engine, job| engine.nimber(job),
            |sieve| sieve.nimber(position, budget),
        )
    }

    /// Whether an impartial position in normal play has this nimber: far easier to deny than the
    /// nimber is to find.
    pub(crate) fn nimber_is(
        &mut self,
        position: &Position,
        nimber: u64,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        if position.proviso.binds() {
            return Ok(self.restricted_nimber(position, budget)? == nimber);
        }
        let regions = mirror::essential_regions(position, budget)?;
        self.search_or_sieve(
            position,
            &regions,
            budget,
            |engine, job| engine.nimber_is(job, nimber),
            |sieve| Ok(sieve.nimber(position, budget)?.map(|found| found == nimber)),
        )
    }

    /// The value of a partisan position in normal play, and whether each side wins it moving first.
    pub(super) fn value(
        &mut self,
        position: &Position,
        budget: &Budget,
    ) -> Result<(PartisanValue, [bool; 2]), Stop> {
        let regions = mirror::essential_regions(position, budget)?;
        self.search(position, &regions, Clock::UNLIMITED, budget, |engine, job| engine.value(job))
    }

    pub(super) fn wins_within(
        &mut self,
        position: &Position,
        side: Side,
        clock: Clock,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        if position.proviso.binds() {
            return Ok(match (position.moves(side).next(), clock.after_move()) {
                (None, _) => position.misere,
                (_, None) => !position.misere,
                _ => self.restricted_move(position, side, clock, budget)?.is_some(),
            });
        }
        if clock != Clock::UNLIMITED {
            let regions = mirror::all_regions(position);
            return self.search(position, &regions, clock, budget, |engine, job| {
                engine.wins(job, side, clock)
            });
        }
        if let Some(wins) = self.ask_cram(position, budget, cram::Solver::wins)? {
            return Ok(wins);
        }
        if let Some(wins) = self.sieve.as_ref().and_then(|sieve| sieve.wins(position, side)) {
            return Ok(wins);
        }
        if mirror::opening(position, budget)?.is_some() {
            return Ok(true);
        }
        let regions = mirror::essential_regions(position, budget)?;
        self.search_or_sieve(
            position,
            &regions,
            budget,
            |engine, job| engine.wins(job, side, clock),
            |sieve| Ok(sieve.wins(position, side)),
        )
    }

    pub(super) fn winning_move_within(
        &mut self,
        position: &Position,
        side: Side,
        clock: Clock,
        budget: &Budget,
    ) -> Result<Option<Move>, Stop> {
        if position.proviso.binds() {
            return self.restricted_move(position, side, clock, budget);
        }
        if clock == Clock::UNLIMITED
            && let Some(step) = self.ask_cram(position, budget, cram::Solver::winning_move)?
        {
            return Ok(step);
        }
        if clock == Clock::UNLIMITED
            && let Some(step) = mirror::opening(position, budget)?
        {
            return Ok(Some(step));
        }
        let (Some(later), true) =
            (clock.after_move(), self.wins_within(position, side, clock, budget)?)
        else {
            return Ok(None);
        };
        // The search has most likely left the winning move in its table.
        if self.sieve.is_none() {
            for step in position.moves(side) {
                let next = position.after(&step);
                let known =
                    |engine: &dyn Solve, job: Job| engine.known(job, side.opponent(), later);
                match self.search(&next, &mirror::all_regions(&next), later, budget, known) {
                    Ok(Some(false)) => return Ok(Some(step)),
                    Ok(_) | Err(Stop::Beyond(_)) => {}
                    Err(stop) => return Err(stop),
                }
            }
        }
        self.first_winning_move(position, side, clock, budget)
    }

    /// Tries the moves one by one.
    pub(super) fn first_winning_move(
        &mut self,
        position: &Position,
        side: Side,
        clock: Clock,
        budget: &Budget,
    ) -> Result<Option<Move>, Stop> {
        let Some(later) = clock.after_move() else { return Ok(None) };
        for step in position.moves(side) {
            budget.check()?;
            if !self.wins_within(&position.after(&step), side.opponent(), later, budget)? {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    /// The tuned engine's answer, if the game is Cram and the boards are within its reach.
    fn ask_cram<T>(
        &mut self,
        position: &Position,
        budget: &Budget,
        ask: impl FnOnce(&mut cram::Solver, &[Grid], bool, &Budget) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        if *position.ruleset != CRAM {
            return Ok(None);
        }
        match ask(&mut self.cram, &position.boards, position.misere, budget) {
            Err(Stop::Beyond(_)) => Ok(None),
            answer => answer.map(Some),
        }
    }

    fn search<T>(
        &mut self,
        position: &Position,
        regions: &[Grid],
        clock: Clock,
        budget: &Budget,
        ask: impl FnOnce(&dyn Solve, Job) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let purpose = Purpose {
            ruleset: position.ruleset,
            misere: position.misere,
            timed: clock != Clock::UNLIMITED,
        };
        ask(
            self.general.fit(purpose, regions, budget)?,
            Job { regions, budget, patience: u64::MAX },
        )
    }

    /// Where the sieve applies its cost is known, so the search is given about as long, and then the
    /// sieve takes over. Thin and scattered boards go to the one, and compact boards to the other.
    fn search_or_sieve<T>(
        &mut self,
        position: &Position,
        regions: &[Grid],
        budget: &Budget,
        search: impl Fn(&dyn Solve, Job) -> Result<T, Stop>,
        read: impl Fn(&Sieve) -> Result<Option<T>, Stop>,
    ) -> Result<T, Stop> {
        let mut attempt = |patience| {
            self.search(position, regions, Clock::UNLIMITED, budget, |engine, job| {
                search(engine, Job { patience, ..job })
            })
        };
        let Some(words) = sieve::words(position, budget) else { return attempt(u64::MAX) };
        match attempt((words as u64 / 2).max(1 << 10)) {
            Err(IMPATIENT | Stop::Memory) => {}
            done => return done,
        }
        if self.sieve.as_ref().is_none_or(|sieve| sieve.wins(position, Side::Vertical).is_none()) {
            *self = Self::default();
            self.sieve = spare_memory(Sieve::new(position, words, budget))?;
        }
        match self.sieve.as_ref().map(read).map(spare_memory).transpose()?.flatten().flatten() {
            Some(answer) => Ok(answer),
            None => {
                self.sieve = None;
                self.search(position, regions, Clock::UNLIMITED, budget, search)
            }
        }
    }
}

/// Turns a lack of memory into a lack of an answer.
fn spare_memory<T>(result: Result<T, Stop>) -> Result<Option<T>, Stop> {
    match result {
        Err(Stop::Memory) => Ok(None),
        result => result.map(Some),
    }
}

pub(super) fn is_normal_domineering(position: &Position) -> bool {
    *position.ruleset == DOMINEERING && !position.misere
}
