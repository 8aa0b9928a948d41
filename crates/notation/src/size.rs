//! Sizes, such as `5x7`.

use crate::text::{clean, is_among, is_number, words};

/// The plane, as `rules` spells it.
pub const PLANE: &str = "infinite";

/// What people write between two numbers of a size.
const TIMES: [&str; 3] = ["x", "*", "by"];

/// Reads a size of two or more dimensions. A number too long for its type reads as the largest.
///
/// ```
/// assert_eq!(gridproof_notation::read_size("5 × 7"), Some(vec![5, 7]));
/// ```
pub fn read_size(text: &str) -> Option<Vec<usize>> {
    let text = clean(text);
    let (sides, rest) = leading_size(text.trim())?;
    rest.is_empty().then_some(sides)
}

/// The size with which `text` begins, and what follows it.
pub fn leading_size(mut text: &str) -> Option<(Vec<usize>, &str)> {
    let mut sides = Vec::new();
    loop {
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = Some(&text[..text.len() - rest.len()]).filter(|digits| is_number(digits))?;
        sides.push(digits.parse().unwrap_or(usize::MAX));
        match after_times(rest).filter(|next| next.starts_with(|c: char| c.is_ascii_digit())) {
            Some(next) => text = next,
            None => return (sides.len() > 1).then_some((sides, rest)),
        }
    }
}

fn after_times(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let starts =
        |sign: &&&str| text.get(..sign.len()).is_some_and(|it| it.eq_ignore_ascii_case(sign));
    TIMES.iter().find(starts).map(|sign| text[sign.len()..].trim_start())
}

/// Whether `line` names the plane, and nothing else.
pub fn is_plane(line: &str) -> bool {
    let mut words = words(line).filter(|word| !is_among(word, &["the", "board"])).peekable();
    line.trim() == "∞"
        || words.peek().is_some()
            && words.all(|word| is_among(word, &[PLANE, "plane", "inf", "infinity"]))
}

/// A size as `rules` spells it.
pub fn spell(sides: &[usize]) -> String {
    sides.iter().map(usize::to_string).collect::<Vec<_>>().join("x")
}

/// The boards among a command's `words`. A size that the shell split at its blanks (`5 x 7`) is one
/// board, and a `+` between two boards is none.
pub fn join_boards(words: &[String]) -> Vec<std::borrow::Cow<'_, str>> {
    let is_part = |word: &str| {
        let known = |c: char| c.is_ascii_digit() || "xX×*byBY".contains(c);
        !word.is_empty() && word.chars().all(known)
    };
    let is_digit = |c: char| c.is_ascii_digit();
    let mut boards: Vec<std::borrow::Cow<str>> = Vec::new();
    for word in words.iter().filter(|word| *word != "+" || words.len() == 1) {
        match boards.last_mut() {
            Some(last)
                if is_part(last)
                    && is_part(word)
                    && last.starts_with(is_digit)
                    && last.ends_with(is_digit) != word.starts_with(is_digit) =>
            {
                *last.to_mut() += word;
            }
            _ => boards.push(word.into()),
        }
    }
    boards
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_split_by_the_shell_is_one_board() {
        let boards = |words: &str| {
            join_boards(&Vec::from_iter(words.split(' ').map(String::from))).join(" ")
        };
        assert_eq!(boards("5 x 7 + 2x2"), "5x7 2x2");
        assert_eq!(boards("5× 7 2 X3 4 by 4"), "5×7 2X3 4by4");
        assert_eq!(boards("5x7 X..|..O"), "5x7 X..|..O");
    }
}
