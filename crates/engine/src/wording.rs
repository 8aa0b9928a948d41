//! Lists and counts, as a sentence gives them.

use std::fmt::Display;

/// `a`, `a and b`, or `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// `1 box` or `2 boxes`.
pub fn counted(count: impl Display, noun: &str) -> String {
    match count.to_string().as_str() {
        "1" => format!("1 {noun}"),
        count if noun.ends_with('x') => format!("{count} {noun}es"),
        count => format!("{count} {noun}s"),
    }
}
