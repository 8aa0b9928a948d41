//! The games, and the options of a question, for a front end to list.

use rules::{Asks, Declaration, Kind, Setup};

/// A game that a [`Question`](crate::Question) can name.
///
/// ```
/// let game = gridproof::GameInfo::all().find(|game| game.aliases().contains(&"crosscram")).unwrap();
/// assert_eq!(game.name(), "domineering");
/// assert!(game.options().any(|option| option.name() == "first"));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct GameInfo(&'static notation::GameEntry);

impl GameInfo {
    /// Every game.
    pub fn all() -> impl Iterator<Item = Self> {
        notation::games().iter().map(Self)
    }

    /// Its name in a question.
    pub const fn name(self) -> &'static str {
        self.0.name()
    }

    /// Its other names.
    pub fn aliases(self) -> &'static [&'static str] {
        &self.0.names[1..]
    }

    /// Its name in a sentence.
    pub const fn title(self) -> &'static str {
        self.0.title
    }

    /// What it is, in a line.
    pub fn summary(self) -> &'static str {
        &self.0.summary
    }

    /// The options that set its rules or its position.
    pub fn options(self) -> impl Iterator<Item = OptionInfo> {
        self.0.options.iter().copied().filter_map(OptionInfo::named)
    }
}

/// What an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionKind {
    /// Nothing: it is on or off.
    Flag,
    /// A whole number.
    Number,
    /// One text.
    Text,
    /// A text each time that it is given.
    Texts,
}

/// One option of a [`Question`](crate::Question).
#[derive(Clone, Copy, Debug)]
pub struct OptionInfo(&'static Declaration);

impl OptionInfo {
    /// Every option: those that set the position, and then those that ask for more than its winner.
    pub fn all() -> impl Iterator<Item = Self> {
        Setup::OPTIONS.iter().chain(Asks::OPTIONS).map(Self)
    }

    /// The option with this name or alias, in which `-` may stand for `_`.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|option| option.0.is_called(name))
    }

    /// Its name in JSON, such as `no_echo`.
    pub const fn name(self) -> &'static str {
        self.0.name
    }

    /// Its other names.
    pub const fn aliases(self) -> &'static [&'static str] {
        self.0.aliases
    }

    /// What it takes.
    pub const fn kind(self) -> OptionKind {
        match self.0.kind {
            Kind::Flag => OptionKind::Flag,
            Kind::Number => OptionKind::Number,
            Kind::Text => OptionKind::Text,
            Kind::Texts => OptionKind::Texts,
        }
    }

    /// What stands for its argument in help, such as `PLAYER`.
    pub const fn argument(self) -> &'static str {
        self.0.argument
    }

    /// What it does, in a line.
    pub const fn help(self) -> &'static str {
        self.0.help
    }

    /// The heading under which help lists it.
    pub const fn group(self) -> &'static str {
        self.0.group
    }

    /// Whether it asks for more than the winner, and leaves the position as it is.
    pub fn asks(self) -> bool {
        Asks::OPTIONS.iter().any(|ask| ask.name == self.name())
    }
}
