//! `gridproof solve`: one question.

use std::path::PathBuf;

use clap::{Parser, ValueHint};
use gridproof::{Monitor, Question, Status};
use indicatif::DecimalBytes;
use rules::{InputError, Setup};

use crate::{
    Command, Exit, files,
    options::{Optional, Search, Variant},
    progress, report,
};

#[derive(clap::Args)]
pub struct Args {
    /// cram, domineering, nimbi, partisan-nimbi, bynum, nim, pentominoes, animal, qubic, positional,
    /// quadraphage or dots-and-boxes
    #[arg(required_unless_present = "batch")]
    game: Option<String>,
    /// A size (5x7: rows by columns), a picture ('..#|...'), @FILE, - for standard input, or
    /// infinite. Several boards of a placement game are played as one sum
    #[arg(value_name = "BOARD")]
    boards: Vec<String>,
    /// Play these moves first, such as "b1-b2 c3-d3"
    #[arg(long)]
    moves: Vec<String>,
    /// List every winning move
    #[arg(long)]
    all_moves: bool,
    /// Write a proof that `gridproof check` accepts
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub proof: Option<PathBuf>,
    /// Answer a question for each line of FILE, whose words are added to these
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub batch: Option<PathBuf>,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    pub search: Search,
}

impl Args {
    /// The arguments in one of gridproof's own questions, whose words have no blanks.
    pub fn from_line(line: &str) -> Self {
        match Command::parse_from(["gridproof", "solve"].into_iter().chain(line.split(' '))) {
            Command::Solve(args) => *args,
            _ => unreachable!("the command is `solve`"),
        }
    }

    /// The position asked about.
    pub fn setup(&self) -> Result<Setup, InputError> {
        self.variant.rules.setup(
            self.game.as_deref().unwrap_or_default(),
            &self.boards,
            &self.moves,
        )
    }

    pub fn question(&self) -> Result<Question, InputError> {
        let mut question = self.variant.question(self.game.as_deref().unwrap_or_default())?;
        for board in &self.boards {
            question = question.board(files::expand(board)?);
        }
        for moves in &self.moves {
            question = question.moves(files::expand(moves)?);
        }
        Ok(question
            .when(self.all_moves, Question::all_moves)
            .when(self.proof.is_some(), Question::proof))
    }
}

pub fn run(args: &Args, monitor: &Monitor) -> anyhow::Result<Exit> {
    let question = args.question()?;
    let output = args.proof.as_deref().map(files::Output::new).transpose()?;
    let limits = args.search.remembering(monitor);
    let answer = progress::during("Solving", monitor, || gridproof::solve(&question, &limits))?;
    // Each of the two results is delivered even if the other cannot be.
    let written = output
        .zip(answer.proof.as_ref())
        .map(|(output, proof)| output.write(proof).map(|()| proof.len()));
    report(&answer, args.search.json)?;
    if let Some(path) = &args.proof {
        match written.transpose()? {
            Some(size) => {
                eprintln!("Wrote the proof to {} ({}).", path.display(), DecimalBytes(size as u64))
            }
            None => eprintln!("No proof was written."),
        }
    }
    let whole = answer.status == Status::Solved && answer.proof.is_some() == args.proof.is_some();
    Ok(if whole { Exit::Answered } else { Exit::Unknown })
}
