//! Reading zstd frames: by the C library where there is one, and in WebAssembly by `ruzstd`.

#[cfg(any(test, target_family = "wasm"))]
mod portable;

#[cfg(not(target_family = "wasm"))]
use std::io::{self, BufRead, Read};

#[cfg(target_family = "wasm")]
pub use portable::decoder;

/// The contents of all the `frames`, none of which may need a window of over `1 << window_log` bytes.
#[cfg(not(target_family = "wasm"))]
pub fn decoder(frames: impl BufRead, window_log: u32) -> io::Result<impl Read> {
    let mut decoder = zstd::Decoder::with_buffer(frames)?;
    decoder.window_log_max(window_log)?;
    Ok(decoder)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use ruzstd::encoding::{CompressionLevel, compress_to_vec};

    use super::*;

    fn read_both_ways(frames: &[u8]) -> [Option<Vec<u8>>; 2] {
        fn read(decoder: io::Result<impl Read>) -> Option<Vec<u8>> {
            let mut text = Vec::new();
            decoder.ok()?.read_to_end(&mut text).ok().map(|_| text)
        }
        [read(decoder(frames, 23)), read(portable::decoder(frames, 23))]
    }

    #[test]
    fn each_library_reads_the_frames_of_both_and_notices_damage() {
        for lines in [1, 40_000] {
            let text: String = (0..lines).map(|line| format!("lemma {}\n", line % 977)).collect();
            let mut native = zstd::Encoder::new(Vec::new(), 6).unwrap();
            native.include_checksum(true).and(write!(native, "{text}")).unwrap();
            let portable = compress_to_vec(text.as_bytes(), CompressionLevel::Fastest);
            let frames = [native.finish().unwrap(), portable].concat();
            let whole = Some(text.repeat(2).into_bytes());
            assert_eq!(read_both_ways(&frames), [whole.clone(), whole]);
            assert_eq!(read_both_ways(&frames[..frames.len() - 1]), [None, None]);
            let mut wrong_checksum = frames;
            *wrong_checksum.last_mut().unwrap() ^= 1;
            assert_eq!(read_both_ways(&wrong_checksum), [None, None]);
        }
    }
}
