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
    plan::{CaseId, Plan},
    slurm::{Queue, Refusal, Slurm},
    split,
};
use crate::Monitor;

/// So many rounds in a row with no result mean that the workers cannot run.
const BARREN_ROUNDS: u32 = 3;
/// So many failures of one of Slurm's commands in a row are more than a busy controller.
const FAILURES: u32 = 20;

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
            let (pieces, seconds) = (self.submit(&cases)?, self.plan.seconds);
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

    /// Submits as many of `cases` as Slurm takes, waiting out a refusal that will pass. Returns how many.
    fn submit(&self, cases: &[CaseId]) -> anyhow::Result<usize> {
        let (start, mut failures) = (Instant::now(), 0);
        while !self.must_stop() {
            let error = match self.slurm.submit(cases) {
                Err(error) => error,
                taken => return taken,
            };
            match Refusal::of(&error) {
                Refusal::TooManyJobs => {}
                Refusal::Passing if failures < FAILURES => failures += 1,
                Refusal::Passing | Refusal::Lasting => return Err(error),
            }
            let pause = pause_after(start);
            (self.folder.tell)(&format!(
                "warning: {error:#}. Trying again in {} s.",
                pause.as_secs()
            ));
            self.sleep(pause);
        }
        Ok(0)
    }

    /// Merges results until the round is over, and returns how many came.
    fn wait(&mut self) -> anyhow::Result<usize> {
        let (start, mut results, mut failures) = (Instant::now(), 0, 0);
        let (mut next_look, mut queue) = (Deadline::after(Duration::ZERO), None::<Queue>);
        loop {
            // The queue is read first, so that the last task's result is not missed.
            if next_look.has_passed() {
                match self.slurm.queue() {
                    Ok(seen) => (queue, failures) = (Some(seen), 0),
                    Err(error) if failures == FAILURES => return Err(error),
                    Err(_) => failures += 1,
                }
                next_look = Deadline::after(pause_after(start));
            }
            results += merge::take_results(self.folder, self.plan, self.monitor)?;
            let awaited = self.folder.files(Subfolder::Work)?.len();
            if self.must_stop() || queue.as_ref().is_some_and(Queue::is_empty) {
                return Ok(results);
            } else if awaited == 0 {
                // What is left in the queue is needed no more.
                self.cancel_tasks();
                return Ok(results);
            }
            let tasks = queue.as_ref().map(Queue::to_string).unwrap_or_default();
            self.monitor.set_status(format!("Results: {results}. Awaited: {awaited}. {tasks}"));
            self.sleep(pause_after(start) / 10);
        }
    }

    fn sleep(&self, time: Duration) {
        let end = Deadline::after(time.min(self.deadline.left()));
        while !end.has_passed() && !self.monitor.is_cancelled() {
            thread::sleep(Duration::from_millis(60));
        }
    }
}

/// How long to leave Slurm's controller in peace. Sites ask for no more than a call a minute, which
/// this is from the second minute on.
fn pause_after(start: Instant) -> Duration {
    start.elapsed().clamp(Duration::from_secs(5), Duration::from_secs(60))
}
