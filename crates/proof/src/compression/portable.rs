//! Compression in Rust alone.

use std::io::{self, Write};

use ruzstd::encoding::{CompressionLevel, compress_to_vec};

/// Makes one frame, in memory, of what is written to it.
pub struct Encoder(Vec<u8>);

impl Encoder {
    /// An encoder. There is only the one level.
    pub const fn new(_level: i32) -> Self {
        Self(Vec::new())
    }

    /// The bytes held so far.
    pub const fn size(&self) -> usize {
        self.0.capacity()
    }

    /// The frame.
    pub fn finish(self) -> Vec<u8> {
        compress_to_vec(&self.0[..], CompressionLevel::Fastest)
    }
}

impl Write for Encoder {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
