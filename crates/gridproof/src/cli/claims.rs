//! `gridproof claims`: everything that Gardner and Harary assert or ask, settled by computation.

use std::{
    io::{self, Write},
    mem,
    path::PathBuf,
};

use clap::ValueHint;

use super::{exit::Exit, print::say, progress, resources::Search};
use crate::{
    Monitor,
    audit::{Audit, Report},
    output::{Output, make_folder},
};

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

pub fn run(args: &Args, monitor: &Monitor) -> anyhow::Result<Exit> {
    let audit = Audit::new(&args.search.limits(monitor));
    let audit = if args.deep { audit.deep() } else { audit };
    let mut audit = if args.proofs.is_some() { audit.with_proofs() } else { audit };
    let named: Vec<_> = args.ids.iter().map(|id| audit.claim(id)).collect::<Result<_, _>>()?;
    let chosen = if named.is_empty() { audit.claims() } else { named };
    args.proofs.as_deref().map(make_folder).transpose()?;

    let (mut out, mut reports) = (io::stdout(), Vec::new());
    let as_text = !args.search.json && !args.markdown;
    for claim in &chosen {
        let mut report = progress::during(claim.id, monitor, || audit.settle(claim.id))?;
        if monitor.is_cancelled() {
            break;
        }
        for (name, proof) in report.proofs.iter().zip(mem::take(&mut report.proof_files)) {
            args.proofs
                .iter()
                .try_for_each(|folder| Output::new(&folder.join(name))?.write(&proof))?;
        }
        if as_text && args.ids.is_empty() {
            writeln!(out, "{report}")?;
        } else if as_text {
            writeln!(out, "{report:#}")?;
            if let Some(game) = audit.refutation(&report) {
                let turns =
                    Vec::from_iter(game.turns().map(|(player, step)| format!("{player} {step}")));
                writeln!(out, "Best play: {}.\n\n{}", turns.join(", "), game.diagram())?;
            }
        }
        reports.push(report);
    }
    if args.search.json {
        writeln!(out, "{}", serde_json::to_string(&reports)?)?;
    } else if args.markdown {
        write!(out, "{}", Report::markdown(&reports))?;
    } else if args.ids.is_empty() {
        writeln!(out, "{}", Report::tally(&reports))?;
    }
    if let Some(folder) = &args.proofs {
        let count: usize = reports.iter().map(|report| report.proofs.len()).sum();
        say(format_args!("Wrote {count} proofs to {}.", folder.display()));
    }
    Ok(Exit::Answered)
}
