//! `gridproof claims`: everything that Gardner and Harary assert or ask, settled by computation.

mod advice;
mod audit;
mod gardner;
mod harary;
mod item;
mod lab;
mod line;
mod print;
mod questions;
#[cfg(test)]
mod tests;

use std::{
    io::{self, Write},
    path::PathBuf,
    time::Duration,
};

use clap::ValueHint;
use gridproof::Monitor;
use rules::InputError;

pub use self::{
    audit::{Report, settle},
    item::{Depth, Item},
    lab::Lab,
};
use crate::{Exit, files, options::Search, progress};

#[derive(clap::Args)]
#[command(mut_arg("time_limit", |arg| arg.help("The time for each question [default: 2m, or with --deep 1h]")))]
pub struct Args {
    /// Items to show in full, such as H3 [default: all, in brief]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Test general claims on larger boards, and try open questions for longer
    #[arg(long)]
    deep: bool,
    /// Write the proofs into this folder, for `gridproof check DIR`
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    proofs: Option<PathBuf>,
    /// Print a page of Markdown
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    #[command(flatten)]
    search: Search,
}

/// Every item: Gardner's claims, Harary's, then their questions.
pub fn items(depth: Depth) -> Vec<Item> {
    [gardner::claims(depth), harary::claims(depth), questions::questions(depth)]
        .into_iter()
        .flatten()
        .collect()
}

/// The item with this id, in either case.
pub fn item(id: &str, depth: Depth) -> Result<Item, InputError> {
    let all = items(depth);
    let ids: Vec<_> = all.iter().map(|item| item.id).collect();
    let found = all.into_iter().find(|item| item.id.eq_ignore_ascii_case(id.trim()));
    found.ok_or_else(|| InputError::unknown_name("item", id, &ids).within("ID"))
}

pub fn run(args: &Args, monitor: &Monitor) -> anyhow::Result<Exit> {
    let depth = if args.deep { Depth::Deep } else { Depth::Quick };
    let named: Vec<Item> = args.ids.iter().map(|id| item(id, depth)).collect::<Result<_, _>>()?;
    let chosen = if named.is_empty() { items(depth) } else { named };
    args.proofs.as_deref().map(files::make_folder).transpose()?;
    let time = args.search.time_limit.unwrap_or(Duration::from_secs(depth.pick(120, 3600)));
    let mut lab = Lab::new(&args.search.limits(monitor).time(time), args.proofs.as_deref());

    let (mut out, mut reports) = (io::stdout(), Vec::new());
    let as_text = !args.search.json && !args.markdown;
    for item in &chosen {
        let report = progress::during(item.id, monitor, || settle(item, &mut lab))?;
        if monitor.is_cancelled() {
            break;
        }
        if as_text {
            writeln!(out, "{}", print::brief(&report))?;
        }
        if as_text && !args.ids.is_empty() {
            writeln!(out, "{}", print::facts(&report))?;
            let refuting = report
                .facts
                .iter()
                .find(|fact| fact.contradicts)
                .and_then(|fact| fact.question.as_ref());
            if let Some(line) = refuting.and_then(|question| line::best_play(question, &mut lab)) {
                writeln!(out, "{line}")?;
            }
        }
        reports.push(report);
    }
    if args.search.json {
        writeln!(out, "{}", serde_json::to_string(&reports)?)?;
    } else if args.markdown {
        write!(out, "{}", print::markdown(&reports))?;
    } else if args.ids.is_empty() {
        writeln!(out, "{}", print::tally(&reports))?;
    }
    if let Some(folder) = &args.proofs {
        let count: usize = reports.iter().map(|report| report.proofs.len()).sum();
        eprintln!("Wrote {count} proofs to {}.", folder.display());
    }
    Ok(Exit::Answered)
}
