//! `gridproof table`: one question over a range of board sizes.

use std::{iter, ops::RangeInclusive, path::PathBuf, time::Duration};

use clap::ValueHint;

use super::{
    exit::Exit,
    options::{Options, Takes},
    print::say,
    progress,
    resources::Search,
    rows,
};
use crate::{
    Field, Monitor, Table, TableEntry, TableFormat,
    output::{Output, make_folder},
    words::flag,
};

#[derive(clap::Args)]
#[command(
    after_help = EXAMPLES,
    mut_arg("time_limit", |arg| arg.help("The time for each board, after which it shows as ? [default: 10s]"))
)]
pub struct Args {
    /// Any game of `solve` that is played on a size. For nim the sizes are two heaps
    game: String,
    /// The numbers of rows, such as 2..9, which includes 9
    #[arg(value_parser = rows::range)]
    rows: RangeInclusive<usize>,
    /// The numbers of columns [default: as many as rows]
    #[arg(value_parser = rows::range)]
    columns: Option<RangeInclusive<usize>>,
    /// The field of each answer to show, such as temperature, mean, genus or length
    #[arg(long, alias = "show", value_parser = field)]
    field: Option<Field>,
    /// text, csv, spreadsheet (CSV in which values stay text), json, latex or bfile
    #[arg(long, value_parser = rows::format, default_value = "text", conflicts_with = "json")]
    format: TableFormat,
    /// Write a proof for each board to this folder, as ROWSxCOLUMNS.proof
    #[arg(long, alias = "proof", value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    proofs: Option<PathBuf>,
    #[command(flatten)]
    options: Options<Self>,
    #[command(flatten)]
    search: Search,
}

impl Takes for Args {
    const OPTIONS: &[&str] = &["value", "shortest", "genus"];
}

const EXAMPLES: &str = "\
Examples:
  gridproof table cram 2..5 2..7 --value
  gridproof table domineering 2 1..12 --field temperature --format latex
  gridproof table cram 1 1..1000000 --format bfile
  gridproof table animal 3..5 --shape knobby --proofs knobby";

const TIME_LIMIT: Duration = Duration::from_secs(10);

fn field(text: &str) -> Result<Field, String> {
    let names = || Vec::from_iter(Field::all().map(Field::name)).join(", ");
    Field::named(text).ok_or_else(|| format!("give one of {}", names()))
}

pub fn run(args: &Args, monitor: &Monitor) -> anyhow::Result<Exit> {
    let format = if args.search.json { TableFormat::Json } else { args.format };
    let question = args.options.question(&args.game, &[])?;
    let question = if args.proofs.is_some() { question.proof() } else { question };
    let table = Table::new(question, args.rows.clone()).format(format);
    let table = args.columns.clone().into_iter().fold(table, Table::columns);
    let table = args.field.into_iter().fold(table, Table::field);
    let time = args.search.resources.time_limit.unwrap_or(TIME_LIMIT);
    let limits = args.search.remembering(monitor).time(time);
    let mut entries = table.entries(&limits)?;
    args.proofs.as_deref().map(make_folder).transpose()?;

    let mut exit = Exit::Answered;
    let next = || {
        let mut entry = progress::during("Solving", monitor, || entries.next())?;
        entry.answer = entry.answer.map(|answer| answer.worded(flag));
        let delivered = args.deliver(&mut entry);
        let size = || format!("{}x{}, ", entry.rows, entry.columns);
        exit = exit.and(delivered.unwrap_or_else(|error| Exit::of_error(&error, &size())));
        Some(entry)
    };
    rows::print(|out| table.write(iter::from_fn(next), out))?;
    if matches!(format, TableFormat::Csv | TableFormat::Spreadsheet | TableFormat::Bfile) {
        table.period().into_iter().for_each(say);
    }
    Ok(exit)
}

impl Args {
    /// Writes a board's proof if one is wanted, and gives its status.
    fn deliver(&self, entry: &mut TableEntry) -> anyhow::Result<Exit> {
        entry.error.clone().map_or(Ok(()), Err)?;
        let (Some(folder), true) = (&self.proofs, entry.is_solved()) else {
            return Ok(if entry.is_solved() { Exit::Answered } else { Exit::Unknown });
        };
        let size = format!("{}x{}", entry.rows, entry.columns);
        let Some(proof) = entry.answer.as_mut().and_then(|answer| answer.proof.take()) else {
            let notes = entry.answer.iter().flat_map(|answer| answer.notes.last());
            say(format_args!("{size} has no proof. {}", String::from_iter(notes.cloned())));
            return Ok(Exit::Unknown);
        };
        Output::new(&folder.join(format!("{size}.proof")))?.write(&proof)?;
        Ok(Exit::Answered)
    }
}
