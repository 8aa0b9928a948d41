//! `gridproof table`: one question over a range of board sizes.

mod format;
mod sides;

use std::{
    io::{self, Write},
    time::Duration,
};

use rules::boxes;
use serde::Serialize;

use self::{format::Format, sides::Sides};
use super::{
    exit::Exit,
    options::{Options, Takes},
    progress,
    resources::Search,
};
use crate::{Answer, InputError, Monitor, Player, Solver, Status, Winner};

#[derive(clap::Args)]
#[command(mut_arg("time_limit", |arg| arg.help("The time for each board, after which it shows as ? [default: 10s]")))]
pub struct Args {
    /// Any game of `solve` that is played on a size. For nim the sizes are two heaps
    game: String,
    /// The numbers of rows, such as 2..9, which includes 9
    rows: Sides,
    /// The numbers of columns [default: as many as rows]
    columns: Option<Sides>,
    /// How to print the table
    #[arg(long, value_enum, default_value = "text", conflicts_with = "json")]
    format: Format,
    #[command(flatten)]
    options: Options<Self>,
    #[command(flatten)]
    search: Search,
}

impl Takes for Args {
    const OPTIONS: &[&str] = &["value", "shortest"];
}

const TIME_LIMIT: Duration = Duration::from_secs(10);
const MAX_BOARDS: usize = 100_000;

/// The fact about each board that a table shows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shown {
    Winner,
    Value,
    Length,
    Score,
}

/// One board of a table.
#[derive(Serialize)]
struct Entry {
    rows: usize,
    columns: usize,
    #[serde(flatten)]
    answer: Answer,
}

/// The boards solved, in reading order. An interrupted table lacks its last ones.
struct Table {
    rows: Sides,
    columns: Option<Sides>,
    shown: Shown,
    entries: Vec<Entry>,
}

/// What a table of quadraphage shows of the least square on which the eater wins.
#[derive(Serialize)]
struct LeastTrap {
    at_least: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_most: Option<usize>,
}

impl Table {
    /// An eater's win carries over to every larger square, so each answer bounds the least.
    fn least_trap(&self) -> Option<LeastTrap> {
        let sides = |player| {
            let squares = self
                .entries
                .iter()
                .filter(|entry| entry.rows == entry.columns && self.shown != Shown::Score);
            squares
                .filter(move |entry| entry.answer.winner == Some(Winner::Player(player)))
                .map(|entry| entry.rows)
        };
        let (escape, trap) = (sides(Player::Runner).max(), sides(Player::Eater).min());
        escape
            .or(trap)
            .map(|_| LeastTrap { at_least: escape.map_or(1, |side| side + 1), at_most: trap })
    }
}

pub fn run(args: &Args, monitor: &Monitor) -> anyhow::Result<Exit> {
    let format = if args.search.json { Format::Json } else { args.format };
    let sizes = args.sizes(format)?;
    let question = args.options.question(&args.game, &[])?;
    let mut solver = Solver::new(
        &args
            .search
            .remembering(monitor)
            .time(args.search.resources.time_limit.unwrap_or(TIME_LIMIT)),
    );
    let mut table =
        Table { rows: args.rows, columns: args.columns, shown: args.shown(), entries: Vec::new() };
    let mut exit = Exit::Answered;
    for (rows, columns) in sizes {
        let board = args.board(rows, columns);
        let answer = progress::during(&format!("Solving {board}"), monitor, || {
            solver.solve(&question.clone().board(&board))
        })?;
        if answer.status != Status::Solved {
            exit = Exit::Unknown;
        }
        table.entries.push(Entry { rows, columns, answer });
        if monitor.is_cancelled() || exit == Exit::Unknown && format == Format::Bfile {
            break;
        }
    }
    io::stdout().write_all(format.print(&table)?.as_bytes())?;
    Ok(exit)
}

impl Args {
    fn sizes(&self, format: Format) -> Result<Vec<(usize, usize)>, InputError> {
        let columns = self.columns.map_or(1, Sides::count);
        if self.rows.count().saturating_mul(columns) > MAX_BOARDS {
            let cause = format!("a table may have at most {MAX_BOARDS} boards");
            return Err(InputError::new("the sizes", cause, "gridproof table cram 2..5 2..7"));
        }
        if format == Format::Bfile && self.rows.count() > 1 && columns > 1 {
            let cause = "a b-file is one sequence, so fix the rows or the columns";
            return Err(InputError::new(
                "--format",
                cause,
                "gridproof table cram 3 1..12 --value --format bfile",
            ));
        }
        let row = |rows| {
            self.columns.map_or(rows..=rows, Sides::range).map(move |columns| (rows, columns))
        };
        Ok(self.rows.range().flat_map(row).collect())
    }

    fn board(&self, rows: usize, columns: usize) -> String {
        match self.game.to_lowercase().as_str() {
            "nim" => format!("{rows},{columns}"),
            "qubic" => format!("{rows}x{columns}x{columns}"),
            _ => format!("{rows}x{columns}"),
        }
    }

    fn shown(&self) -> Shown {
        let has = |name| self.options.argument(name).is_some();
        match () {
            _ if has("scoring") => Shown::Score,
            _ if notation::find_game(&self.game).is_ok_and(|game| game.name() == boxes::NAME) => {
                Shown::Score
            }
            _ if has("value") => Shown::Value,
            _ if has("shortest") => Shown::Length,
            _ => Shown::Winner,
        }
    }
}
