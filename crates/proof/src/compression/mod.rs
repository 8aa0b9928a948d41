//! zstd frames with checksums. The C library makes them where there is one; in WebAssembly it is
//! `ruzstd`, whose frames are larger. Each reads what the other writes.

#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(any(test, target_family = "wasm"))]
mod portable;

#[cfg(not(target_family = "wasm"))]
pub use native::{Encoder, decoder};
#[cfg(target_family = "wasm")]
pub use portable::{Encoder, decoder};

#[cfg(test)]
mod tests {
    use std::io::{self, Read, Write};

    use super::{native, portable};

    fn read_both_ways(frames: &[u8]) -> [Option<Vec<u8>>; 2] {
        fn read(decoder: io::Result<impl Read>) -> Option<Vec<u8>> {
            let mut text = Vec::new();
            decoder.ok()?.read_to_end(&mut text).ok().map(|_| text)
        }
        [read(native::decoder(frames, 23)), read(portable::decoder(frames, 23))]
    }

    #[test]
    fn each_library_reads_the_frames_of_both_and_notices_damage() {
        for lines in [1, 40_000] {
            let text: String = (0..lines).map(|line| format!("lemma {}\n", line % 977)).collect();
            let (mut one, mut other) = (native::Encoder::new(6), portable::Encoder::new(6));
            write!(one, "{text}").and(write!(other, "{text}")).unwrap();
            assert!(other.size() >= text.len() && one.size() < 1 << 20);
            let frames = [one.finish(), other.finish()].concat();
            let whole = Some(text.repeat(2).into_bytes());
            assert_eq!(read_both_ways(&frames), [whole.clone(), whole]);
            assert_eq!(read_both_ways(&frames[..frames.len() - 1]), [None, None]);
            let mut wrong_checksum = frames;
            *wrong_checksum.last_mut().unwrap() ^= 1;
            assert_eq!(read_both_ways(&wrong_checksum), [None, None]);
        }
    }
}
