//! A file on its way into the checker: read once, within the limits, and hashed as it goes by.

use std::{
    fmt,
    io::{self, BufRead, Read},
};

use sha2::Digest;

use crate::{limits::Limits, rejection::Rejection};

/// The longest file, in bytes.
const MAX_FILE: u64 = 4 << 30;
/// The longest line, in bytes: room for the largest board.
const MAX_LINE: usize = 1 << 26;

/// The SHA-256 of a file. It prints as `sha256sum` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sha256(pub [u8; 32]);

impl fmt::Display for Sha256 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

/// The bytes of a file. Its own errors carry a [`Rejection`].
pub struct Source<'a> {
    file: &'a mut dyn Read,
    length: u64,
    hash: sha2::Sha256,
    limits: Limits,
}

impl<'a> Source<'a> {
    /// Reads `file` within `limits`.
    pub fn new(file: &'a mut dyn Read, limits: &Limits) -> Self {
        Self { file, length: 0, hash: sha2::Sha256::new(), limits: limits.clone() }
    }

    /// The hash of what has been read.
    pub fn sha256(self) -> Sha256 {
        Sha256(self.hash.finalize().into())
    }
}

impl Read for Source<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let fault = |cause| io::Error::other(Rejection::new("the file", cause));
        self.limits.look().map_err(io::Error::other)?;
        let count = self.file.read(bytes).map_err(|error| match error.kind() {
            io::ErrorKind::Interrupted => error,
            _ => fault(format!("it cannot be read ({error})")),
        })?;
        self.length += count as u64;
        if self.length > MAX_FILE {
            return Err(fault(format!("it may have at most {MAX_FILE} bytes")));
        }
        self.hash.update(&bytes[..count]);
        Ok(count)
    }
}

/// The fault behind an error in reading the line with this number.
pub fn unreadable(number: usize, error: io::Error) -> Rejection {
    error.downcast().unwrap_or_else(|error| {
        Rejection::at_line(number, format!("the file is damaged or cut short ({error})"))
    })
}

/// Text, a line at a time. Only the longest line so far counts towards the memory.
pub struct Lines<'a> {
    text: Box<dyn BufRead + 'a>,
    longest: usize,
    /// The number of the line last asked for.
    pub number: usize,
}

impl<'a> Lines<'a> {
    /// The lines of `text`.
    pub fn new(text: impl BufRead + 'a) -> Self {
        Self { text: Box::new(text), longest: 0, number: 0 }
    }

    /// The next line, with its newline if it has one. After the last it is empty.
    pub fn next(&mut self, limits: &Limits) -> Result<Vec<u8>, Rejection> {
        limits.tick()?;
        self.number += 1;
        let mut bytes = Vec::new();
        while bytes.last() != Some(&b'\n') {
            let read = self.text.by_ref().take(1 << 16).read_until(b'\n', &mut bytes);
            if read.map_err(|error| unreadable(self.number, error))? == 0 {
                break;
            } else if bytes.len() > MAX_LINE {
                let cause = format!("a line may have at most {MAX_LINE} bytes");
                return Err(Rejection::at_line(self.number, cause));
            }
            limits.keep(2 * bytes.len().saturating_sub(self.longest))?;
            self.longest = self.longest.max(bytes.len());
        }
        Ok(bytes)
    }

    /// Whether no text is left.
    pub fn are_over(&mut self) -> Result<bool, Rejection> {
        Ok(self.text.fill_buf().map_err(|error| unreadable(self.number, error))?.is_empty())
    }
}
