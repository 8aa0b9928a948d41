//! `gridproof cluster run`: rounds of splitting, working and merging, on Slurm.
//!
//! All that it knows is in the folder, so it may be killed at any time and started again.

use std::{
    ffi::OsString,
    thread,
    time::{Duration, Instant},
};

use anyhow::bail;
use gridproof::Monitor;
use indicatif::ProgressBar;

use super::{Splitting, folder::Folder, merge, plan::Plan, slurm::Slurm, split};
use crate::{Exit, options};

/// The pauses between looks at the queue grow from the first of these to the second.
const PAUSES: [Duration; 2] = [Duration::from_millis(250), Duration::from_secs(30)];
/// So many rounds in a row with no result mean that the workers cannot run.
const BARREN_ROUNDS: u32 = 3;
/// So many failures of `squeue` in a row are more than a busy controller.
const SILENCES: u32 = 20;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    splitting: Splitting,
    /// How many threads each worker has [default: its allocation]
    #[arg(long, value_name = "N", value_parser = options::threads, help_heading = "Limits")]
    threads: Option<usize>,
    /// The most memory for each worker, such as 2GB [default: its allocation]
    #[arg(long, value_name = "SIZE", value_parser = options::memory, help_heading = "Limits")]
    memory: Option<u64>,
    /// Answer `unknown` after this long, and leave the workers running
    #[arg(long, value_name = "TIME", value_parser = options::time, help_heading = "Limits")]
    time_limit: Option<Duration>,
    /// Options for sbatch, such as --partition=long --time=15
    #[arg(last = true, value_name = "SBATCH")]
    sbatch: Vec<OsString>,
}

pub fn run(args: &Args, monitor: &Monitor) -> anyhow::Result<Exit> {
    let (folder, plan) = args.splitting.open()?;
    let threads = args.threads.map(|threads| format!("--threads={threads}"));
    let worker_options =
        threads.into_iter().chain(args.memory.map(|bytes| format!("--memory={bytes}"))).collect();
    let slurm = Slurm { folder: &folder, options: &args.sbatch, worker_options };
    let deadline = args.time_limit.and_then(|limit| Instant::now().checked_add(limit));
    let mut foreman = Foreman { folder: &folder, plan, slurm, monitor, deadline };

    let mut barren = 0;
    foreman.wait()?;
    for round in 1.. {
        if foreman.must_stop() {
            eprintln!("The workers are left running. The same command carries on.");
            break;
        }
        let cases = split::next_round(
            &folder,
            &mut foreman.plan,
            args.splitting.ways as usize,
            args.splitting.slice,
        )?;
        if cases.is_empty() {
            foreman.slurm.cancel().unwrap_or_else(|error| eprintln!("warning: {error:#}"));
            break;
        } else if barren == BARREN_ROUNDS {
            bail!(
                "{barren} rounds have brought no result; see the logs in {}",
                folder.path.join("slurm").display()
            );
        }
        foreman.slurm.submit(&cases)?;
        eprintln!(
            "Round {round}: pieces submitted: {}. Work so far: {:.1} s.",
            cases.len(),
            foreman.plan.seconds
        );
        barren = if foreman.wait()? == 0 { barren + 1 } else { 0 };
    }
    merge::conclude(&folder, &mut foreman.plan, args.splitting.place.json)
}

struct Foreman<'a> {
    folder: &'a Folder,
    plan: Plan,
    slurm: Slurm<'a>,
    monitor: &'a Monitor,
    deadline: Option<Instant>,
}

impl Foreman<'_> {
    fn must_stop(&self) -> bool {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        (is_late || self.monitor.is_cancelled()) && !self.plan.survey().is_solved()
    }

    /// Merges results until the round is over, and returns how many came.
    fn wait(&mut self) -> anyhow::Result<usize> {
        let (start, spinner) = (Instant::now(), ProgressBar::new_spinner());
        let (mut results, mut silences) = (0, 0);
        loop {
            // The queue is read first, so that the last task's result is not missed.
            let tasks = self.slurm.unfinished();
            results += merge::take_results(self.folder, &mut self.plan, self.monitor)?;
            let awaited = self.folder.files(super::folder::Drawer::Work)?.len();
            match tasks {
                _ if self.must_stop() => break,
                Ok(0) => break,
                // What is left in the queue is needed no more.
                Ok(_) if awaited == 0 => {
                    self.slurm.cancel().unwrap_or_else(|error| eprintln!("warning: {error:#}"));
                    break;
                }
                Ok(tasks) => {
                    silences = 0;
                    spinner.set_message(format!(
                        "Results: {results}. Awaited: {awaited}. Tasks in the queue: {tasks}."
                    ));
                }
                Err(error) if silences == SILENCES => return Err(error),
                Err(_) => silences += 1,
            }
            let next = Instant::now() + (start.elapsed() / 20).clamp(PAUSES[0], PAUSES[1]);
            while Instant::now() < self.deadline.map_or(next, |deadline| next.min(deadline))
                && !self.monitor.is_cancelled()
            {
                spinner.tick();
                thread::sleep(PAUSES[0] / 4);
            }
        }
        spinner.finish_and_clear();
        Ok(results)
    }
}
