//! Settled subproblems, shared through the folder.
//!
//! A worker saves pages of its journal in files of its own, and reads those of earlier attempts at
//! its case. Between rounds the files of finished cases are pooled into one, which all workers read.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use engine::search::journal::{Archive, Page, Record};

use super::{
    folder::{self, Folder, Subfolder, case_of},
    plan::CaseId,
};

const POOL: &str = "pool.facts";
/// The most words in the pool. Every worker must read them, so only the costliest records are kept.
const POOL_WORDS: usize = 1 << 23;
/// The records in one of its pages.
const PAGE_RECORDS: usize = 1 << 14;

/// Writes sealed pages, each after its length in four bytes, little-endian.
pub fn write(path: &Path, pages: &[Page]) -> anyhow::Result<()> {
    let framed = |page: Vec<u8>| (page.len() as u32).to_le_bytes().into_iter().chain(page);
    folder::write(path, &pages.iter().map(Page::sealed).flat_map(framed).collect::<Vec<_>>())
}

/// The pages of a file, as far as they are undamaged.
fn read(path: &Path) -> impl Iterator<Item = Page> + use<> {
    let (bytes, mut at) = (fs::read(path).unwrap_or_default(), 0);
    std::iter::from_fn(move || {
        let (length, rest) = bytes[at..].split_first_chunk()?;
        let page = rest.get(..u32::from_le_bytes(*length) as usize)?;
        at += length.len() + page.len();
        Page::unsealed(page)
    })
}

/// The files that a worker starts from.
#[derive(Default)]
pub struct SavedFacts(Vec<PathBuf>);

impl SavedFacts {
    pub fn of(folder: &Folder, case: CaseId) -> anyhow::Result<Self> {
        let own =
            folder.files(Subfolder::Facts)?.into_iter().filter(|path| case_of(path) == Some(case));
        Ok(Self([folder.file(Subfolder::Facts, POOL)].into_iter().chain(own).collect()))
    }
}

impl Archive for SavedFacts {
    fn pages<'a>(&'a self, topic: &'a str) -> Box<dyn Iterator<Item = Page> + 'a> {
        Box::new(self.0.iter().flat_map(|path| read(path)).filter(move |page| page.topic == topic))
    }
}

/// Moves the facts of all but the `unfinished` cases into the pool.
pub fn pool(folder: &Folder, unfinished: &BTreeSet<CaseId>) -> anyhow::Result<()> {
    let mut files = folder.files(Subfolder::Facts)?;
    files.retain(|path| case_of(path).is_some_and(|case| !unfinished.contains(&case)));
    if files.is_empty() {
        return Ok(());
    }
    let path = folder.file(Subfolder::Facts, POOL);
    let (mut pages, mut words): (Vec<Page>, _) = (read(&path).collect(), 0);
    for page in files.iter().flat_map(|path| read(path)) {
        words += page.records().map(size).sum::<usize>();
        pages.push(page);
        if words > POOL_WORDS {
            (pages, words) = (costliest(&pages), 0);
        }
    }
    write(&path, &costliest(&pages))?;
    files.iter().try_for_each(|path| folder::remove(path))
}

const fn size(record: Record) -> usize {
    1 + record.words.len()
}

/// As many of the records as the pool holds. Of those with the same words, the last is kept.
fn costliest(pages: &[Page]) -> Vec<Page> {
    let mut topics = BTreeMap::<&str, Vec<Record>>::new();
    for page in pages.iter().rev() {
        let records = topics.entry(&page.topic).or_default();
        let start = records.len();
        records.extend(page.records().filter(|record| record.cost > 0));
        records[start..].reverse();
    }
    let mut words_by_cost = [0; 256];
    for records in topics.values_mut() {
        records.sort_by_key(|record| record.words);
        records.dedup_by_key(|record| record.words);
        records.iter().for_each(|&record| words_by_cost[usize::from(record.cost)] += size(record));
    }
    let fits = |&cost: &u8| words_by_cost[cost.into()..].iter().sum::<usize>() <= POOL_WORDS;
    let least = (0..=u8::MAX).find(fits).unwrap_or(u8::MAX);
    let mut kept = Vec::new();
    for (topic, mut records) in topics {
        records.retain(|record| record.cost >= least);
        for records in records.chunks(PAGE_RECORDS) {
            let mut page = Page::new(topic.into());
            records.iter().for_each(|&record| page.push(record));
            kept.push(page);
        }
    }
    kept
}
