//! What a table stores: keys and payloads, as whole words.

use crate::bits::Bits;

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

#[inline(always)]
pub(super) fn mix(words: impl Iterator<Item = u64>) -> u64 {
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

/// What is stored under a key: 32 bits that cost no room, and any number of further words.
pub trait Payload: Copy + Send + Sync {
    /// How many further words.
    const WORDS: usize;

    /// The 32 bits.
    fn head(&self) -> u32;

    /// The further word at `index`.
    fn word(&self, index: usize) -> u64;

    /// The payload with this head and these words. They may be torn, in which case it is discarded.
    fn assemble(head: u32, word: impl Fn(usize) -> u64) -> Self;
}

impl Payload for u32 {
    const WORDS: usize = 0;

    #[inline(always)]
    fn head(&self) -> u32 {
        *self
    }

    #[inline(always)]
    fn word(&self, _: usize) -> u64 {
        0
    }

    #[inline(always)]
    fn assemble(head: u32, _: impl Fn(usize) -> u64) -> Self {
        head
    }
}

impl<B: Bits, const N: usize> Payload for (u32, [B; N]) {
    const WORDS: usize = N * B::WORDS;

    #[inline(always)]
    fn head(&self) -> u32 {
        self.0
    }

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self.1.word(index)
    }

    #[inline(always)]
    fn assemble(head: u32, word: impl Fn(usize) -> u64) -> Self {
        let set = |at| {
            (0..B::WORDS).fold(B::EMPTY, |set, index| {
                set | B::from_word(word(at * B::WORDS + index)) << (64 * index as u32)
            })
        };
        (head, std::array::from_fn(set))
    }
}
