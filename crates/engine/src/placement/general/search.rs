//! Who wins one region plus a summary of everything else.
//!
//! After each move only the largest region stays on the board. The others are at most half of what
//! was there, so their exact summaries are cheap, and are shared by the whole search.

use rules::placement::Side;

use super::{
    algebra::{Ledger, NOTHING, Summary},
    engine::{Engine, Theory},
    geometry::{Geometry, Part, TINY},
    thresholds::Thresholds,
};
use crate::{
    Meter, Stop, machine::accelerated, memory::Reservation, placement::clock::Clock, table::Key,
};

/// Raised when a search has used the nodes that it was given.
pub const IMPATIENT: Stop = Stop::Beyond("the search has used its nodes");

/// Beside a region in a key: its summary is meant. No question's clock is so high.
const SUMMARY: u64 = u64::MAX;
/// Beside a region in a key, with a side added: that side's [`Thresholds`] are meant.
const THRESHOLDS: u64 = u64::MAX - 2;

/// Whether the entry whose key has this beside its region needs no summary's number. Values and trees
/// are numbered anew in each run.
pub const fn names_no_summary(beside: u64) -> bool {
    beside != SUMMARY && (beside >= THRESHOLDS || beside as u32 >> 1 == NOTHING)
}

/// A position.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct State<R> {
    pub main: Part<R>,
    pub rest: Summary,
}

/// A position after a move, and how early to try it.
#[derive(Clone, Copy)]
pub struct Child<R> {
    pub state: State<R>,
    pub promise: i32,
}

/// A position whose main region is not turned, and whose turn it is.
#[derive(Clone, Copy)]
struct Question<R> {
    state: State<R>,
    side: Side,
    clock: Clock,
}

impl<R: Key> Question<R> {
    /// Beside the region: the clock, the rest and the side.
    #[inline]
    fn key(&self) -> (R, u64) {
        let turn = u64::from(self.state.rest) << 1 | self.side as u64;
        (self.state.main.region, u64::from(self.clock.code()) << 32 | turn)
    }
}

/// One thread's search.
pub struct Search<'a, 'm, G: Geometry> {
    pub engine: &'a Engine<G>,
    pub ledger: Ledger<'a>,
    pub meter: &'a mut Meter<'m>,
    /// The count of nodes at which to give up.
    patience: u64,
    /// The children of each position on the current line.
    pub children: Vec<Child<G::Region>>,
    rest_options: Vec<Summary>,
    held: Reservation,
}

impl<'a, 'm, G: Geometry> Search<'a, 'm, G> {
    pub fn new(
        engine: &'a Engine<G>,
        meter: &'a mut Meter<'m>,
        patience: u64,
    ) -> Result<Self, Stop> {
        let ledger = Ledger::new(&engine.algebra, patience.ilog2().clamp(6, 13));
        let held = meter.budget().memory().reserve(0)?;
        Ok(Self {
            engine,
            ledger,
            meter,
            patience,
            children: Vec::new(),
            rest_options: Vec::new(),
            held,
        })
    }

    /// Whether `side`, to move, wins.
    pub fn wins(
        &mut self,
        state: State<G::Region>,
        side: Side,
        clock: Clock,
    ) -> Result<bool, Stop> {
        let question = self.question(state, side, clock)?;
        match self.recall(question)? {
            Some(wins) => Ok(wins),
            None => self.explore(question),
        }
    }

    /// The same, if that needs no search.
    #[inline]
    pub fn known(
        &mut self,
        state: State<G::Region>,
        side: Side,
        clock: Clock,
    ) -> Result<Option<bool>, Stop> {
        let question = self.question(state, side, clock)?;
        self.recall(question)
    }

    /// `rest` with `parts` added to it.
    #[inline(always)]
    pub fn gather(
        &mut self,
        parts: impl Iterator<Item = Part<G::Region>>,
        rest: Summary,
    ) -> Result<State<G::Region>, Stop> {
        self.meter.tick()?;
        let mut state = State { main: Part::default(), rest };
        for mut part in parts {
            // Without an order on summaries, tiny regions are best known by their trees alone.
            if part.size > state.main.size
                && (part.size > TINY || self.engine.theory != Theory::Trees)
            {
                std::mem::swap(&mut part, &mut state.main);
            }
            if part.size > 0 {
                let summary = self.summary(part)?;
                state.rest = self.ledger.sum(state.rest, summary)?;
            }
        }
        Ok(state)
    }

    /// Pushes the children that moves in the main region lead to.
    pub fn push_moves(&mut self, state: State<G::Region>, side: Side) -> Result<(), Stop> {
        if self.meter.nodes() > self.patience {
            return Err(IMPATIENT);
        }
        let geometry = &self.engine.geometry;
        accelerated(
            #[inline(always)]
            || {
                for remains in geometry.moves(state.main.region, side) {
                    let child = self.gather(geometry.parts(remains), state.rest)?;
                    // Of equally promising moves, the one that leaves least on the board is cheapest.
                    let promise = geometry.promise(remains, side).clamp(-1 << 19, 1 << 19);
                    self.push(child, 1024 * promise - child.main.size.min(1023) as i32)?;
                }
                Ok(())
            },
        )
    }

    /// Pushes the children that moves in the rest lead to: first if it is hot, and otherwise last.
    fn push_rest_moves(&mut self, state: State<G::Region>, side: Side) -> Result<(), Stop> {
        self.ledger.options(state.rest, side, &mut self.rest_options)?;
        let hot =
            self.engine.theory == Theory::Values && self.ledger.bracket(state.rest, side)?.is_hot();
        let promise = if hot { i32::MAX } else { -(1 << 30) };
        for at in 0..self.rest_options.len() {
            self.meter.tick()?;
            self.push(State { rest: self.rest_options[at], ..state }, promise - at as i32)?;
        }
        Ok(())
    }

    #[inline]
    pub fn push(&mut self, state: State<G::Region>, promise: i32) -> Result<(), Stop> {
        self.held.grow_to(2 * size_of::<Child<G::Region>>() * (self.children.len() | 63))?;
        self.children.push(Child { state, promise });
        Ok(())
    }

    #[inline]
    fn question(
        &mut self,
        mut state: State<G::Region>,
        mut side: Side,
        clock: Clock,
    ) -> Result<Question<G::Region>, Stop> {
        if !self.engine.partisan {
            side = Side::Vertical;
        } else if std::mem::take(&mut state.main.turned) {
            (state.rest, side) = (self.ledger.negative(state.rest)?, side.opponent());
        }
        Ok(Question { state, side, clock })
    }

    #[inline]
    fn recall(&mut self, question: Question<G::Region>) -> Result<Option<bool>, Stop> {
        let Question { state, side, .. } = question;
        if self.engine.theory != Theory::Trees
            && let Some(summary) = self.cheap_summary(state.main)?
        {
            return self.ledger.wins([summary, state.rest, NOTHING], side).map(Some);
        }
        if self.engine.theory == Theory::Values
            && let Some(known) =
                self.engine.table.get(&(state.main.region, THRESHOLDS + side as u64))
            && let Some(wins) =
                Thresholds::unpack(known).verdict(self.ledger.bracket(state.rest, side)?)
        {
            return Ok(Some(wins));
        }
        Ok(self.engine.table.get(&question.key()).map(|wins| wins != 0))
    }

    fn explore(&mut self, question: Question<G::Region>) -> Result<bool, Stop> {
        let Question { state, side, clock } = question;
        let (first, start) = (self.children.len(), self.meter.nodes());
        if state.main.size > 0 {
            self.push_moves(state, side)?;
        }
        self.push_rest_moves(state, side)?;

        let wins = match clock.after_move() {
            _ if self.children.len() == first => self.engine.misere,
            // The clock has run out.
            None => !self.engine.misere,
            Some(clock) => self.any_loses(first, side.opponent(), clock)?,
        };
        self.children.truncate(first);

        self.record(question, wins, self.meter.nodes() - start)?;
        Ok(wins)
    }

    fn record(&mut self, question: Question<G::Region>, wins: bool, cost: u64) -> Result<(), Stop> {
        let Question { state: State { main, rest }, side, .. } = question;
        let table = &self.engine.table;
        match self.engine.theory {
            // A region that loses beside a heap has that heap's nimber.
            Theory::Nimbers if !wins => self.remember(main.region, cost, rest),
            Theory::Nimbers | Theory::Trees => table.put(&question.key(), cost, wins.into()),
            Theory::Values => {
                let bracket = self.ledger.bracket(rest, side)?;
                table.update(&(main.region, THRESHOLDS + side as u64), cost, |known| {
                    known.map_or(Thresholds::NONE, Thresholds::unpack).learn(bracket, wins).pack()
                });
                table.put(&question.key(), cost, wins.into());
            }
        }
        Ok(())
    }

    /// Whether `side`, to move, loses any of the children from `first` on.
    pub fn any_loses(&mut self, first: usize, side: Side, clock: Clock) -> Result<bool, Stop> {
        // 1. Look them all up before searching any.
        let mut open = first;
        for at in first..self.children.len() {
            let child = self.children[at];
            match self.known(child.state, side, clock)? {
                Some(false) => return Ok(true),
                Some(true) => {}
                None => (self.children[open], open) = (child, open + 1),
            }
        }
        self.children.truncate(open);
        self.children[first..].sort_by_key(|child| -child.promise);

        // 2. Search them in order. One that another thread is inside goes to the back, once.
        let mut at = first;
        while let Some(&Child { state, promise }) = self.children.get(at) {
            let shared = self.meter.budget().threads() > 1 && at < open;
            let visit = shared
                .then(|| self.engine.busy.enter(Question { state, side, clock }.key().mixed()));
            if matches!(visit, Some(None)) && at > first {
                self.push(state, promise)?;
            } else if !self.wins(state, side, clock)? {
                return Ok(true);
            }
            at += 1;
        }
        Ok(false)
    }

    /// The summary of a region that is small, or was met before.
    #[inline]
    pub fn cheap_summary(&mut self, part: Part<G::Region>) -> Result<Option<Summary>, Stop> {
        let summary = match self.engine.table.get(&(part.region, SUMMARY)) {
            _ if part.size == 0 => NOTHING,
            Some(summary) => summary,
            None if part.size <= G::SMALL => self.summarise(part)?,
            None => return Ok(None),
        };
        if part.turned { self.ledger.negative(summary).map(Some) } else { Ok(Some(summary)) }
    }

    /// The summary of a region.
    #[inline]
    pub fn summary(&mut self, part: Part<G::Region>) -> Result<Summary, Stop> {
        let summary = match self.engine.table.get(&(part.region, SUMMARY)) {
            _ if part.size == 0 => NOTHING,
            Some(summary) => summary,
            None => self.summarise(part)?,
        };
        if part.turned { self.ledger.negative(summary) } else { Ok(summary) }
    }

    pub fn remember(&self, region: G::Region, cost: u64, summary: Summary) {
        self.engine.table.put(&(region, SUMMARY), cost, summary);
    }
}
