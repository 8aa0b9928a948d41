//! `gridproof store`: what is remembered, and where.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use clap::ValueHint;
use indicatif::HumanCount;

use super::{
    check::not_accepted,
    exit::Exit,
    files,
    print::say,
    progress,
    resources::{STORE, chosen_store},
};
use crate::{InputError, Limits, Monitor, check_from, output::Output};

#[derive(clap::Args)]
#[command(after_help = "GRIDPROOF_STORE names the store's file, or is `off`.")]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Show each entry on a line [the default]
    List,
    /// Write each entry in full, as a line of JSON
    Export {
        /// The file to write [default: standard output]
        #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
        output: Option<PathBuf>,
    },
    /// Forget some entries, or all
    Clear {
        /// Numbers from the list [default: all]
        ids: Vec<u64>,
    },
    /// Check a proof of an animal game, and add its cards to the library that searches consult
    Seed {
        /// A proof, or a file of Snaky cards
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,
    },
    /// Print the name of the store's file
    Path,
}

pub fn run(args: &Args, monitor: &Monitor) -> anyhow::Result<Exit> {
    let off = || InputError::new(STORE, "the store is off", "GRIDPROOF_STORE=results.sqlite");
    let (store, mut out) = (chosen_store().ok_or_else(off)?, io::stdout());
    match args.action.as_ref().unwrap_or(&Action::List) {
        Action::List if args.json => {
            writeln!(out, "{}", serde_json::to_string(&store.entries()?)?)?
        }
        Action::List => {
            let entries = store.entries()?;
            entries.iter().try_for_each(|entry| writeln!(out, "{entry}"))?;
            say(format_args!("Entries in {}: {}.", store.path().display(), entries.len()));
        }
        Action::Export { output } => {
            let line = |entry| Ok(serde_json::to_string(&entry)? + "\n");
            let text =
                store.entries()?.into_iter().map(line).collect::<anyhow::Result<String>>()?;
            match output {
                Some(path) => Output::new(path)?.write(text.as_bytes())?,
                None => out.write_all(text.as_bytes())?,
            }
        }
        Action::Clear { ids } if ids.is_empty() => {
            say(format_args!("Entries forgotten: {}.", store.clear()?))
        }
        Action::Clear { ids } => {
            let known: Vec<u64> = store.entries()?.iter().map(|entry| entry.id).collect();
            if let Some(id) = ids.iter().find(|id| !known.contains(id)) {
                let example = "a number that `gridproof store list` shows";
                return Err(InputError::new(
                    format!("entry {id}"),
                    "the store has no such entry",
                    example,
                )
                .into());
            }
            ids.iter().try_for_each(|&id| store.forget(id).map(drop))?;
        }
        Action::Seed { file } => {
            let (contents, limits) = (files::open(file)?, Limits::default().monitor(monitor));
            let proof = progress::during("Checking", monitor, || check_from(contents, &limits))
                .map_err(|rejection| anyhow::Error::msg(not_accepted(file, &rejection)))?;
            match store.seed(&proof)? {
                0 => {
                    let (cause, example) =
                        ("it holds no cards", "a proof that O wins an animal game");
                    return Err(InputError::new(file.display(), cause, example).into());
                }
                count => {
                    say(format_args!("Cards added to the library: {}.", HumanCount(count as u64)))
                }
            }
        }
        Action::Path => writeln!(out, "{}", store.path().display())?,
    }
    Ok(Exit::Answered)
}
