//! Compression by the C library.

use std::io::{self, Write};

const IN_MEMORY: &str = "compressing into memory does not fail";

/// Makes one frame, in memory, of what is written to it.
pub struct Encoder(zstd::Encoder<'static, Vec<u8>>);

impl Encoder {
    /// An encoder at one of zstd's levels.
    pub fn new(level: i32) -> Self {
        let mut encoder = zstd::Encoder::new(Vec::new(), level).expect(IN_MEMORY);
        encoder.include_checksum(true).expect(IN_MEMORY);
        Self(encoder)
    }

    /// The bytes held so far.
    pub fn size(&self) -> usize {
        self.0.get_ref().capacity()
    }

    /// The frame.
    pub fn finish(self) -> Vec<u8> {
        self.0.finish().expect(IN_MEMORY)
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
