//! Reading the user's files.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Read},
    path::{Path, PathBuf},
};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{InputError, output::file_error};

/// The largest board or shape file, and the longest line of a batch.
const MAX_TEXT: u64 = 64 << 20;

/// An argument's text: that of the file if it is `@FILE`, and standard input if it is `-`.
pub fn expand(argument: &str) -> Result<String, InputError> {
    match argument.strip_prefix('@') {
        Some(path) => read_text(Path::new(path)),
        None if argument == "-" => read_text(Path::new(argument)),
        None => Ok(argument.into()),
    }
}

/// The file at `path`, or standard input if that is `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read>, InputError> {
    let opened = match path == Path::new("-") {
        true => Ok(Box::new(io::stdin()) as _),
        false if path.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        false => File::open(path).map(|file| Box::new(file) as _),
    };
    opened.map_err(|error| file_error(path, "read", &error))
}

/// A whole text file.
pub fn read_text(path: &Path) -> Result<String, InputError> {
    let (mut file, mut text) = (TextFile::open(path)?, String::new());
    text.reserve(fs::metadata(path).map_or(0, |file| file.len().min(MAX_TEXT) as usize));
    while file.read_line(&mut text)? {}
    Ok(text)
}

/// A file in UTF-8, or in UTF-16 with a byte-order mark. Other encodings lose only their accented
/// letters, which no board needs.
pub struct TextFile<'a> {
    path: &'a Path,
    text: Box<dyn BufRead>,
}

impl<'a> TextFile<'a> {
    pub fn open(path: &'a Path) -> Result<Self, InputError> {
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).strip_bom(true);
        Ok(Self { path, text: Box::new(BufReader::new(decoder.build(open(path)?))) })
    }

    /// Adds the next line to `text`, as soon as it has arrived, and says whether there was one.
    pub fn read_line(&mut self, text: &mut String) -> Result<bool, InputError> {
        let mut read = || {
            let start = text.len();
            while !text[start..].ends_with('\n') {
                let mut bytes = Vec::new();
                let arrived = self.text.fill_buf()?.len();
                // The decoder hands on whole characters.
                if self.text.by_ref().take(arrived as u64).read_until(b'\n', &mut bytes)? == 0 {
                    break;
                } else if bytes.contains(&0) {
                    return Err(io::Error::other(
                        "it is not text, or is UTF-16 with no byte-order mark; save it as UTF-8",
                    ));
                } else if (text.len() + bytes.len()) as u64 > MAX_TEXT {
                    return Err(io::Error::other(format!(
                        "it is larger than {} MiB",
                        MAX_TEXT >> 20
                    )));
                }
                text.push_str(&String::from_utf8_lossy(&bytes));
            }
            Ok(text.len() > start)
        };
        read().map_err(|error| file_error(self.path, "read", &error))
    }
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
