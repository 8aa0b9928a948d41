//! The games, by every name that people try.

use std::sync::LazyLock;

use rules::{
    InputError, achievement, boxes,
    packing::{self, Graph, Tiles},
    pentominoes,
    placement::{self, RULESETS, Ruleset},
    pursuit,
};

/// One game that can be asked for.
#[derive(Debug)]
pub struct GameEntry {
    /// Its name, then its aliases.
    pub names: &'static [&'static str],
    /// Its name in a sentence.
    pub title: &'static str,
    /// What it is, in a line.
    pub summary: String,
    /// The options that it takes, by their names in JSON.
    pub options: Vec<&'static str>,
    pub(crate) kind: Kind,
}

/// How a game's board is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Placement(&'static Ruleset),
    Tiles,
    ArcKayles,
    Nim,
    Pentominoes,
    Animal,
    /// An animal game whose shape is a row, with the length that the name implies.
    InARow(Option<u64>),
    Qubic,
    Positional,
    Quadraphage,
    Boxes,
}

impl GameEntry {
    /// Its main name.
    pub const fn name(&self) -> &'static str {
        self.names[0]
    }

    /// The game's name in `rules`, where `tic-tac-toe` is `animal`.
    pub const fn rules_name(&self) -> &'static str {
        if matches!(self.kind, Kind::InARow(_)) { "animal" } else { self.name() }
    }
}

/// Every game.
pub fn games() -> &'static [GameEntry] {
    static GAMES: LazyLock<Vec<GameEntry>> = LazyLock::new(|| {
        RULESETS.iter().map(|ruleset| of_ruleset(ruleset)).chain(others()).collect()
    });
    &GAMES
}

fn of_ruleset(ruleset: &'static Ruleset) -> GameEntry {
    let joins: &[_] = if packing::may_wrap(ruleset) { &["cylinder", "torus"] } else { &[] };
    GameEntry {
        names: ruleset.names,
        title: ruleset.title,
        summary: format!("A move takes {}.", ruleset.a_move_is),
        options: [placement::Position::options(ruleset), joins].concat(),
        kind: Kind::Placement(ruleset),
    }
}

fn others() -> impl Iterator<Item = GameEntry> {
    let entry = |kind, names, title, options: &[&'static str], summary: &str| GameEntry {
        names,
        title,
        summary: summary.into(),
        options: options.into(),
        kind,
    };
    let in_a_row = |option: &&'static str| if *option == "shape" { "k" } else { *option };
    let in_a_row: Vec<_> = achievement::ANIMAL_OPTIONS.iter().map(in_a_row).collect();
    [
        entry(
            Kind::Tiles,
            &[Tiles::GAME],
            "Tiles",
            Tiles::OPTIONS,
            "A move places one of the tiles that you give.",
        ),
        entry(
            Kind::ArcKayles,
            &[Graph::GAME],
            "Arc Kayles",
            Graph::OPTIONS,
            "Cram on a graph: a move takes the two ends of an edge.",
        ),
        entry(
            Kind::Nim,
            &["nim"],
            "Nim",
            placement::Nim::OPTIONS,
            "A move takes any number of counters from one heap.",
        ),
        entry(
            Kind::Pentominoes,
            &["pentominoes", "pentomino", "pentominos"],
            "Pentominoes",
            pentominoes::OPTIONS,
            "Golomb's game: a move places any unused pentomino.",
        ),
        entry(
            Kind::Animal,
            &["animal", "animals", "polyomino"],
            "Animal",
            achievement::ANIMAL_OPTIONS,
            "Harary's game: whoever first owns a copy of a shape wins.",
        ),
        entry(
            Kind::InARow(None),
            &["mnk"],
            "The m,n,k-game",
            &in_a_row,
            "Whoever first has k in a row, a column or a diagonal wins.",
        ),
        entry(
            Kind::InARow(Some(3)),
            &["tic-tac-toe", "noughts-and-crosses"],
            "Tic-tac-toe",
            &in_a_row,
            "Whoever first has three in a row wins.",
        ),
        entry(
            Kind::InARow(Some(5)),
            &["gomoku"],
            "Gomoku",
            &in_a_row,
            "Whoever first has five or more in a row wins.",
        ),
        entry(
            Kind::Qubic,
            &["qubic"],
            "Qubic",
            achievement::CUBE_OPTIONS,
            "Whoever first owns a line through a cube wins.",
        ),
        entry(
            Kind::Positional,
            &["positional"],
            "A positional game",
            achievement::PG_OPTIONS,
            "Any game of winning sets, from a .pg file.",
        ),
        entry(
            Kind::Quadraphage,
            &["quadraphage"],
            "Quadraphage",
            pursuit::OPTIONS,
            "The eater takes cells away, to trap a chess piece that runs for the border.",
        ),
        entry(
            Kind::Boxes,
            &["dots-and-boxes", "boxes"],
            "Dots and boxes",
            boxes::OPTIONS,
            "A move joins two dots. Whoever closes a box takes it, and moves again.",
        ),
    ]
    .into_iter()
}

/// The game with this name, alias or title, however its letters are cased and its words joined.
pub fn named(name: &str) -> Option<&'static GameEntry> {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|byte| !b" -_,'".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    let is_it = |known: &&str| letters(known).eq(letters(name));
    games().iter().find(|game| game.names.iter().chain([&game.title]).any(is_it))
}

/// The game with this name or alias. The error for any other name suggests one.
pub fn find_game(name: &str) -> Result<&'static GameEntry, InputError> {
    named(crate::text::clean(name).trim()).ok_or_else(|| {
        let typed = name.trim().to_lowercase();
        let known: Vec<&str> = games().iter().flat_map(|game| game.names).copied().collect();
        let begun = |game: &&GameEntry| typed.len() > 2 && game.name().starts_with(&typed);
        if let Some(game) = games().iter().find(begun) {
            let cause = format!(
                "unknown game {}; did you mean `{}`?",
                InputError::quote(name),
                game.name()
            );
            return InputError::new("game", cause, game.name());
        }
        InputError::unknown_name("game", &typed, &known).within("game")
    })
}
