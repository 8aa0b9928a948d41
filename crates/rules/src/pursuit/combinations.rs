//! Choosing so many of some things.

use std::iter;

/// Every choice of `count` of `items`, which may never end. They come in colexicographic order:
/// all the choices among the earlier items before any that has a later one.
pub fn combinations<T: Copy>(
    mut items: impl Iterator<Item = T>,
    count: usize,
) -> impl Iterator<Item = Vec<T>> {
    let mut seen: Vec<T> = items.by_ref().take(count).collect();
    let mut chosen: Vec<usize> = (0..seen.len()).collect();
    let first = (seen.len() == count).then(|| seen.clone());
    first.into_iter().chain(iter::from_fn(move || {
        let raised = (0..chosen.len()).find(|&i| chosen.get(i + 1) != Some(&(chosen[i] + 1)))?;
        if chosen[raised] + 1 == seen.len() {
            seen.push(items.next()?);
        }
        chosen[raised] += 1;
        (0..raised).for_each(|i| chosen[i] = i);
        Some(chosen.iter().map(|&i| seen[i]).collect())
    }))
}

/// How many choices there are of `count` among so many `items`, or `usize::MAX` if they are very
/// many.
pub fn count_combinations(items: usize, count: usize) -> usize {
    let Some(others) = items.checked_sub(count) else { return 0 };
    let next = |ways: usize, taken| Some(ways.checked_mul(items - taken)? / (taken + 1));
    (0..count.min(others)).try_fold(1, next).unwrap_or(usize::MAX)
}

#[test]
fn the_choices_differ_and_are_as_many_as_counted() {
    for (items, count) in (0..8).flat_map(|items| (0..9).map(move |count| (items, count))) {
        let choices = std::collections::BTreeSet::from_iter(combinations(0..items, count));
        assert_eq!(choices.len(), count_combinations(items, count));
        assert!(choices.iter().all(|choice| choice.len() == count));
    }
    assert_eq!(
        [count_combinations(80, 4), count_combinations(1 << 24, 9)],
        [1_581_580, usize::MAX]
    );
}
