//! The minimum excluded number, which makes a Grundy value from those of the options.

/// The least number that is not among `nimbers`.
pub fn mex(nimbers: impl IntoIterator<Item = u64>) -> u64 {
    let mut nimbers: Vec<_> = nimbers.into_iter().collect();
    nimbers.sort_unstable();
    nimbers.into_iter().fold(0, |least, nimber| least + u64::from(nimber == least))
}
