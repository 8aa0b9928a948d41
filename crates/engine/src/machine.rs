//! What safe Rust cannot ask of the machine: its fast instructions, prefetching and huge pages.
//! All of the project's `unsafe` is here.

#![expect(unsafe_code)]

use std::{io, slice, sync::atomic::AtomicU64};

use memmap2::{MmapOptions, MmapRaw};

/// Runs `work`, compiled for POPCNT, LZCNT, BMI and AVX2 if this processor has them.
///
/// Only code that is inlined gains, so mark the closure and what it calls `#[inline(always)]`. A
/// recursive search wraps each call, which costs one predictable branch:
///
/// ```
/// use gridproof_engine::machine::accelerated;
///
/// fn weight(bits: u64) -> u32 {
///     accelerated(
///         #[inline(always)]
///         || if bits == 0 { 0 } else { bits.count_ones() + weight(bits & (bits - 1)) },
///     )
/// }
/// assert_eq!(weight(0b111), 6);
/// ```
#[inline(always)]
pub fn accelerated<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
        fn fast<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        #[inline(never)]
        fn plain<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        static HAS_FEATURES: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
            is_x86_feature_detected!("popcnt")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("avx2")
        });
        // SAFETY: the processor has every feature that `fast` enables.
        if *HAS_FEATURES { unsafe { fast(work) } } else { plain(work) }
    }
    #[cfg(not(target_arch = "x86_64"))]
    work()
}

/// Hints that `word` will be read soon.
#[inline(always)]
pub fn prefetch(word: &AtomicU64) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing.
    unsafe {
        std::arch::x86_64::_mm_prefetch(word.as_ptr().cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = word;
}

/// Zeroed words, on huge pages where the system has them. A page costs nothing until it is touched.
pub struct Pages(MmapRaw);

impl Pages {
    /// Sets aside addresses for `words` words.
    pub fn new(words: usize) -> io::Result<Self> {
        let map = MmapOptions::new().len(words * size_of::<u64>()).no_reserve_swap().map_anon()?;
        // Huge pages are only faster; a system that refuses them gives small ones.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map.into()))
    }

    /// The words.
    #[inline(always)]
    pub fn words(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is private, aligned to a page, zeroed, and lives as long as `self`.
        // It is reached only through these atomics.
        unsafe {
            slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.0.len() / size_of::<u64>())
        }
    }
}
