//! `gridproof draw`: a position, a game, a paving or a thermograph, as a figure.

mod png;
mod svg;
mod tikz;

use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use clap::{ValueEnum, ValueHint};
use engine::{Budget, Stop, achievement::plane::Paving};
use rules::{Asks, Grid, InputError, Position, Setup, achievement::Goal};
use serde::Deserialize;

use crate::{
    Exit,
    analyst::Analyst,
    files,
    options::{self, Resources, Rules},
    record::{Record, afresh},
    scene::{Scene, Style},
};

/// The side of a cell on a screen.
const PIXELS: f32 = 40.0;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Any game that `solve` takes, or `paving`, or `thermograph`
    subject: String,
    /// A game's boards; a paving's animal, and its size if not 8x8; a thermograph's value
    #[arg(value_name = "BOARD")]
    boards: Vec<String>,
    /// Draw these moves, each with its number
    #[arg(long)]
    moves: Vec<String>,
    /// The file to write: .svg, .png, .tex or .tikz [default: standard output]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// The format, if the file's name does not tell it [default: svg]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Leave out the numbers of the moves
    #[arg(long)]
    no_numbers: bool,
    /// Leave out the names of the rows and columns
    #[arg(long)]
    no_labels: bool,
    /// How many cells of the plane to show on each side of the play
    #[arg(long, value_name = "N", default_value_t = Style::default().radius, value_parser = clap::value_parser!(u8).range(1..=i64::from(Style::MAX_RADIUS)))]
    radius: u8,
    /// Draw the thermograph of a partisan position instead of its board
    #[arg(long)]
    thermograph: bool,
    /// Give up the search for a value or a paving after this long
    #[arg(long, value_name = "TIME", value_parser = options::time, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    resources: Resources,
}

const EXAMPLES: &str = "\
Examples:
  gridproof draw animal 5x5 --shape knobby --moves 'c3 b3 c2 c4' -o game.svg
  gridproof draw paving fatty 6x8 -o bricks.png
  gridproof draw thermograph '{3|{1|0}}' -o value.tex
  gridproof draw domineering 2x5 --thermograph -o 2x5.tex";

/// A kind of figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Svg,
    Png,
    #[value(alias = "tex")]
    Tikz,
}

impl Format {
    pub fn write(self, scene: &Scene) -> Vec<u8> {
        match self {
            Self::Svg => svg::write(scene).into(),
            Self::Png => png::write(scene),
            Self::Tikz => tikz::write(scene).into(),
        }
    }

    pub const fn media_type(self) -> &'static str {
        match self {
            Self::Svg => "image/svg+xml",
            Self::Png => "image/png",
            Self::Tikz => "text/x-tex; charset=utf-8",
        }
    }

    fn of_file(path: &Path) -> Result<Self, InputError> {
        let ending = path.extension().unwrap_or_default().to_string_lossy();
        Self::from_str(&ending, true).map_err(|_| {
            let cause = "its name does not end in .svg, .png, .tex or .tikz, so give --format";
            InputError::new(format!("file `{}`", path.display()), cause, "-o board.svg")
        })
    }
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let path = args.output.as_deref().filter(|path| *path != Path::new("-"));
    let format = match (args.format, path) {
        (Some(format), _) => format,
        (None, Some(path)) => Format::of_file(path)?,
        (None, None) => Format::Svg,
    };
    if format == Format::Png && path.is_none() && io::stdout().is_terminal() {
        return Err(
            InputError::new("--format", "a terminal cannot show a PNG", "-o board.png").into()
        );
    }
    let output = path.map(files::Output::new).transpose()?;
    let figure = match args.scene()? {
        Ok(scene) => format.write(&scene),
        Err(stop) => {
            eprintln!("Nothing was drawn: {stop}.");
            return Ok(Exit::Unknown);
        }
    };
    match output {
        Some(output) => output.write(&figure)?,
        None => io::stdout().write_all(&figure)?,
    }
    Ok(Exit::Answered)
}

/// A picture, unless the search for what it shows has failed.
type Found = Result<Scene, Stop>;

impl Args {
    fn scene(&self) -> Result<Found, InputError> {
        let setup = self.rules.setup(&self.subject, &self.boards, &self.moves)?;
        match self.subject.trim().to_lowercase().as_str() {
            "paving" => self.paving(&setup),
            "thermograph" => value_thermograph(&setup).map(Ok),
            _ if self.thermograph => self.position_thermograph(&setup),
            _ => {
                let (labels, numbers) = (!self.no_labels, !self.no_numbers);
                let style = Style { labels, numbers, radius: self.radius, playable: false };
                Scene::of(&Record::parse(&setup)?, style, None).map(Ok)
            }
        }
    }

    fn paving(&self, setup: &Setup) -> Result<Found, InputError> {
        const EXAMPLE: &str = "gridproof draw paving fatty 6x8";
        setup.allow_only(&["shape"])?;
        let words: Vec<String> = setup
            .shape
            .iter()
            .cloned()
            .chain(notation::join_boards(&setup.boards).into_iter().map(Into::into))
            .collect();
        let (shape, size) = match &words[..] {
            [shape] => (shape, Some(vec![8, 8])),
            [shape, size] => (shape, notation::read_size(size)),
            _ => {
                return Err(InputError::new(
                    "paving",
                    "give an animal, and a size if you like",
                    EXAMPLE,
                ));
            }
        };
        let goal = notation::read_goal(shape)?;
        let Some(&[rows @ 1..=100, cols @ 1..=100]) = size.as_deref() else {
            return Err(InputError::new(
                "size",
                "give rows by columns, each from 1 to 100",
                EXAMPLE,
            ));
        };
        let budget = Budget::new(1, self.resources.allowance()).renewed(self.time_limit);
        let none = Stop::Beyond("no paving was found that blocks this animal; a winner has none");
        let found = Paving::find(&goal, &mut budget.meter()).and_then(|found| found.ok_or(none));
        Ok(found.map(|paving| Scene::paving(&paving, &goal, rows, cols)))
    }

    fn position_thermograph(&self, setup: &Setup) -> Result<Found, InputError> {
        let position = afresh(Record::parse(setup)?.now())?;
        if !matches!(&position, Position::Placement(it) if it.ruleset.partisan && !it.misere) {
            let cause = "only a partisan game in normal play has a thermograph";
            return Err(InputError::new(
                "--thermograph",
                cause,
                "gridproof draw domineering 2x5 --thermograph",
            ));
        }
        let mut analyst = Analyst::new(self.resources.threads(), self.resources.allowance());
        let asks = Asks { value: true, ..Asks::default() };
        Ok(analyst.solve(&position, asks, self.time_limit.unwrap_or(Duration::MAX)).and_then(
            |found| {
                let value = found.value.ok_or(found.unfinished.unwrap_or(Stop::Memory))?;
                Ok(Scene::thermograph(&value))
            },
        ))
    }
}

fn value_thermograph(setup: &Setup) -> Result<Scene, InputError> {
    const EXAMPLE: &str = "gridproof draw thermograph '{3|{1|0}}'";
    setup.allow_only(&[])?;
    let value = setup.boards.join(" ").parse::<values::Game>();
    Ok(Scene::thermograph(&value.map_err(|error| InputError::new("value", error, EXAMPLE))?))
}
