//! What the search knows of each position: a table with exact keys, shared by threads.
//!
//! A note holds zones and proof numbers, far more than the payload of [`crate::table::Table`], and
//! a node costs enough that a lock is cheap beside it. Any note may be forgotten at any time.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{
    clock::{Clock, Role},
    symmetry::Symmetry,
    zone::{Cover, Zone},
};
use crate::{
    Stop,
    bits::Bits,
    memory::{Memory, Reservation},
    table::Key,
};

/// How a position ends.
#[derive(Clone, Copy, Debug)]
pub struct Outcome<B> {
    pub winner: Role,
    /// A winning move, if the winner is to move. A defender who has none takes the heaviest cell.
    pub step: Option<u16>,
    /// The zone of the winner's strategy.
    pub zone: Zone<B>,
}

/// How far the search of a position has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress<B> {
    /// The proof numbers: a guess at the work left in showing that each role wins.
    pub costs: [f32; 2],
    /// The mover's moves that are not yet refuted.
    pub cover: Cover<B>,
    /// How many of those have been searched.
    pub begun: u16,
    /// Whether the defender is to move, and under no threat.
    pub is_quiet: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Note<B> {
    Settled(Outcome<B>),
    Open(Progress<B>),
}

impl<B: Bits> Note<B> {
    /// The note on the image of its position.
    pub fn image(&self, symmetry: Symmetry) -> Self {
        self.map(|cells| symmetry.image(cells))
    }

    /// The note on the position of which its own is the image.
    pub fn source(&self, symmetry: Symmetry) -> Self {
        self.map(|cells| symmetry.source(cells))
    }

    fn map(&self, image: impl Fn(B) -> B) -> Self {
        match *self {
            Self::Settled(Outcome { winner, step, zone }) => Self::Settled(Outcome {
                winner,
                step: step.map(|cell| image(B::bit(cell.into())).lowest() as u16),
                zone: zone.map(image),
            }),
            Self::Open(progress @ Progress { cover, .. }) => Self::Open(Progress {
                cover: Cover { open: image(cover.open), zone: cover.zone.map(image) },
                ..progress
            }),
        }
    }
}

/// The stones of each role, and the time left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place<B>(pub [B; 2], pub Clock);

impl<B: Bits> Place<B> {
    #[inline(always)]
    pub fn mixed(&self) -> u64 {
        (self.0, u64::from(self.1.plies)).mixed()
    }
}

#[derive(Clone, Copy)]
struct Entry<B> {
    place: Place<B>,
    /// The nodes spent on it.
    work: u32,
    note: Note<B>,
}

const SHARDS: usize = 64;
const WAYS: usize = 4;

/// Buckets of entries. When a bucket is full, the entry that took least work gives way.
struct Shard<B> {
    buckets: Vec<[Option<Entry<B>>; WAYS]>,
    entries: usize,
    held: Reservation,
}

impl<B: Bits> Shard<B> {
    const BUCKET_BYTES: usize = WAYS * size_of::<Option<Entry<B>>>();

    #[inline(always)]
    fn bucket(&mut self, hash: u64) -> &mut [Option<Entry<B>>; WAYS] {
        let at = (u64::from((hash >> 26) as u32) * self.buckets.len() as u64) >> 32;
        &mut self.buckets[at as usize]
    }

    #[inline(always)]
    fn put(&mut self, hash: u64, mut entry: Entry<B>) {
        let bucket = self.bucket(hash);
        if let Some(old) = bucket.iter_mut().flatten().find(|old| old.place == entry.place) {
            if let Note::Open(_) = old.note {
                entry.work = entry.work.saturating_add(old.work);
                *old = entry;
            }
        } else if let Some(slot) =
            bucket.iter_mut().min_by_key(|slot| slot.as_ref().map(|old| old.work))
        {
            self.entries += usize::from(slot.replace(entry).is_none());
        }
    }

    #[cold]
    fn grow(&mut self, buckets: usize) {
        if self.held.grow_to(buckets * Self::BUCKET_BYTES).is_ok() {
            let old = std::mem::replace(&mut self.buckets, vec![[None; WAYS]; buckets]);
            self.entries = 0;
            old.into_iter()
                .flatten()
                .flatten()
                .for_each(|entry| self.put(entry.place.mixed(), entry));
        }
    }
}

pub struct Ledger<B> {
    shards: Vec<Mutex<Shard<B>>>,
    most_buckets: usize,
}

impl<B: Bits> Ledger<B> {
    /// A ledger that starts small, and grows to at most `most_bytes` while `memory` has them spare.
    pub fn new(memory: &Memory, most_bytes: usize) -> Result<Self, Stop> {
        let shard = |_| {
            let held = memory.reserve(Shard::<B>::BUCKET_BYTES)?;
            Ok(Mutex::new(Shard { buckets: vec![[None; WAYS]], entries: 0, held }))
        };
        Ok(Self {
            shards: (0..SHARDS).map(shard).collect::<Result<_, Stop>>()?,
            most_buckets: most_bytes / SHARDS / Shard::<B>::BUCKET_BYTES,
        })
    }

    #[inline(always)]
    pub fn get(&self, place: &Place<B>) -> Option<Note<B>> {
        let hash = place.mixed();
        let mut shard = self.shard(hash);
        shard
            .bucket(hash)
            .iter()
            .flatten()
            .find(|entry| entry.place == *place)
            .map(|entry| entry.note)
    }

    /// Stores a note that took `work` more nodes. A settled position stays as it is.
    #[inline(always)]
    pub fn put(&self, place: Place<B>, work: u64, note: Note<B>) {
        let hash = place.mixed();
        let mut shard = self.shard(hash);
        shard.put(hash, Entry { place, work: work.try_into().unwrap_or(u32::MAX), note });
        let buckets = shard.buckets.len();
        if 2 * shard.entries >= WAYS * buckets && buckets < self.most_buckets {
            shard.grow((2 * buckets).min(self.most_buckets));
        }
    }

    #[inline(always)]
    fn shard(&self, hash: u64) -> MutexGuard<'_, Shard<B>> {
        self.shards[(hash >> 58) as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }
}
