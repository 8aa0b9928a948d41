//! Exact keys: what a table compares, as whole words.

/// Something that is stored whole, as a fixed number of words.
pub trait Key: Copy + Send + Sync {
    /// How many words.
    const WORDS: usize;

    /// The word at `index`.
    fn word(&self, index: usize) -> u64;

    /// A well-mixed hash.
    #[inline(always)]
    fn mixed(&self) -> u64 {
        mix((0..Self::WORDS).map(|index| self.word(index)))
    }
}

/// The hash of some words.
#[inline(always)]
pub fn mix(words: impl Iterator<Item = u64>) -> u64 {
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    let mut hash = GOLDEN;
    for word in words {
        let product = u128::from(hash ^ word) * 0xd6e8_feb8_6659_fd93;
        hash = product as u64 ^ (product >> 64) as u64;
    }
    hash.wrapping_mul(GOLDEN)
}

impl Key for u64 {
    const WORDS: usize = 1;

    #[inline(always)]
    fn word(&self, _: usize) -> u64 {
        *self
    }
}

impl Key for u128 {
    const WORDS: usize = 2;

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        (self >> (64 * index)) as u64
    }
}

impl<K: Key, const N: usize> Key for [K; N] {
    const WORDS: usize = N * K::WORDS;

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self[index / K::WORDS].word(index % K::WORDS)
    }
}

impl<A: Key, B: Key> Key for (A, B) {
    const WORDS: usize = A::WORDS + B::WORDS;

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        if index < A::WORDS { self.0.word(index) } else { self.1.word(index - A::WORDS) }
    }
}
