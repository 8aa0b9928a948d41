//! What can be wrong with a store.

use std::{
    io,
    path::{Path, PathBuf},
};

use rusqlite::ErrorCode;

/// Why a [`Store`](crate::Store) cannot be read or written. Its file is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the store {} {fault}", path.display())]
pub struct StoreError {
    path: PathBuf,
    pub(super) fault: Fault,
}

impl StoreError {
    pub(super) fn new(path: &Path, fault: Fault) -> Self {
        Self { path: path.into(), fault }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error(
        "has format {0}, from a newer gridproof; upgrade, or name another file in GRIDPROOF_STORE"
    )]
    Newer(i64),
    #[error("is damaged, or is no store; move it away, or name another file in GRIDPROOF_STORE")]
    Damaged,
    #[error("has a damaged entry, which is ignored")]
    DamagedEntry,
    #[error("is locked by another process")]
    Locked,
    #[error("is read-only")]
    ReadOnly,
    #[error("cannot grow, because the disk is full")]
    Full,
    #[error("cannot be used: {0}")]
    Other(String),
}

impl Fault {
    /// Whether writing may succeed later, and can do no harm. SQLite reports a spent quota as a plain
    /// failure to write or to open, so those are tried again too.
    pub const fn passes(&self) -> bool {
        !matches!(self, Self::Newer(_) | Self::Damaged | Self::ReadOnly)
    }
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Locked,
            Some(ErrorCode::ReadOnly) => Self::ReadOnly,
            Some(ErrorCode::DiskFull) => Self::Full,
            // Without a code, a column held the wrong type. A bare error is a missing table.
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown)
            | None => Self::Damaged,
            Some(_) => Self::Other(error.to_string()),
        }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::Other(error.to_string())
    }
}
