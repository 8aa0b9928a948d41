//! Rounds of splitting, working and merging, on Slurm.
//!
//! All that it knows is in the folder, so it may be killed at any time and started again.

use std::{
    thread,
    time::{Duration, Instant},
};

use anyhow::bail;
use play::deadline::Deadline;

use super::{
    folder::{Folder, Subfolder},
    merge,
    plan::Plan,
    slurm::Slurm,
    split,
};
use crate::Monitor;

/// The pauses between looks at the queue grow from the first of these to the second.
const PAUSES: [Duration; 2] = [Duration::from_millis(250), Duration::from_secs(30)];
/// So many rounds in a row with no result mean that the workers cannot run.
const BARREN_ROUNDS: u32 = 3;
/// So many failures of `squeue` in a row are more than a busy controller.
const SILENCES: u32 = 20;

pub struct Rounds<'a> {
    pub folder: &'a Folder,
    pub plan: &'a mut Plan,
    pub slurm: Slurm<'a>,
    pub monitor: &'a Monitor,
    pub deadline: Deadline,
}

impl Rounds<'_> {
    /// Runs rounds until nothing is left to do, or it must stop.
    pub fn run(&mut self, ways: usize, slice: Duration) -> anyhow::Result<()> {
        let (tell, mut barren) = (&self.folder.tell, 0);
        self.wait()?;
        for round in 1.. {
            if self.must_stop() {
                tell("The workers are left running. The same command carries on.");
                break;
            }
            let cases = split::next_round(self.folder, self.plan, ways, slice)?;
            if cases.is_empty() {
                self.cancel_tasks();
                break;
            } else if barren == BARREN_ROUNDS {
                let logs = self.folder.path.join("slurm");
                bail!("{barren} rounds have brought no result; see the logs in {}", logs.display());
            }
            self.slurm.submit(&cases)?;
            let (pieces, seconds) = (cases.len(), self.plan.seconds);
            tell(&format!(
                "Round {round}: pieces submitted: {pieces}. Work so far: {seconds:.1} s."
            ));
            barren = if self.wait()? == 0 { barren + 1 } else { 0 };
        }
        Ok(())
    }

    fn must_stop(&self) -> bool {
        (self.deadline.has_passed() || self.monitor.is_cancelled())
            && !self.plan.survey().is_solved()
    }

    fn cancel_tasks(&self) {
        self.slurm
            .cancel()
            .unwrap_or_else(|error| (self.folder.tell)(&format!("warning: {error:#}")));
    }

    /// Merges results until the round is over, and returns how many came.
    fn wait(&mut self) -> anyhow::Result<usize> {
        let (start, mut results, mut silences) = (Instant::now(), 0, 0);
        loop {
            // The queue is read first, so that the last task's result is not missed.
            let tasks = self.slurm.unfinished();
            results += merge::take_results(self.folder, self.plan, self.monitor)?;
            let awaited = self.folder.files(Subfolder::Work)?.len();
            match tasks {
                _ if self.must_stop() => break,
                Ok(0) => break,
                // What is left in the queue is needed no more.
                Ok(_) if awaited == 0 => {
                    self.cancel_tasks();
                    break;
                }
                Ok(tasks) => {
                    silences = 0;
                    self.monitor.set_status(format!(
                        "Results: {results}. Awaited: {awaited}. Tasks in the queue: {tasks}."
                    ));
                }
                Err(error) if silences == SILENCES => return Err(error),
                Err(_) => silences += 1,
            }
            let pause = (start.elapsed() / 20).clamp(PAUSES[0], PAUSES[1]);
            let next = Deadline::after(pause.min(self.deadline.left()));
            while !next.has_passed() && !self.monitor.is_cancelled() {
                thread::sleep(PAUSES[0] / 4);
            }
        }
        Ok(results)
    }
}
