//! What a table stores under a key.

use crate::search::{bits::Bits, key::Key};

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
