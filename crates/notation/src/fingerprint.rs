//! A short name for what is too long to print.

use sha2::{Digest, Sha256};

/// The word that stands before a fingerprint in a description.
pub const WORD: &str = "fingerprint";

/// The word, and the first 16 hexadecimal digits of the SHA-256 hash of `text`.
pub fn of(text: &str) -> String {
    let digits: String =
        Sha256::digest(text)[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{WORD} {digits}")
}
