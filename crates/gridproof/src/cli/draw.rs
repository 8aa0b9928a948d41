//! `gridproof draw`: a position, a game, an explanation, a paving or a thermograph, as a figure.

use std::path::PathBuf;

use clap::ValueHint;

use super::{
    exit::Exit,
    figure_file::{self, FigureFile},
    files,
    options::{Options, Takes},
    print::say,
    progress,
    resources::Resources,
};
use crate::{
    Answer, Calculator, Error, Figure, Format, Game, InputError, Limits, Monitor, Question, Style,
    solve, words::flag,
};

#[derive(clap::Args)]
#[command(
    after_help = EXAMPLES,
    mut_arg("moves", |arg| arg.help("Draw these moves, each with its number")),
    mut_arg("explain", |arg| arg.help("Solve the position, and draw its regions and its main line"))
)]
pub struct Args {
    /// Any game that `solve` takes, or `paving`, or `thermograph`
    subject: String,
    /// A game's boards; a paving's animal, and its size if not 8x8; a thermograph's value
    #[arg(value_name = "BOARD")]
    boards: Vec<String>,
    /// The file to write: .svg, .png, .tex or .tikz [default: standard output]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// svg, png or tikz, if the file's name does not tell it [default: svg]
    #[arg(long, value_parser = figure_file::format)]
    format: Option<Format>,
    /// Leave out the numbers of the moves
    #[arg(long)]
    no_numbers: bool,
    /// Leave out the names of the rows and columns
    #[arg(long)]
    no_labels: bool,
    /// How many cells of the plane to show on each side of the play
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = clap::value_parser!(u8).range(1..=40))]
    radius: u8,
    /// Draw the thermograph of a partisan position instead of its board
    #[arg(long, conflicts_with = "explain")]
    thermograph: bool,
    #[command(flatten)]
    options: Options<Self>,
    #[command(flatten)]
    resources: Resources,
}

impl Takes for Args {
    const OPTIONS: &[&str] = &["moves", "explain"];
}

const EXAMPLES: &str = "\
Examples:
  gridproof draw animal 5x5 --shape knobby --moves 'c3 b3 c2 c4' -o game.svg
  gridproof draw cram 2x3 3x3 --explain -o why.svg
  gridproof draw paving fatty 6x8 -o bricks.png
  gridproof draw thermograph '{3|{1|0}}' -o value.tex
  gridproof draw domineering 2x5 --thermograph -o 2x5.tex";

pub fn run(args: &Args, monitor: &Monitor) -> anyhow::Result<Exit> {
    let file = FigureFile::new(args.output.as_deref(), args.format)?;
    let limits = args.resources.over(Limits::default().monitor(monitor));
    match progress::during("Solving", monitor, || args.figure(&limits)) {
        Err(Error::Stopped(stop)) => {
            say(format_args!("Nothing was drawn: {}.", stop.worded(flag)));
            Ok(Exit::Unknown)
        }
        figure => file.write(&figure?).map(|()| Exit::Answered),
    }
}

impl Args {
    fn figure(&self, limits: &Limits) -> Result<Figure, Error> {
        let style =
            Style::default().labels(!self.no_labels).numbers(!self.no_numbers).radius(self.radius);
        let question = || self.options.question(&self.subject, &self.boards);
        match self.subject.trim().to_lowercase().as_str() {
            "paving" => self.paving(limits),
            "thermograph" => self.value_thermograph(limits),
            _ if self.thermograph => position_thermograph(&question()?, limits),
            _ if self.options.names().any(|name| name == "explain") => {
                Ok(solved(&question()?, limits)?.figure(style)?)
            }
            _ => Ok(Game::new(&question()?)?.figure(style)?),
        }
    }

    fn takes_only(&self, allowed: &[&str]) -> Result<(), InputError> {
        let other = self.options.names().find(|name| !allowed.contains(name));
        other.map_or(Ok(()), |name| {
            Err(InputError::about(name, format!("a {} has no use for it", self.subject), ""))
        })
    }

    fn paving(&self, limits: &Limits) -> Result<Figure, Error> {
        self.takes_only(&["shape"])?;
        let words = self
            .options
            .argument("shape")
            .into_iter()
            .chain(self.boards.iter().map(String::as_str));
        match Vec::from_iter(words)[..] {
            [] => Err(InputError::new(
                "paving",
                "give an animal, and a size if you like",
                "fatty 6x8",
            )
            .into()),
            [shape] => Figure::paving(&files::expand(shape)?, "8x8", limits),
            [shape, ref size @ ..] => {
                Figure::paving(&files::expand(shape)?, &size.join(" "), limits)
            }
        }
    }

    fn value_thermograph(&self, limits: &Limits) -> Result<Figure, Error> {
        self.takes_only(&[])?;
        let words: Vec<_> =
            self.boards.iter().map(|it| files::expand(it)).collect::<Result<_, _>>()?;
        Ok(Calculator::new(limits).value(&words.join(" "))?.figure())
    }
}

fn position_thermograph(question: &Question, limits: &Limits) -> Result<Figure, Error> {
    let none =
        || InputError::about("thermograph", "only a partisan game in normal play has one", "");
    let position = Game::new(question)?.position();
    if matches!(position.to_move(), Some(crate::Player::First)) {
        return Err(none().into());
    }
    match solved(&position.question().value(), limits) {
        Err(Error::Input(_)) => Err(none().into()),
        answer => Ok(answer?.canonical_form().ok_or_else(none)?.figure()),
    }
}

fn solved(question: &Question, limits: &Limits) -> Result<Answer, Error> {
    let mut answer = solve(question, limits)?;
    answer.stop.take().map_or(Ok(answer), |stop| Err(stop.into()))
}
