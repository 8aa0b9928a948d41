//! What is wrong with a user's input.

use std::fmt::Display;

/// Bad input: where it is, why it is bad, and something valid to type instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}\n  example: {example}")]
pub struct InputError {
    /// Where the fault is, such as `board, row 2`.
    pub place: String,
    /// What is wrong there.
    pub cause: String,
    /// Valid input of the same kind.
    pub example: String,
}

impl InputError {
    /// An error from its three parts.
    pub fn new(place: impl Display, cause: impl Display, example: impl Display) -> Self {
        Self { place: place.to_string(), cause: cause.to_string(), example: example.to_string() }
    }

    /// `name` is not among the `known` names of its `kind`. A near miss gets a suggestion.
    pub fn unknown_name(place: &str, kind: &str, name: &str, known: &[&str]) -> Self {
        let typed = Self::quote(name);
        let similarity = |other: &str| {
            strsim::normalized_damerau_levenshtein(
                &typed[1..typed.len() - 1].to_lowercase(),
                &other.to_lowercase(),
            )
        };
        let nearest = known
            .iter()
            .filter(|other| similarity(other) >= 0.5)
            .max_by(|a, b| similarity(a).total_cmp(&similarity(b)));
        let help = match nearest {
            Some(other) => format!("did you mean `{other}`?"),
            None => format!("choose from {}", known.join(", ")),
        };
        let example = nearest.or(known.first()).unwrap_or(&"");
        Self::new(place, format!("unknown {kind} {typed}; {help}"), example)
    }

    /// The same error, placed inside `outer`.
    #[must_use]
    pub fn within(self, outer: impl Display) -> Self {
        Self { place: format!("{outer}, {}", self.place), ..self }
    }

    /// A user's text in backquotes, cut short and with control characters made harmless.
    pub fn quote(text: &str) -> String {
        const LONGEST: usize = 40;
        let shown: String = text
            .chars()
            .take(LONGEST)
            .map(|c| if c.is_control() { '\u{fffd}' } else { c })
            .collect();
        format!("`{shown}{}`", if text.chars().nth(LONGEST).is_some() { "..." } else { "" })
    }
}
