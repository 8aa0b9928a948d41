//! Short lists of numbers, each stored once and named by a number.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::search::{Memory, Reservation, Stop};

/// Names count up from 0, which is the empty list.
pub struct Lists {
    items: Vec<u32>,
    /// List `n` is `items[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    /// Open addressing, at most half full: a list's hash and its name, or name 0 if empty.
    index: Vec<(u32, u32)>,
    held: Reservation,
}

impl Lists {
    pub fn new(memory: &Memory) -> Result<Self, Stop> {
        Ok(Self {
            items: Vec::new(),
            starts: vec![0, 0],
            index: vec![(0, 0); 64],
            held: memory.reserve(0)?,
        })
    }

    pub fn get(&self, name: u32) -> &[u32] {
        &self.items[self.starts[name as usize] as usize..self.starts[name as usize + 1] as usize]
    }

    pub fn name(&mut self, list: &[u32]) -> Result<u32, Stop> {
        if list.is_empty() {
            return Ok(0);
        }
        let hash = (FxBuildHasher.hash_one(list) >> 16) as u32;
        let slot = self.find(hash, |name| self.get(name) == list);
        if self.index[slot].1 != 0 {
            return Ok(self.index[slot].1);
        }
        let (name, end) = (self.starts.len() - 1, self.items.len() + list.len());
        if end >= 1 << 31 {
            return Err(Stop::Memory);
        }
        // The vectors take twice their length at worst, and the index thrice while it doubles.
        let slots =
            if 2 * name > self.index.len() { 3 * self.index.len() } else { self.index.len() };
        self.held.grow_to(8 * (end + name + slots))?;
        self.items.extend(list);
        self.starts.push(end as u32);
        self.index[slot] = (hash, name as u32);
        if slots > self.index.len() {
            self.double_index();
        }
        Ok(name as u32)
    }

    /// The slot of the list that `matches`, or else the empty slot where it belongs.
    fn find(&self, hash: u32, matches: impl Fn(u32) -> bool) -> usize {
        let mut slot = ((u64::from(hash) * self.index.len() as u64) >> 32) as usize;
        while let (held, name @ 1..) = self.index[slot]
            && !(held == hash && matches(name))
        {
            slot = (slot + 1) & (self.index.len() - 1);
        }
        slot
    }

    /// Slots are in the order of their hashes, so this writes from one end to the other.
    fn double_index(&mut self) {
        let doubled = vec![(0, 0); 2 * self.index.len()];
        for entry in
            std::mem::replace(&mut self.index, doubled).into_iter().filter(|entry| entry.1 != 0)
        {
            let slot = self.find(entry.0, |_| false);
            self.index[slot] = entry;
        }
    }
}
