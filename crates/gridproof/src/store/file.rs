//! The store as its user sees it.

use std::{
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use engine::achievement::card_index;

use super::{
    database::{Database, Update},
    entry::StoreEntry,
    error::{Fault, StoreError},
};
use crate::Proof;

/// A file that remembers costly answers, and lets an unfinished search carry on. Several processes
/// may share one. Nothing is created until there is something to keep.
///
/// ```
/// use gridproof::{Limits, Question, Status, Store, solve};
/// use std::time::Duration;
///
/// let folder = tempfile::tempdir()?;
/// let store = Store::at(folder.path().join("results.sqlite"));
/// let limits = Limits::default().store(&store).time(Duration::from_millis(200));
/// assert_eq!(solve(&Question::new("cram").board("9x9"), &limits)?.status, Status::Unknown);
/// assert!(store.entries()?[0].answer.is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Store {
    path: PathBuf,
    pub(super) on_trouble: Arc<dyn Fn(&StoreError) + Send + Sync>,
}

impl Store {
    /// The memory that saving needs.
    pub(crate) const BYTES: u64 = 12_000_000;

    /// The store in the file at `path`.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), on_trouble: Arc::new(|_| {}) }
    }

    /// A search goes on without a store that it cannot use. This is how it says so, at once.
    #[must_use]
    pub fn on_trouble(self, tell: impl Fn(&StoreError) + Send + Sync + 'static) -> Self {
        Self { on_trouble: Arc::new(tell), ..self }
    }

    /// Where the file is, or will be.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// All that is kept, oldest first.
    pub fn entries(&self) -> Result<Vec<StoreEntry>, StoreError> {
        let rows = self.read(Database::rows)?.unwrap_or_default();
        Ok(rows.into_iter().map(StoreEntry::new).collect())
    }

    /// Forgets the entry with this id, and says whether there was one.
    pub fn forget(&self, id: u64) -> Result<bool, StoreError> {
        Ok(self.read(|database| database.forget(Some(id)))?.is_some_and(|count| count > 0))
    }

    /// Forgets every entry, and says how many there were.
    pub fn clear(&self) -> Result<usize, StoreError> {
        Ok(self.read(|database| database.forget(None))?.unwrap_or(0))
    }

    /// Adds a proof's wins of an animal game to the library of cards that searches of the weak game
    /// consult. Returns how many it has, which for other proofs is 0.
    pub fn seed(&self, proof: &Proof) -> Result<usize, StoreError> {
        let mut count = 0;
        if let Some(page) = card_index::page(&proof.0) {
            count += page.records().count();
            self.write(&Update::of_library(&page.topic, &page.sealed()))?;
        }
        Ok(count)
    }

    /// Does `job` in the database, if there is one.
    pub(super) fn read<T>(
        &self,
        job: impl FnOnce(&mut Database) -> Result<T, Fault>,
    ) -> Result<Option<T>, StoreError> {
        let done = || Database::open(&self.path)?.as_mut().map(job).transpose();
        done().map_err(|fault| StoreError::new(&self.path, fault))
    }

    pub(super) fn write(&self, update: &Update) -> Result<(), StoreError> {
        let done = || Database::create(&self.path)?.apply(update);
        done().map_err(|fault| StoreError::new(&self.path, fault))
    }
}

impl fmt::Debug for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Store").field("path", &self.path).finish_non_exhaustive()
    }
}
