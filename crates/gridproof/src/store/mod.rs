//! The result store: costly answers, and the progress of unfinished searches, in one SQLite file.

mod database;
mod entry;
mod error;
mod file;
mod saving;

pub(crate) use self::saving::Saving;
pub use self::{entry::StoreEntry, error::StoreError, file::Store};
