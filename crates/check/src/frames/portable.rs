//! Decompression in Rust alone.

use std::io::{self, BufRead, Read};

use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

/// The contents of all the `frames`, none of which may need a window of over `1 << window_log` bytes.
pub fn decoder(mut frames: impl BufRead, window_log: u32) -> io::Result<impl Read> {
    let mut frame = FrameDecoder::new();
    frame.set_max_window_size(1 << window_log);
    frame.init(&mut frames).map_err(io::Error::other)?;
    Ok(Decoder { frames, frame })
}

/// `ruzstd` reads one frame at a time, and leaves its checksum for the caller to compare.
struct Decoder<R> {
    frames: R,
    frame: FrameDecoder,
}

impl<R: BufRead> Read for Decoder<R> {
    fn read(&mut self, text: &mut [u8]) -> io::Result<usize> {
        let Self { frames, frame } = self;
        while frame.can_collect() == 0 {
            let checksum = frame.get_checksum_from_data();
            if !frame.is_finished() {
                let block = BlockDecodingStrategy::UptoBlocks(1);
                frame.decode_blocks(&mut *frames, block).map_err(io::Error::other)?;
            } else if checksum.is_some() && checksum != frame.get_calculated_checksum() {
                return Err(io::Error::other("the checksum is wrong"));
            } else if frames.fill_buf()?.is_empty() {
                return Ok(0);
            } else {
                frame.init(&mut *frames).map_err(io::Error::other)?;
            }
        }
        frame.read(text)
    }
}
