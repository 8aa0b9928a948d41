//! `gridproof puzzles`: positions with one best move, for a class.

use std::path::PathBuf;

use clap::ValueHint;

use super::{
    exit::Exit,
    figure_file::FigureFile,
    options::{Options, Takes},
    print::{report, say},
    progress,
    resources::Search,
};
use crate::{Monitor, Puzzles, words::flag};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridproof puzzles domineering 5x5 --win-in 3 -o sheet.svg --answers answers.svg"
)]
pub struct Args {
    /// Any game that `solve` takes, if it is won or lost on a finite board
    game: String,
    /// The board on which random games are played, as for `solve`
    #[arg(value_name = "BOARD")]
    boards: Vec<String>,
    /// The turns of his own in which the player to move wins
    #[arg(long, value_name = "N", default_value_t = 2)]
    win_in: u64,
    /// How many puzzles
    #[arg(long, value_name = "K", default_value_t = 6)]
    count: usize,
    /// The same seed gives the same puzzles
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Also write a sheet to print: .svg, .png, .tex or .tikz
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Also write a sheet of the answers
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    answers: Option<PathBuf>,
    #[command(flatten)]
    options: Options<Self>,
    #[command(flatten)]
    search: Search,
}

impl Takes for Args {
    const OPTIONS: &[&str] = &["moves"];
}

pub fn run(args: &Args, monitor: &Monitor) -> anyhow::Result<Exit> {
    let (question, limits) =
        (args.options.question(&args.game, &args.boards)?, args.search.limits(monitor));
    let file = |path: &Option<PathBuf>| {
        path.as_deref().map(|it| FigureFile::new(Some(it), None)).transpose()
    };
    let (sheet, answers) = (file(&args.output)?, file(&args.answers)?);
    let puzzles = progress::during("Searching", monitor, || {
        Puzzles::find(&question, args.win_in, args.count, args.seed, &limits)
    })?;
    report(&puzzles, args.search.json)?;
    sheet.iter().try_for_each(|file| file.write(&puzzles.sheet()?))?;
    answers.iter().try_for_each(|file| file.write(&puzzles.answers()?))?;
    let Some(stop) = &puzzles.stop else { return Ok(Exit::Answered) };
    say(format_args!("Found {} of {}: {}.", puzzles.found.len(), args.count, stop.worded(flag)));
    Ok(Exit::Unknown)
}
