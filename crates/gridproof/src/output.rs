//! Writing a file whole or not at all.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

use crate::{Error, InputError};

/// A file that will be written whole or not at all. Where the file system allows it, the draft has
/// no name until it is complete, so a killed process leaves nothing behind.
pub struct Output(PathBuf);

impl Output {
    /// Makes sure that `path` can be written, before any time is spent on its contents.
    pub fn new(path: &Path) -> Result<Self, InputError> {
        // Following a link keeps it a link.
        let output = Self(fs::canonicalize(path).unwrap_or_else(|_| path.into()));
        let usable = match fs::metadata(path) {
            Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            Ok(found) if !found.is_file() => Ok(()),
            _ => AtomicWriteFile::open(&output.0).and_then(AtomicWriteFile::discard),
        };
        usable.map(|()| output).map_err(|error| file_error(path, "written", &error))
    }

    /// Replaces the file with `bytes`, in one step.
    pub fn write(&self, bytes: &[u8]) -> Result<(), Error> {
        let write = || {
            // A pipe or a device cannot be replaced.
            if fs::metadata(&self.0).is_ok_and(|found| !found.is_file()) {
                return fs::write(&self.0, bytes);
            }
            let mut draft = AtomicWriteFile::open(&self.0)?;
            draft.write_all(bytes).and_then(|()| draft.commit())
        };
        write()
            .map_err(|error| Error::Failed(format!("cannot write {}: {error}", self.0.display())))
    }
}

/// Makes sure that `folder` exists and takes files, before any time is spent on them.
pub fn make_folder(folder: &Path) -> Result<(), InputError> {
    let made = fs::create_dir_all(folder)
        .and_then(|()| AtomicWriteFile::open(folder.join("new"))?.discard());
    made.map_err(|error| file_error(folder, "made a folder for files", &error))
}

/// The file at `path` cannot be `action`, such as `read`.
pub fn file_error(path: &Path, action: &str, error: &io::Error) -> InputError {
    let (place, cause) =
        (format!("file `{}`", path.display()), format!("it cannot be {action}: {error}"));
    InputError::new(place, cause, "a path such as boards/holes.txt")
}
