//! `gridproof cluster work`: solving one work file.

use std::{
    env, fs,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use anyhow::Context;
use clap::ValueHint;
use engine::{
    Budget, Solution, Stop,
    journal::{Journal, seal},
    parallel::meanwhile,
};
use gridproof::Monitor;
use rules::{Asks, InputError, Position};

use super::{
    facts::{self, Inheritance},
    folder::{self, Drawer, Ending, Folder, Report, Work},
};
use crate::{Exit, files, options::Resources};

/// How often a worker looks whether it should stop.
const PULSE: Duration = Duration::from_millis(100);
/// The pulses between looks at whether its work file is still there, and between saves.
const LOOK: u32 = 20;
const SAVE: u32 = 100;

#[derive(clap::Args)]
pub struct Args {
    /// A file that `cluster split` wrote
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,
    /// FILE lists work files instead; take the one on this line, counting from 0
    #[arg(long, value_name = "N")]
    line: Option<usize>,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: &Args, monitor: &Monitor) -> anyhow::Result<Exit> {
    let path = match args.line {
        None => args.file.clone(),
        Some(line) => {
            let missing = || InputError::new("--line", "the list is shorter than that", "--line 0");
            files::read_text(&args.file)?.lines().nth(line).ok_or_else(missing)?.into()
        }
    };
    let was_dropped = !path.exists() && path.with_file_name("../plan.json").exists();
    if was_dropped {
        eprintln!("{} is no longer needed.", path.display());
        return Ok(Exit::Answered);
    }
    let work: Work =
        folder::decode(&files::read(&path, u64::from(u32::MAX))?).map_err(|error| {
            InputError::new(
                path.display(),
                format!("{error:#}"),
                "a file that `cluster split` wrote",
            )
        })?;
    let folder = Folder::around(&path).with_context(|| format!("cannot use {}", path.display()))?;
    let name = folder::own_name(work.case);
    let (report, proof) =
        solve(work, &path, (&folder, &name), &args.resources.or(allocation()), monitor)?;
    let (exit, news) = match &report.ending {
        Ending::Solved(_) => (Exit::Answered, "solved"),
        _ if !path.exists() => (Exit::Answered, "no longer needed"),
        _ => (Exit::Unknown, "not finished"),
    };
    folder::write(
        &folder.file(Drawer::Results, &format!("{name}.result")),
        &seal(&folder::encode(&report), &proof),
    )?;
    eprintln!("{}: {news}, after {:.3} s.", path.display(), report.seconds);
    Ok(exit)
}

/// The threads and memory that Slurm has given this job, if it is one.
fn allocation() -> (Option<usize>, Option<u64>) {
    let number = |name| env::var(name).ok()?.parse::<u64>().ok().filter(|&number| number > 0);
    let threads = number("SLURM_JOB_ID").map(|_| number("SLURM_CPUS_PER_TASK").unwrap_or(1));
    let per_cpu = || number("SLURM_MEM_PER_CPU")?.checked_mul(threads?);
    let mebibytes = number("SLURM_MEM_PER_NODE").or_else(per_cpu);
    (threads.map(|threads| threads as usize), mebibytes.map(|size| size.saturating_mul(1 << 20)))
}

/// Searches for one slice, saving facts under `name` as it goes. Returns the report and the proof.
fn solve(
    work: Work,
    path: &Path,
    (folder, name): (&Folder, &str),
    resources: &Resources,
    monitor: &Monitor,
) -> anyhow::Result<(Report, Vec<u8>)> {
    let position = Position::parse(&work.question)?;
    let asks = Asks { value: work.value, proof: work.proof, ..Asks::default() };
    position.game().admit(asks)?;
    let inheritance =
        if work.afresh { Inheritance::default() } else { Inheritance::of(folder, work.case)? };
    let (journal, stopped) =
        (Arc::new(Journal::new(Arc::new(inheritance))), Arc::<AtomicBool>::default());
    let budget = Budget::new(resources.threads(), resources.allowance() / 8 * 7)
        .watched(stopped.clone(), Arc::default())
        .journaled(journal.clone())
        .renewed(Duration::try_from_secs_f64(work.slice).ok());

    let (start, mut pulses, mut saves) = (Instant::now(), 0_u32, 0);
    let mut save = || {
        let pages = journal.take_pages();
        let file = folder.file(Drawer::Facts, &format!("{name}.{saves:06}.facts"));
        saves += 1;
        if !pages.is_empty()
            && let Err(error) = facts::write(&file, &pages)
        {
            eprintln!("warning: {error:#}. The search goes on regardless.");
        }
    };
    let watch = || {
        pulses = pulses.wrapping_add(1);
        let is_dropped =
            pulses.is_multiple_of(LOOK) && fs::exists(path).is_ok_and(|exists| !exists);
        stopped.fetch_or(is_dropped || monitor.is_cancelled(), Relaxed);
        if pulses.is_multiple_of(SAVE) {
            save();
        }
    };
    let mut engines = engine::Solver::default();
    let found = meanwhile(PULSE, watch, || {
        budget.check().and_then(|()| engines.solve(&position, asks, &budget))
    });
    let mut solution = found.unwrap_or_else(Solution::from);
    save();

    let proof = solution.proof.take();
    let ending = match solution.unfinished.or(solution.unproved) {
        None => Ending::Solved(Box::new((&solution).into())),
        Some(Stop::Time | Stop::Cancelled) => Ending::Time,
        Some(Stop::Memory) => Ending::Memory,
        Some(Stop::Beyond(reason)) => Ending::Beyond(reason.into()),
    };
    let (version, nodes) = (env!("CARGO_PKG_VERSION").into(), budget.nodes());
    let report = Report { work, ending, version, nodes, seconds: start.elapsed().as_secs_f64() };
    Ok((report, proof.unwrap_or_default()))
}
