//! Reading and writing the user's files.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;
use rules::InputError;
use tempfile::NamedTempFile;

/// The largest board, shape or batch file.
const MAX_TEXT: u64 = 64 << 20;

/// An argument's text: that of the file if it is `@FILE`, and standard input if it is `-`.
pub fn expand(argument: &str) -> Result<String, InputError> {
    match argument.strip_prefix('@') {
        Some(path) => read_text(Path::new(path)),
        None if argument == "-" => read_text(Path::new(argument)),
        None => Ok(argument.into()),
    }
}

/// A text file in UTF-8 or UTF-16, without its byte-order mark. Other encodings lose only their
/// accented letters, which no board needs.
pub fn read_text(path: &Path) -> Result<String, InputError> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    let bytes = read(path, MAX_TEXT)?;
    let text = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(&bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8_lossy(&bytes).into_owned(),
    };
    Ok(text.trim_start_matches('\u{feff}').into())
}

/// A file of at most `limit` bytes, or standard input if the path is `-`.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, InputError> {
    let read = || {
        let too_large = || io::Error::other(format!("it is larger than {} MiB", limit >> 20));
        let source: Box<dyn Read> = match path == Path::new("-") {
            true => Box::new(io::stdin()),
            false if fs::metadata(path)?.len() > limit => return Err(too_large()),
            false => Box::new(File::open(path)?),
        };
        let mut bytes = Vec::new();
        if source.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
            Err(too_large())
        } else {
            Ok(bytes)
        }
    };
    read().map_err(|error| file_error(path, "read", &error))
}

/// The files of `folder` with this extension, in order. There must be at least one.
pub fn with_extension(folder: &Path, extension: &str) -> Result<Vec<PathBuf>, InputError> {
    let list = || {
        let mut paths =
            fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.retain(|path| {
            path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
        });
        paths.sort();
        if paths.is_empty() {
            Err(io::Error::other(format!("it holds no .{extension} file")))
        } else {
            Ok(paths)
        }
    };
    list().map_err(|error| file_error(folder, "read", &error))
}

/// Makes sure that `folder` exists and takes files, before any time is spent on them.
pub fn make_folder(folder: &Path) -> Result<(), InputError> {
    let made = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
    made.map(drop).map_err(|error| file_error(folder, "made a folder for files", &error))
}

/// A file that will be written whole or not at all.
pub struct Output(PathBuf);

impl Output {
    /// Makes sure that `path` can be written, before any time is spent on its contents.
    pub fn new(path: &Path) -> Result<Self, InputError> {
        // Following a link keeps it a link.
        let output = Self(fs::canonicalize(path).unwrap_or_else(|_| path.into()));
        let usable = match fs::metadata(path) {
            Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            Ok(found) if !found.is_file() => Ok(()),
            _ => fs::metadata(output.folder()).and_then(|_| output.draft().map(drop)),
        };
        usable.map(|()| output).map_err(|error| file_error(path, "written", &error))
    }

    /// Replaces the file with `bytes`, in one step.
    pub fn write(&self, bytes: &[u8]) -> anyhow::Result<()> {
        let write = || {
            // A pipe or a device cannot be replaced.
            if fs::metadata(&self.0).is_ok_and(|found| !found.is_file()) {
                return fs::write(&self.0, bytes);
            }
            let mut draft = self.draft()?;
            draft.write_all(bytes)?;
            draft.as_file().sync_all()?;
            draft.persist(&self.0).map(drop).map_err(|failure| failure.error)
        };
        write().with_context(|| format!("cannot write {}", self.0.display()))
    }

    fn folder(&self) -> &Path {
        self.0.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        tempfile::Builder::new()
            .prefix(".gridproof")
            .make_in(self.folder(), |path| File::create_new(path))
    }
}

fn file_error(path: &Path, action: &str, error: &io::Error) -> InputError {
    let place = format!("file `{}`", path.display());
    InputError::new(
        place,
        format!("it cannot be {action}: {error}"),
        "a path such as boards/holes.txt",
    )
}
