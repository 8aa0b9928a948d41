//! How searches share the time.

/// A measure of effort by which searches share the time. Nodes would not do, since one search's can
/// cost a hundred times another's. The unit is roughly a word handled, or a few nanoseconds.
pub type Work = i64;
