//! A spinner on standard error for searches that take a while.

use std::{
    io::{self, IsTerminal},
    sync::{LazyLock, Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use indicatif::{FormattedDuration, HumanCount, ProgressBar};

use crate::Monitor;

const QUIET: Duration = Duration::from_millis(500);
const FRAME: Duration = Duration::from_millis(100);

/// The work in hand. One thread draws them all, so that a quick one costs nothing.
struct Job {
    label: String,
    monitor: Monitor,
    start: Instant,
    nodes_before: u64,
    spinner: Option<ProgressBar>,
}

fn job() -> MutexGuard<'static, Option<Job>> {
    static JOB: Mutex<Option<Job>> = Mutex::new(None);
    JOB.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work`. If it takes long and a terminal is watching, shows `label`, the monitor's status, and
/// the nodes searched.
pub fn during<R>(label: &str, monitor: &Monitor, work: impl FnOnce() -> R) -> R {
    static IS_SHOWN: LazyLock<bool> = LazyLock::new(|| {
        let frames = || loop {
            thread::sleep(FRAME);
            job().iter_mut().filter(|job| job.start.elapsed() >= QUIET).for_each(Job::draw);
        };
        io::stderr().is_terminal() && thread::Builder::new().spawn(frames).is_ok()
    });
    if !*IS_SHOWN {
        return work();
    }
    let (label, monitor) = (label.into(), monitor.clone());
    *job() = Some(Job {
        label,
        start: Instant::now(),
        nodes_before: monitor.nodes(),
        monitor,
        spinner: None,
    });
    let result = work();
    job().take().and_then(|job| job.spinner).inspect(ProgressBar::finish_and_clear);
    result
}

impl Job {
    fn draw(&mut self) {
        let (time, nodes) = (self.start.elapsed(), self.monitor.nodes() - self.nodes_before);
        let rate = HumanCount((nodes as f64 / time.as_secs_f64()) as u64);
        let work = if nodes > 0 {
            format!("{} nodes, {rate} a second", HumanCount(nodes))
        } else {
            String::new()
        };
        let parts =
            [self.label.clone(), FormattedDuration(time).to_string(), self.monitor.status(), work];
        let spinner = self.spinner.get_or_insert_with(ProgressBar::new_spinner);
        spinner
            .set_message(Vec::from_iter(parts.into_iter().filter(|it| !it.is_empty())).join("  "));
        spinner.tick();
    }
}
