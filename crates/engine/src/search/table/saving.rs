//! A table's costly entries, on their way to and from the journal.
//!
//! An entry is saved if it took enough nodes, and the bar doubles each time that a quota has been
//! saved. So what is saved grows only with the logarithm of the time searched, and what is not
//! saved is always cheap beside that time.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use smallvec::SmallVec;

use super::{COST, COST_SHIFT, Key, Payload, Table, mix, scale};
use crate::search::{
    budget::Budget,
    journal::{PageWriter, Record},
    stop::Stop,
};

/// The cost from which entries are saved at first: 8 nodes.
const FIRST_COST: usize = 4;
/// The words saved before the bar is raised.
const QUOTA: usize = 1 << 21;

pub(super) struct Saving<K, P> {
    writer: PageWriter,
    lasts: fn(&K, &P) -> bool,
    /// The words saved, in this run and those before.
    words: AtomicUsize,
}

/// The least cost that is saved, as it stands in a state word.
fn bar(words: usize) -> u64 {
    ((FIRST_COST + words / QUOTA) as u64) << COST_SHIFT
}

impl<K: Key, P: Payload> Table<K, P> {
    /// The table, filled from the budget's journal and saving to it, if there is one. Only entries
    /// that `lasts` accepts are saved: those that mean the same in another run.
    pub fn saved_as(
        mut self,
        topic: impl FnOnce() -> String,
        lasts: fn(&K, &P) -> bool,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let Some(journal) = budget.journal() else { return Ok(self) };
        let mut restored = 0_usize;
        let writer = journal.open(topic(), |record| {
            restored += 1;
            // Growing in time keeps the entries from evicting each other.
            if restored.is_multiple_of(256) {
                budget.check()?;
                if restored > self.buckets.load(Relaxed) {
                    self.double(self.buckets.load(Relaxed));
                }
            }
            self.restore(record);
            Ok(())
        })?;
        let words = restored * Self::SLOT;
        self.saved_from = AtomicU64::new(bar(words));
        self.saving = Some(Saving { writer, lasts, words: words.into() });
        Ok(self)
    }

    fn restore(&self, Record { cost, words, head }: Record) {
        if words.len() + 1 != Self::SLOT {
            return;
        }
        let key = &words[..K::WORDS];
        let home = scale(mix(key.iter().copied()), self.buckets.load(Relaxed));
        let slot = self.slots(home).min_by_key(|slot| {
            let is_other =
                slot.0[1..].iter().zip(key).any(|(word, key)| word.load(Relaxed) != *key);
            if is_other { 1 + (slot.state() & COST) } else { 0 }
        });
        if let Some(slot) = slot {
            let entry = u64::from(cost) << COST_SHIFT & COST | u64::from(head);
            slot.write(slot.state(), entry, words.iter().copied());
        }
    }

    #[cold]
    pub(super) fn save(&self, key: &K, cost: u64, payload: &P) {
        let Some(saving) = self.saving.as_ref().filter(|saving| (saving.lasts)(key, payload))
        else {
            return;
        };
        let key = (0..K::WORDS).map(|index| key.word(index));
        let words: SmallVec<[u64; 16]> =
            key.chain((0..P::WORDS).map(|index| payload.word(index))).collect();
        let cost = (cost >> COST_SHIFT) as u8;
        saving.writer.write(Record { cost, words: &words, head: payload.head() });
        let before = saving.words.fetch_add(Self::SLOT, Relaxed);
        if bar(before + Self::SLOT) > bar(before) {
            self.saved_from.store(bar(before + Self::SLOT), Relaxed);
        }
    }
}
