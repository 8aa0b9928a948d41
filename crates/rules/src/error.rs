//! What is wrong with a user's input.

use std::fmt::Display;

/// Bad input: where it is, why it is bad, and something valid to type instead.
///
/// No part spells a flag or a keyword. A front end does that, from `option`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.worded(|name, argument| format!("{name} {argument}")))]
pub struct InputError {
    /// The option at fault, by its name in JSON.
    pub option: Option<&'static str>,
    /// Where the fault is, such as `board, row 2`; or where within the option's argument.
    pub place: String,
    /// What is wrong there.
    pub cause: String,
    /// Valid input of the same kind. For an option it is an argument, or empty if the option has to go.
    pub example: String,
}

impl InputError {
    /// An error from its three parts.
    pub fn new(place: impl Display, cause: impl Display, example: impl Display) -> Self {
        let (place, cause, example) = (place.to_string(), cause.to_string(), example.to_string());
        Self { option: None, place, cause, example }
    }

    /// An error in an option. `example` is a valid argument, or empty if the option has to go.
    pub fn about(option: &'static str, cause: impl Display, example: impl Display) -> Self {
        Self::new("", cause, example).of_option(option)
    }

    /// The same error, as one in the argument of `option`.
    #[must_use]
    pub fn of_option(self, option: &'static str) -> Self {
        Self { option: Some(option), ..self }
    }

    /// The place and the example, where `spell` writes an option with an argument, which may be empty.
    pub fn spelt(&self, spell: impl Fn(&str, &str) -> String) -> [String; 2] {
        let Some(option) = self.option else { return [self.place.clone(), self.example.clone()] };
        let name = spell(option, "").trim_end().to_owned();
        let example = match self.example.as_str() {
            "" => format!("the same question without {name}"),
            argument => spell(option, argument),
        };
        [if self.place.is_empty() { name } else { format!("{name}, {}", self.place) }, example]
    }

    /// The whole message, with options as `spell` writes them.
    pub fn worded(&self, spell: impl Fn(&str, &str) -> String) -> String {
        let [place, example] = self.spelt(spell);
        format!("{place}: {}\n  example: {example}", self.cause)
    }

    /// The move `step` cannot be played. `legal` is one that can.
    pub fn illegal(step: impl Display, cause: impl Display, legal: Option<impl Display>) -> Self {
        let example = legal.map_or("none, as no move is left".into(), |step| step.to_string());
        Self::new(format!("move {}", Self::quote(&step.to_string())), cause, example)
    }

    /// `name` is not among the `known` names of its `kind`. A near miss gets a suggestion. The error
    /// has no place yet.
    pub fn unknown_name(kind: &str, name: &str, known: &[&str]) -> Self {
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
        Self::new("", format!("unknown {kind} {typed}; {help}"), example)
    }

    /// The same error, placed inside `outer`.
    #[must_use]
    pub fn within(self, outer: impl Display) -> Self {
        let comma = if self.place.is_empty() { "" } else { ", " };
        Self { place: format!("{outer}{comma}{}", self.place), ..self }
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
