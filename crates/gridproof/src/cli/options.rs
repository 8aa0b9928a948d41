//! The options of a question, as flags. Each is declared once, in the library.

use std::{collections::HashMap, marker::PhantomData};

use clap::{Arg, ArgAction, ArgMatches, Command, builder::PossibleValuesParser};

use super::{files, print::say};
use crate::{GameInfo, InputError, OptionInfo, OptionKind, Question};

/// Which options a command takes beyond those that set the rules.
pub trait Takes {
    /// `moves`, and what it can be asked.
    const OPTIONS: &[&str];
}

/// The options that were given to the command `C`, each with its argument.
pub struct Options<C> {
    given: Vec<(&'static str, String)>,
    command: PhantomData<C>,
}

impl<C: Takes> Options<C> {
    fn taken() -> impl Iterator<Item = OptionInfo> {
        let sets_rules = |option: &OptionInfo| !option.asks() && option.name() != "moves";
        OptionInfo::all().filter(move |it| sets_rules(it) || C::OPTIONS.contains(&it.name()))
    }

    /// The question about `game` on `boards`, with any files read.
    pub fn question(&self, game: &str, boards: &[String]) -> Result<Question, InputError> {
        let mut question = Question::new(game);
        for board in boards {
            question = question.board(files::expand(board)?);
        }
        for (name, argument) in &self.given {
            question = question.option(name, &files::expand(argument)?)?;
        }
        Ok(question)
    }

    /// The argument of the option `name`, if it was given.
    pub fn argument(&self, name: &str) -> Option<&str> {
        self.given.iter().rfind(|option| option.0 == name).map(|option| option.1.as_str())
    }

    /// The names of those that were given.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.given.iter().map(|option| option.0)
    }
}

impl<C: Takes> clap::Args for Options<C> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::taken().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<C: Takes> clap::FromArgMatches for Options<C> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |option: OptionInfo| {
            let (name, is_flag) = (option.name(), option.kind() == OptionKind::Flag);
            let arguments = matches.get_raw(name).filter(|_| !is_flag || matches.get_flag(name));
            arguments.into_iter().flatten().map(move |text| (name, text.to_string_lossy().into()))
        };
        Ok(Self { given: Self::taken().flat_map(given).collect(), command: PhantomData })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|options| *self = options)
    }
}

fn flag(option: OptionInfo) -> Arg {
    let long = |name: &str| name.replace('_', "-");
    let flag = Arg::new(option.name())
        .long(long(option.name()))
        .help(option.help())
        .help_heading(option.group());
    let flag = flag.aliases(option.aliases().iter().copied().map(long));
    match option.kind() {
        OptionKind::Flag => flag.action(ArgAction::SetTrue),
        OptionKind::Number => flag.value_name(option.argument()).allow_negative_numbers(true),
        OptionKind::Text => flag.value_name(option.argument()),
        OptionKind::Texts => flag.value_name(option.argument()).action(ArgAction::Append),
    }
}

/// The flags of a command that keep only their last argument: the main spelling of each spelling.
pub struct Repeats(HashMap<String, String>);

impl Repeats {
    pub fn of(command: &Command) -> Self {
        let mut spellings = HashMap::new();
        for flag in command.get_arguments().filter(|it| matches!(it.get_action(), ArgAction::Set)) {
            let Some(long) = flag.get_long() else { continue };
            let longs = flag.get_all_aliases().into_iter().flatten().chain([long]);
            let all = longs
                .map(|it| format!("--{it}"))
                .chain(flag.get_short().map(|it| format!("-{it}")));
            spellings.extend(all.map(|spelling| (spelling, format!("--{long}"))));
        }
        Self(spellings)
    }

    /// Says so if one of them stands twice among `words`.
    pub fn warn<'a>(&self, words: impl Iterator<Item = &'a str>) {
        let mut seen = Vec::new();
        for flag in words
            .take_while(|&word| word != "--")
            .filter_map(|it| self.0.get(it.split('=').next()?))
        {
            if seen.iter().filter(|&&earlier| earlier == flag).count() == 1 {
                say(format_args!(
                    "warning: {flag} is given more than once, and only the last counts."
                ));
            }
            seen.push(flag);
        }
    }
}

/// The command with the games' names listed, for a shell to complete. The real command takes any
/// text there, so that the library can explain a wrong name.
pub fn with_game_names(command: Command) -> Command {
    let list = |game: Arg| {
        game.value_parser(PossibleValuesParser::new(
            GameInfo::all()
                .flat_map(|it| [it.name()].into_iter().chain(it.aliases().iter().copied())),
        ))
    };
    command.mut_subcommands(|sub| {
        sub.mut_args(|arg| if arg.get_id() == "game" { list(arg) } else { arg })
    })
}
