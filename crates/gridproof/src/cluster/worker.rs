//! Solving one work file.

use std::{
    env, fs,
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::Context;
use engine::{
    Stop,
    search::journal::{Journal, seal},
    search::meanwhile,
};
use rules::{Asks, Position};

use super::{
    facts::{self, SavedFacts},
    folder::{self, Ending, Folder, Report, Subfolder, Work, failure},
};
use crate::{Error, InputError, Limits, Monitor, Status, output::file_error};

/// How often a worker looks whether it should stop.
const PULSE: Duration = Duration::from_millis(100);
/// The pulses between looks at whether its work file is still there, and between saves.
const LOOK: u32 = 20;
const SAVE: u32 = 100;

/// Solves a work file that [`Cluster::split`](super::Cluster::split) wrote, and writes its result into
/// the folder. Its status is unknown if it needs another round.
///
/// Threads and memory that `limits` leave open are those of the Slurm job, if this is one. `tell` gets
/// each piece of news, as a sentence.
pub fn work(file: &Path, limits: &Limits, tell: impl Fn(&str) + Sync) -> Result<Status, Error> {
    if !file.exists() && file.with_file_name("../plan.json").exists() {
        tell(&format!("{} is no longer needed.", file.display()));
        return Ok(Status::Solved);
    }
    let text = fs::read(file).map_err(|error| file_error(file, "read", &error))?;
    let work: Work = folder::decode(&text).map_err(|error| {
        InputError::new(file.display(), format!("{error:#}"), "a file that `cluster split` wrote")
    })?;
    let run = || {
        let folder =
            Folder::around(file).with_context(|| format!("cannot use {}", file.display()))?;
        let name = folder::own_name(work.case);
        let (report, proof) = solve(work, file, (&folder, &name), &allocated(limits), &tell)?;
        let (status, news) = match &report.ending {
            Ending::Solved(_) => (Status::Solved, "solved"),
            _ if !file.exists() => (Status::Solved, "no longer needed"),
            _ => (Status::Unknown, "not finished"),
        };
        let result = folder.file(Subfolder::Results, &format!("{name}.result"));
        folder::write(&result, &seal(&folder::encode(&report), &proof))?;
        tell(&format!("{}: {news}, after {:.3} s.", file.display(), report.seconds));
        Ok(status)
    };
    run().map_err(failure)
}

/// `limits`, with the threads and memory that Slurm has given this job where they name none.
fn allocated(limits: &Limits) -> Limits {
    let number = |name| env::var(name).ok()?.parse::<u64>().ok().filter(|&number| number > 0);
    let cpus = number("SLURM_CPUS_PER_TASK").or(number("SLURM_CPUS_ON_NODE"));
    let threads = number("SLURM_JOB_ID").map(|_| cpus.unwrap_or(1));
    let per_cpu = || number("SLURM_MEM_PER_CPU")?.checked_mul(threads?);
    let mebibytes = number("SLURM_MEM_PER_NODE").or_else(per_cpu);
    let mut limits = limits.clone();
    limits.threads = limits.threads.or(threads.map(|threads| threads as usize));
    limits.memory = limits.memory.or(mebibytes.map(|size| size.saturating_mul(1 << 20)));
    limits
}

/// Searches for one slice, saving facts under `name` as it goes. Returns the report and the proof.
fn solve(
    work: Work,
    file: &Path,
    (folder, name): (&Folder, &str),
    limits: &Limits,
    tell: &(impl Fn(&str) + Sync),
) -> anyhow::Result<(Report, Vec<u8>)> {
    let position = Position::parse(&work.question)?;
    let asks = Asks { value: work.value, proof: work.proof, ..Asks::WINNER };
    position.game().admit(asks)?;
    let saved =
        if work.afresh { SavedFacts::default() } else { SavedFacts::of(folder, work.case)? };
    let (journal, own) = (Arc::new(Journal::new(Arc::new(saved))), Monitor::default());
    // An eighth of the memory is for the facts on their way in and out.
    let mut solver = play::solver::Solver::new(engine::Budget::new(
        limits.thread_count(),
        limits.allowance() / 8 * 7,
    ));
    solver.watch(own.cancelled.clone(), own.nodes.clone());
    solver.keep_journal(journal.clone());

    let (start, mut pulses, mut saves) = (Instant::now(), 0_u32, 0);
    let mut save = || {
        let pages = journal.take_pages();
        let file = folder.file(Subfolder::Facts, &format!("{name}.{saves:06}.facts"));
        saves += 1;
        if !pages.is_empty()
            && let Err(error) = facts::write(&file, &pages)
        {
            tell(&format!("warning: {error:#}. The search goes on regardless."));
        }
    };
    let watch = || {
        pulses = pulses.wrapping_add(1);
        let is_dropped =
            pulses.is_multiple_of(LOOK) && fs::exists(file).is_ok_and(|exists| !exists);
        if is_dropped || limits.monitor.is_cancelled() {
            own.cancel();
        }
        if pulses.is_multiple_of(SAVE) {
            save();
        }
    };
    let slice = Duration::try_from_secs_f64(work.slice).ok();
    let mut solution = match slice {
        Some(Duration::ZERO) => Stop::Time.into(),
        _ => meanwhile(PULSE, watch, || solver.solve(&position, asks, slice)),
    };
    save();

    let proof = solution.proof.take();
    let ending = match solution.unfinished.or(solution.unproved) {
        None => Ending::Solved(Box::new((&solution).into())),
        Some(Stop::Time | Stop::Cancelled) => Ending::Time,
        Some(Stop::Memory) => Ending::Memory,
        Some(Stop::Beyond(reason)) => Ending::Beyond(reason.into()),
    };
    let (version, nodes) = (env!("CARGO_PKG_VERSION").into(), own.nodes());
    let report = Report { work, ending, version, nodes, seconds: start.elapsed().as_secs_f64() };
    Ok((report, proof.unwrap_or_default()))
}
