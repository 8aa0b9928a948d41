//! zstd frames with checksums. The C library makes them where there is one; in WebAssembly it is
//! `ruzstd`, whose frames are larger. Each reads what the other writes.

#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(any(test, target_family = "wasm"))]
mod portable;

pub use check::decoder;
#[cfg(not(target_family = "wasm"))]
pub use native::Encoder;
#[cfg(target_family = "wasm")]
pub use portable::Encoder;

#[cfg(test)]
mod tests {
    use std::io::{Write, read_to_string};

    use super::{decoder, native, portable};

    #[test]
    fn the_frames_of_both_libraries_read_back() {
        let text: String = (0..40_000).map(|line| format!("lemma {}\n", line % 977)).collect();
        let (mut one, mut other) = (native::Encoder::new(6), portable::Encoder::new(6));
        write!(one, "{text}").and(write!(other, "{text}")).unwrap();
        assert!(other.size() >= text.len() && one.size() < 1 << 20);
        let frames = [one.finish(), other.finish()].concat();
        assert_eq!(decoder(&frames[..], 23).and_then(read_to_string).unwrap(), text.repeat(2));
    }
}
