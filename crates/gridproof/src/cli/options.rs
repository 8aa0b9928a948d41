//! The options that several commands share.

use std::{num::NonZero, thread, time::Duration};

use clap::builder::PossibleValuesParser;
use gridproof::{Limits, Monitor, Question};
use rules::{InputError, Setup};

use crate::{files, store};

/// The variant of a game, and what to find out about it.
#[derive(clap::Args)]
pub struct Variant {
    /// Also find the nimber, or a partisan game's canonical form
    #[arg(long)]
    pub value: bool,
    /// Also find the length of the quickest win
    #[arg(long)]
    pub shortest: bool,
    #[command(flatten)]
    pub rules: Rules,
}

/// The variant of a game.
#[derive(clap::Args)]
pub struct Rules {
    /// Who moves first: vertical or horizontal, O or X, eater or runner
    #[arg(long, value_name = "PLAYER")]
    first: Option<String>,

    /// The last player to move loses
    #[arg(long, alias = "misère", help_heading = "Placement games")]
    misere: bool,
    /// Cram: the second move may not be the half-turn image of the first
    #[arg(long, help_heading = "Placement games")]
    no_echo: bool,
    /// Cram: the first move may not be its own half-turn image
    #[arg(long, alias = "no-center", help_heading = "Placement games")]
    no_centre: bool,
    /// Pentominoes: the pieces in play, such as FILN [default: all twelve]
    #[arg(long, value_name = "LETTERS", help_heading = "Placement games")]
    pieces: Option<String>,

    /// The animal: a name (skinny, L, row4), a picture ('##.|.##') or @FILE
    #[arg(long, help_heading = "Achievement games")]
    shape: Option<String>,
    /// X only blocks
    #[arg(long, help_heading = "Achievement games")]
    weak: bool,
    /// Whoever completes the shape loses
    #[arg(long, help_heading = "Achievement games")]
    avoid: bool,
    /// The board wraps round both ways
    #[arg(long, help_heading = "Achievement games")]
    torus: bool,

    /// The fleeing piece: king, duke, knight, rook, bishop or queen
    #[arg(long, help_heading = "Quadraphage")]
    piece: Option<String>,
    /// The fleeing piece leaps A cells one way and B the other
    #[arg(long, value_name = "A,B", help_heading = "Quadraphage")]
    leap: Option<String>,
    /// The cells eaten in a turn
    #[arg(long, value_name = "Q", value_parser = count, allow_negative_numbers = true, help_heading = "Quadraphage")]
    quads: Option<u64>,
    /// How far a rook, bishop or queen may slide
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true, help_heading = "Quadraphage")]
    range: Option<u64>,
    /// Silverman's game: the king scores the quads on the board when he escapes
    #[arg(long, help_heading = "Quadraphage")]
    pub scoring: bool,
}

impl Variant {
    /// A question about this variant of `game`, with no board yet.
    pub fn question(&self, game: &str) -> Result<Question, InputError> {
        let setup = self.rules.setup(game, &[], &[])?;
        Ok(Question::new(game)
            .when(self.value, Question::value)
            .when(self.shortest, Question::shortest)
            .when(setup.misere, Question::misere)
            .when(setup.no_echo, Question::no_echo)
            .when(setup.no_centre, Question::no_centre)
            .when(setup.weak, Question::weak)
            .when(setup.avoid, Question::avoid)
            .when(setup.torus, Question::torus)
            .when(setup.scoring, Question::scoring)
            .with(setup.pieces, Question::pieces)
            .with(setup.shape, Question::shape)
            .with(setup.first, Question::first)
            .with(setup.piece, Question::piece)
            .with(setup.leap, Question::leap)
            .with(setup.quads, Question::quads)
            .with(setup.range, Question::range))
    }
}

impl Rules {
    /// This variant of `game` on `boards`, after `moves`, with any files read.
    pub fn setup(
        &self,
        game: &str,
        boards: &[String],
        moves: &[String],
    ) -> Result<Setup, InputError> {
        let mut setup = Setup {
            game: game.into(),
            boards: boards.iter().map(|board| files::expand(board)).collect::<Result<_, _>>()?,
            moves: Vec::new(),
            first: self.first.clone(),
            misere: self.misere,
            no_echo: self.no_echo,
            no_centre: self.no_centre,
            pieces: self.pieces.clone(),
            shape: self.shape.as_deref().map(files::expand).transpose()?,
            weak: self.weak,
            avoid: self.avoid,
            torus: self.torus,
            piece: self.piece.clone(),
            leap: self.leap.clone(),
            quads: self.quads,
            range: self.range,
            scoring: self.scoring,
            ..Setup::default()
        };
        for text in moves {
            setup.moves.extend(notation::split_moves(&files::expand(text)?));
        }
        Ok(setup)
    }
}

/// The threads and memory of a command that drives the engines itself.
#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Resources {
    /// How many threads search [default: all]
    #[arg(long, value_name = "N", value_parser = threads, allow_negative_numbers = true)]
    threads: Option<usize>,
    /// The most memory for the whole process, such as 2GB [default: half of the machine]
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    memory: Option<u64>,
}

impl Resources {
    /// These, with so many threads and bytes for what was not given.
    pub fn or(&self, (threads, memory): (Option<usize>, Option<u64>)) -> Self {
        Self { threads: self.threads.or(threads), memory: self.memory.or(memory) }
    }

    pub fn threads(&self) -> usize {
        self.threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, NonZero::get))
    }

    /// The memory that is left for tables.
    pub fn allowance(&self) -> usize {
        engine::memory::allowance(self.memory, self.threads())
    }
}

/// The limits of a search, and the form of its result.
#[derive(clap::Args)]
#[command(next_help_heading = "Limits and output")]
pub struct Search {
    /// How many threads search [default: all]
    #[arg(long, value_name = "N", value_parser = threads, allow_negative_numbers = true)]
    pub threads: Option<usize>,
    /// The most memory for the whole process, such as 2GB [default: half of the machine]
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    pub memory: Option<u64>,
    /// Answer `unknown` after this long, such as 30s or 2h
    #[arg(long, value_name = "TIME", value_parser = time, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

impl Search {
    pub fn limits(&self, monitor: &Monitor) -> Limits {
        Limits::default()
            .monitor(monitor)
            .with(self.threads, Limits::threads)
            .with(self.memory, Limits::memory)
            .with(self.time_limit, Limits::time)
    }

    /// The same, with the user's store.
    pub fn remembering(&self, monitor: &Monitor) -> Limits {
        self.limits(monitor).with(store::chosen().as_ref(), Limits::store)
    }
}

/// Calls a builder's method only if its option was given.
pub trait Optional: Sized {
    fn when(self, given: bool, set: fn(Self) -> Self) -> Self {
        if given { set(self) } else { self }
    }

    fn with<T>(self, given: Option<T>, set: fn(Self, T) -> Self) -> Self {
        given.into_iter().fold(self, set)
    }
}

impl Optional for Question {}
impl Optional for Limits {}

/// The command with the games' names listed, for a shell to complete. The real command takes any
/// text there, so that the library can explain a wrong name.
pub fn with_game_names(command: clap::Command) -> clap::Command {
    let list = |game: clap::Arg| {
        game.value_parser(PossibleValuesParser::new(
            notation::games().iter().flat_map(|game| game.names),
        ))
    };
    ["solve", "table", "play"].iter().fold(command, |command, name| {
        command.mut_subcommand(name, |sub| {
            sub.mut_args(|arg| if arg.get_id() == "game" { list(arg) } else { arg })
        })
    })
}

fn count(text: &str) -> Result<u64, &'static str> {
    text.trim().replace('_', "").parse().or(Err("give a whole number, such as 3"))
}

pub fn threads(text: &str) -> Result<usize, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|n| (1..=1024).contains(n))
        .ok_or("give a number from 1 to 1024, such as 4")
}

pub fn memory(text: &str) -> Result<u64, &'static str> {
    let bytes = parse_size::parse_size(text.trim()).ok().filter(|&bytes| bytes >= 1_000_000);
    bytes.ok_or("give a size of at least 1MB, with its unit, such as 2GB")
}

pub fn time(text: &str) -> Result<Duration, &'static str> {
    let seconds =
        text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let with_unit = || {
        humantime::parse_duration(text.trim())
            .or_else(|_| humantime::parse_duration(&text.to_lowercase()))
            .ok()
    };
    seconds.or_else(with_unit).ok_or("give a time such as 30s, 10m or 2h")
}
