//! A spinner on standard error for searches that take a while.

use std::{
    io::{self, IsTerminal},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use gridproof::Monitor;
use indicatif::{FormattedDuration, HumanCount, ProgressBar};

/// Runs `work`. If it takes long and a terminal is watching, shows `label` and the nodes searched.
pub fn during<R>(label: &str, monitor: &Monitor, work: impl FnOnce() -> R) -> R {
    const QUIET: Duration = Duration::from_millis(500);
    const FRAME: Duration = Duration::from_millis(100);
    if !io::stderr().is_terminal() {
        return work();
    }
    let (start, nodes_before) = (Instant::now(), monitor.nodes());
    let (working, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let spinner = ProgressBar::new_spinner();
            let mut pause = QUIET;
            while finished.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                let (time, nodes) = (start.elapsed(), monitor.nodes() - nodes_before);
                let rate = HumanCount((nodes as f64 / time.as_secs_f64()) as u64);
                let work = if nodes > 0 {
                    format!("  {} nodes, {rate} a second", HumanCount(nodes))
                } else {
                    String::new()
                };
                spinner.set_message(format!("{label}  {}{work}", FormattedDuration(time)));
                spinner.tick();
                pause = FRAME;
            }
            spinner.finish_and_clear();
        });
        let _working = working;
        work()
    })
}
