//! McKay's graph6 format, in which nauty, Sage and NetworkX write a graph as one word.
//!
//! Each character stands for six bits, plus 63. First comes the number of vertices, and then a bit for
//! each pair of them: 0-1, 0-2, 1-2, 0-3 and so on.

/// The edges of the graph that `word` encodes, if it is graph6. The vertices are numbered from 0.
pub fn edges(word: &str) -> Option<impl Iterator<Item = (usize, usize)>> {
    const LONG: u8 = 126;
    let bytes = word.strip_prefix(">>graph6<<").unwrap_or(word).as_bytes();
    if !bytes.iter().all(|byte| (63..=126).contains(byte)) {
        return None;
    }
    // Graphs of over 258,047 vertices have a longer count. No text is long enough to hold one.
    let (count, pairs) = match bytes {
        [LONG, rest @ ..] => rest.split_at_checked(3)?,
        _ => bytes.split_at_checked(1)?,
    };
    let vertices = count.iter().fold(0_u64, |number, byte| number << 6 | u64::from(byte - 63));
    let used = usize::try_from(vertices * vertices.saturating_sub(1) / 2).ok()?;
    let bit = move |at: usize| (pairs[at / 6] - 63) >> (5 - at % 6) & 1 != 0;
    if pairs.len() != used.div_ceil(6) || (used..6 * pairs.len()).any(bit) {
        return None;
    }
    let all = (0..vertices as usize).flat_map(|to| (0..to).map(move |from| (from, to)));
    Some(all.enumerate().filter(move |&(at, _)| bit(at)).map(|(_, edge)| edge))
}
