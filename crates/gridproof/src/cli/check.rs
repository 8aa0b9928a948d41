//! `gridproof check`: is this proof right, and of what?

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use clap::ValueHint;
use serde_json::{Value, json};

use super::{
    exit::Exit,
    files,
    print::{report, say},
    progress,
    resources::Search,
};
use crate::{InputError, Monitor, Proof, Rejection, check_from, words::flag};

#[derive(clap::Args)]
pub struct Args {
    /// A proof, a file of Snaky cards, a folder of .proof files, or - for standard input
    #[arg(value_hint = ValueHint::AnyPath)]
    file: PathBuf,
    #[command(flatten)]
    search: Search,
}

pub fn run(args: &Args, monitor: &Monitor) -> anyhow::Result<Exit> {
    if args.file.is_dir() {
        return check_folder(args, monitor);
    }
    let outcome = check(&args.file, args, monitor)?;
    match &outcome {
        Ok(proof) => report(proof, args.search.json)?,
        Err(rejection) if args.search.json => writeln!(io::stdout(), "{}", refusal(rejection))?,
        Err(_) => {}
    }
    Ok(exit(&outcome))
}

/// Checks every proof in the folder, going on after one that is rejected.
fn check_folder(args: &Args, monitor: &Monitor) -> anyhow::Result<Exit> {
    let paths = files::with_extension(&args.file, "proof")?;
    let (mut out, mut worst, mut reports, mut accepted) =
        (io::stdout(), Exit::Answered, Vec::new(), 0);
    for path in paths.iter().take_while(|_| !monitor.is_cancelled()) {
        let outcome = check(path, args, monitor)?;
        worst = worst.and(exit(&outcome));
        accepted += usize::from(outcome.is_ok());
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if args.search.json {
            let mut report =
                outcome.as_ref().map_or_else(|it| Ok(refusal(it)), serde_json::to_value)?;
            report["file"] = name.into();
            reports.push(report);
        } else if let Ok(proof) = outcome {
            writeln!(out, "{name}: {proof:#}")?;
        }
    }
    match args.search.json {
        true => writeln!(out, "{}", json!({"valid": accepted == paths.len(), "proofs": reports}))?,
        false => writeln!(out, "{accepted} of {} proofs are valid.", paths.len())?,
    }
    Ok(worst)
}

/// Checks one file, and says on standard error why it is rejected, if it is.
fn check(
    path: &Path,
    args: &Args,
    monitor: &Monitor,
) -> Result<Result<Proof, Rejection>, InputError> {
    let file = files::open(path)?;
    let outcome =
        progress::during("Checking", monitor, || check_from(file, &args.search.limits(monitor)));
    Ok(outcome.inspect_err(|rejection| say(not_accepted(path, rejection))))
}

/// Why the proof in a file is not accepted, in the command line's words.
pub fn not_accepted(path: &Path, rejection: &Rejection) -> String {
    format!("{} is not accepted: {}", path.display(), rejection.worded(flag))
}

fn refusal(rejection: &Rejection) -> Value {
    json!({"valid": false, "place": rejection.place(), "reason": rejection.cause()})
}

fn exit(outcome: &Result<Proof, Rejection>) -> Exit {
    match outcome {
        Ok(_) => Exit::Answered,
        Err(rejection) if rejection.gave_up() => Exit::Unknown,
        Err(_) => Exit::Failed,
    }
}
