//! `gridproof check`: is this proof right, and of what?

use std::{
    io::{self, Write},
    path::PathBuf,
};

use clap::ValueHint;
use gridproof::Monitor;
use serde_json::json;

use crate::{Exit, files, options::Search, progress, report};

/// The largest proof file.
const MAX_PROOF: u64 = 4 << 30;

#[derive(clap::Args)]
pub struct Args {
    /// A proof written by `solve --proof`, or a file of Snaky cards; - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,
    #[command(flatten)]
    search: Search,
}

pub fn run(args: &Args, monitor: &Monitor) -> anyhow::Result<Exit> {
    let file = files::read(&args.file, MAX_PROOF)?;
    match progress::during("Checking", monitor, || {
        gridproof::check(&file, &args.search.limits(monitor))
    }) {
        Ok(proof) => report(&proof, args.search.json).map(|()| Exit::Answered),
        Err(rejection) => {
            eprintln!("{} is not accepted: {rejection}", args.file.display());
            if args.search.json {
                writeln!(
                    io::stdout(),
                    "{}",
                    json!({"valid": false, "place": rejection.place(), "reason": rejection.cause()})
                )?;
            }
            Ok(if rejection.gave_up() { Exit::Unknown } else { Exit::Failed })
        }
    }
}
