//! A spinner on standard error for searches that take a while.

use std::{
    io::{self, IsTerminal},
    time::{Duration, Instant},
};

use engine::parallel::meanwhile;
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
    let spinner = ProgressBar::new_spinner();
    let draw = || {
        if start.elapsed() >= QUIET {
            let (time, nodes) = (start.elapsed(), monitor.nodes() - nodes_before);
            let rate = HumanCount((nodes as f64 / time.as_secs_f64()) as u64);
            let work = if nodes > 0 {
                format!("  {} nodes, {rate} a second", HumanCount(nodes))
            } else {
                String::new()
            };
            spinner.set_message(format!("{label}  {}{work}", FormattedDuration(time)));
            spinner.tick();
        }
    };
    let result = meanwhile(FRAME, draw, work);
    spinner.finish_and_clear();
    result
}
