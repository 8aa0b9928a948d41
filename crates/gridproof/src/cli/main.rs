//! The `gridproof` command.

#![forbid(unsafe_code)]

mod analyst;
mod animals;
mod batch;
mod bench;
mod check;
mod claims;
mod cluster;
mod draw;
mod files;
mod opponent;
mod options;
mod play;
mod progress;
mod record;
mod scene;
mod serve;
mod solve;
mod store;
mod table;

use std::{
    fmt::Display,
    io::{self, Write},
    process::{self, ExitCode},
    thread,
    time::Duration,
};

use clap::{CommandFactory, Parser};
use gridproof::Monitor;
use serde::Serialize;

/// Solves grid games: who wins, how, and where is the proof?
#[derive(Parser)]
#[command(name = "gridproof", version, args_override_self = true, after_help = EXAMPLES)]
enum Command {
    /// Find the winner and a best move
    Solve(Box<solve::Args>),
    /// Check a proof, and say what it proves
    Check(check::Args),
    /// Solve a range of board sizes
    Table(Box<table::Args>),
    /// Derive Harary's classification of the polyominoes
    Animals(animals::Args),
    /// Settle what Gardner's column and Harary's paper assert and ask
    Claims(claims::Args),
    /// Play a game in the terminal
    Play(Box<play::Args>),
    /// Play and explore every game in a browser
    Serve(serve::Args),
    /// Draw a position, a game, a paving or a thermograph as SVG, PNG or TikZ
    Draw(Box<draw::Args>),
    /// List, export or clear the answers and the unfinished searches that are remembered
    Store(store::Args),
    /// Spread one solve over many machines
    Cluster(Box<cluster::Args>),
    /// Run the fixed workload, and report its nodes and time
    Bench(bench::Args),
    /// Print a completion script for a shell
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

const EXAMPLES: &str = "\
Examples:
  gridproof solve cram 5x7 --value
  gridproof solve domineering 8x8 --first vertical
  gridproof solve animal 7x7 --shape skinny --shortest --proof skinny.proof
  gridproof check skinny.proof
  gridproof table quadraphage 4..16 --piece knight --quads 3";

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    Answered = 0,
    Failed = 1,
    BadInput = 2,
    Unknown = 3,
    Interrupted = 130,
}

impl Exit {
    fn of_error(error: &anyhow::Error) -> Self {
        let bad_input = error.is::<gridproof::InputError>() || error.is::<rules::InputError>();
        if bad_input { Self::BadInput } else { Self::Failed }
    }

    /// The status of two jobs together: the graver of the two.
    fn and(self, other: Self) -> Self {
        [Self::Failed, Self::BadInput, Self::Unknown]
            .into_iter()
            .find(|&exit| self == exit || other == exit)
            .unwrap_or(self)
    }
}

fn main() -> ExitCode {
    let command = Command::parse();
    let monitor = Monitor::default();
    stop_on_signal(monitor.clone());
    let exit = run(command, &monitor).unwrap_or_else(|error| {
        // A reader that has gone away, as `head` does, wants no message.
        if error
            .downcast_ref::<io::Error>()
            .is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe)
        {
            eprintln!("error: {error:#}");
        }
        Exit::of_error(&error)
    });
    ExitCode::from(if monitor.is_cancelled() { Exit::Interrupted } else { exit } as u8)
}

fn run(command: Command, monitor: &Monitor) -> anyhow::Result<Exit> {
    match command {
        Command::Solve(args) => match &args.batch {
            Some(file) => batch::run(&args, file, monitor),
            None => solve::run(&args, monitor),
        },
        Command::Check(args) => check::run(&args, monitor),
        Command::Table(args) => table::run(&args, monitor),
        Command::Animals(args) => animals::run(&args, monitor),
        Command::Claims(args) => claims::run(&args, monitor),
        Command::Play(args) => play::run(&args),
        Command::Serve(args) => serve::run(&args),
        Command::Draw(args) => draw::run(&args),
        Command::Store(args) => store::run(&args, monitor),
        Command::Cluster(args) => cluster::run(&args, monitor),
        Command::Bench(args) => bench::run(&args, monitor),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(
                shell,
                &mut options::with_game_names(Command::command()),
                "gridproof",
                &mut script,
            );
            io::stdout().write_all(&script)?;
            Ok(Exit::Answered)
        }
    }
}

/// Makes Ctrl-C and SIGTERM cancel the search, and end the process if that takes too long.
fn stop_on_signal(monitor: Monitor) {
    const GRACE: Duration = Duration::from_millis(600);
    // Without a handler the signal still ends the process, only less tidily.
    let _ = ctrlc::set_handler(move || {
        monitor.cancel();
        thread::sleep(GRACE);
        process::exit(Exit::Interrupted as i32);
    });
}

/// Prints a result on standard output, as text or as one line of JSON.
fn report(result: &(impl Display + Serialize), json: bool) -> anyhow::Result<()> {
    let text = if json { serde_json::to_string(result)? } else { result.to_string() };
    Ok(writeln!(io::stdout(), "{text}")?)
}
