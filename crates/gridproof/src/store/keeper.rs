//! A solver's dealings with its store: recalling answers, and saving a search as it goes.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use engine::{
    Budget, SavedSolution, Solution, Stop,
    journal::{Archive, Journal, Page},
    parallel::meanwhile,
};
use rules::{Asks, Position};

use super::{
    Store, StoreError,
    database::{Row, Update},
    error::Fault,
};

/// A search is worth keeping from this length up.
const COSTLY: Duration = Duration::from_millis(100);
/// The time between saves, which is the most that a killed search loses.
const PERIOD: Duration = Duration::from_secs(1);
/// The most bytes of pages that wait while the store cannot take them.
const MOST_WAITING: usize = 4 << 20;

/// The store as the engines see it: the pages that bear on the question in hand.
struct Shelf {
    store: Store,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The id and topic of each page.
    contents: Vec<(i64, String)>,
    used_progress: bool,
    used_library: bool,
    /// The faults that have been reported. Each is said once.
    faults: Vec<Fault>,
}

impl Shelf {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn report(&self, error: &StoreError) {
        let faults = &mut self.state().faults;
        if !faults.contains(&error.fault) {
            faults.push(error.fault.clone());
            (self.store.on_trouble)(error);
        }
    }

    fn report_damaged_entry(&self) {
        self.report(&StoreError::new(&self.store.path, Fault::DamagedEntry));
    }

    /// Whether `update` was written.
    fn write(&self, update: &Update) -> bool {
        let may_write = self.state().faults.iter().all(Fault::passes);
        may_write && self.store.write(update).inspect_err(|error| self.report(error)).is_ok()
    }
}

impl Archive for Shelf {
    fn pages<'a>(&'a self, topic: &'a str) -> Box<dyn Iterator<Item = Page> + 'a> {
        let ids: Vec<i64> =
            self.state().contents.iter().filter(|it| it.1 == topic).map(|it| it.0).collect();
        let fetch = |id| {
            self.store
                .read(|database| database.page(id))
                .inspect_err(|error| self.report(error))
                .ok()
        };
        Box::new(ids.into_iter().map_while(fetch).flatten().flatten().filter_map(move |bytes| {
            let page = Page::unsealed(&bytes).filter(|page| page.topic == topic);
            match &page {
                None => self.report_damaged_entry(),
                Some(page) if page.is_of_library() => self.state().used_library = true,
                Some(_) => self.state().used_progress = true,
            }
            page
        }))
    }
}

/// Stands between one solver and its store.
pub struct Keeper {
    shelf: Arc<Shelf>,
    pub journal: Arc<Journal>,
}

/// What a store has on a question.
pub enum Recollection {
    Answer(Box<Solution>),
    /// Pages from an unfinished search.
    Progress,
    Nothing,
}

impl Keeper {
    /// The memory that saving needs.
    pub const BYTES: u64 = 12_000_000;

    pub fn new(store: &Store) -> Self {
        let shelf = Arc::new(Shelf { store: store.clone(), state: Mutex::default() });
        Self { journal: Arc::new(Journal::new(shelf.clone())), shelf }
    }

    /// Looks a question up, and makes its pages those that the engines find. An answer is never
    /// recalled for a proof, an analysis or an explanation, which are not kept.
    pub fn recall(&self, position: &Position, asks: Asks) -> Recollection {
        let question = spelling(position);
        let found =
            self.shelf.store.read(|it| Ok((it.rows_about(&question)?, it.contents(&question)?)));
        let (rows, contents) =
            found.inspect_err(|error| self.shelf.report(error)).ok().flatten().unwrap_or_default();
        if rows.iter().any(|row| row.is_damaged) {
            self.shelf.report_damaged_entry();
        }
        let state = &mut *self.shelf.state();
        (state.contents, state.used_progress, state.used_library) = (contents, false, false);
        match rows
            .iter()
            .filter(|_| !(asks.proof || asks.analyse || asks.explain))
            .find_map(|row| remembered(row, position, asks))
        {
            Some(solution) => Recollection::Answer(solution.into()),
            None if rows.iter().any(|row| row.bytes > 0) => Recollection::Progress,
            None => Recollection::Nothing,
        }
    }

    /// Runs the `search` for the question just recalled, saving as it goes and at its end.
    pub fn keep(
        &self,
        position: &Position,
        asks: Asks,
        budget: &Budget,
        search: impl FnOnce() -> Solution,
    ) -> Solution {
        let (start, nodes) = (Instant::now(), budget.nodes());
        let mut saver = Saver {
            keeper: self,
            position,
            asks,
            budget,
            saved_at: start,
            saved_nodes: nodes,
            waiting: Vec::new(),
        };
        let mut solution = meanwhile(PERIOD, || _ = saver.save(None, false), search);
        let State { used_progress, used_library, .. } = *self.shelf.state();
        let is_hopeless =
            matches!(solution.unfinished, Some(Stop::Beyond(_))) && saver.saved_at == start;
        if (start.elapsed() >= COSTLY || used_progress) && !is_hopeless {
            // The notes on a proof are no part of the answer.
            let notes = if asks.proof { Vec::new() } else { solution.notes.clone() };
            let answer = solution
                .unfinished
                .is_none()
                .then(|| json(&SavedSolution { notes, ..(&solution).into() }));
            let is_last = answer.is_some() && solution.proof.is_some() == asks.proof;
            // The answer to a long search is worth waiting for a lock.
            let tries =
                if answer.is_some() { 1 + start.elapsed().as_secs().min(120) / 30 } else { 1 };
            (0..tries).any(|_| saver.save(answer.as_deref(), is_last));
        } else {
            self.journal.take_pages();
        }
        let notes = [
            (used_progress, "The search carried on from work saved in the store."),
            (used_library, "The search consulted the store's library of cards."),
        ];
        solution.notes.extend(notes.into_iter().filter(|note| note.0).map(|note| note.1.into()));
        solution
    }
}

/// Saves one search.
struct Saver<'a> {
    keeper: &'a Keeper,
    position: &'a Position,
    asks: Asks,
    budget: &'a Budget,
    saved_at: Instant,
    saved_nodes: u64,
    /// Sealed pages that the store has not taken yet, each with its topic.
    waiting: Vec<(String, Vec<u8>)>,
}

impl Saver<'_> {
    /// Whether the store took it.
    fn save(&mut self, answer: Option<&str>, is_last: bool) -> bool {
        let Keeper { shelf, journal } = self.keeper;
        for page in journal.take_pages() {
            if page.is_of_library() {
                shelf.write(&Update::of_library(&page.topic, &page.sealed()));
            } else if !is_last
                && self.waiting.iter().map(|it| it.1.len()).sum::<usize>() < MOST_WAITING
            {
                self.waiting.push((page.topic.clone(), page.sealed()));
            }
        }
        let (now, nodes) = (Instant::now(), self.budget.nodes());
        let update = Update {
            question: &spelling(self.position),
            asks: &flags(self.asks).collect::<Vec<_>>().join(" "),
            nodes: nodes - self.saved_nodes,
            seconds: (now - self.saved_at).as_secs_f64(),
            pages: self.waiting.iter().map(|(topic, page)| (&topic[..], &page[..])).collect(),
            answer,
            is_last,
        };
        let is_saved = shelf.write(&update);
        if is_saved {
            (self.saved_at, self.saved_nodes, self.waiting) = (now, nodes, Vec::new());
        }
        is_saved
    }
}

fn json(data: &impl serde::Serialize) -> String {
    serde_json::to_string(data).expect("it is plain data")
}

fn spelling(position: &Position) -> String {
    json(&position.game().setup())
}

fn flags(asks: Asks) -> impl Iterator<Item = &'static str> {
    let all = [
        (asks.value, "--value"),
        (asks.shortest, "--shortest"),
        (asks.all_moves, "--all-moves"),
        (asks.genus, "--genus"),
    ];
    all.into_iter().filter(|flag| flag.0).map(|flag| flag.1)
}

/// The answer in `row`, if it has all that `asks` wants, and without the rest.
fn remembered(row: &Row, position: &Position, asks: Asks) -> Option<Solution> {
    let answer = row.answer.as_ref().filter(|_| flags(asks).all(|flag| row.asks.contains(flag)))?;
    let mut solution = serde_json::from_str::<SavedSolution>(answer).ok()?.restore(position)?;
    solution.genus.take_if(|_| !asks.genus);
    solution.verdict.nimber.take_if(|_| !asks.value);
    solution.value.take_if(|_| !asks.value);
    solution.verdict.length.take_if(|_| !asks.shortest);
    solution.winning_moves.take_if(|_| !asks.all_moves);
    let Row { version, date, seconds, .. } = row;
    let day = date.split('T').next().unwrap_or_default();
    solution.notes.push(format!(
        "This answer was remembered: gridproof {version} found it on {day}, in {seconds:.1} s."
    ));
    Some(solution)
}
