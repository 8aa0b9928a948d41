//! The `gridproof` command, for a program that embeds it. It parses, calls the library, and prints.

mod animals;
mod batch;
mod bench;
mod census;
mod check;
mod claims;
mod cluster;
mod command;
mod draw;
mod exit;
mod figure_file;
mod files;
mod options;
mod play;
mod print;
mod progress;
mod puzzles;
mod resources;
mod rows;
mod serve;
mod solve;
mod store;
mod table;
mod value;

use std::{ffi::OsString, process, thread, time::Duration};

use signal_hook::consts::{SIGINT, SIGTERM};

use self::exit::Exit;
use crate::Monitor;

/// Runs a command line, whose first word is the program, and returns its exit status.
///
/// It takes over Ctrl-C and SIGTERM, and either may end the process.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let (arguments, monitor) = (Vec::from_iter(arguments), Monitor::default());
    // A worker saves to a shared disk, and Slurm by default waits 30 s before it kills.
    let is_worker = arguments.iter().skip(1).take(2).eq(["cluster", "work"]);
    stop_on_signal(&monitor, Duration::from_millis(if is_worker { 25_000 } else { 600 }));
    let exit = command::run(arguments, &monitor).unwrap_or_else(|error| Exit::of_error(&error, ""));
    (if monitor.is_cancelled() { Exit::Interrupted } else { exit }) as u8
}

/// Makes Ctrl-C and SIGTERM cancel the search, and end the process if that takes over `grace`. SIGHUP is
/// left as it was, so that `nohup` protects a search.
fn stop_on_signal(monitor: &Monitor, grace: Duration) {
    const LOOK: Duration = Duration::from_millis(100);
    let watched = monitor.clone();
    let timer = thread::Builder::new().stack_size(64 << 10).spawn(move || {
        while !watched.is_cancelled() {
            thread::sleep(LOOK);
        }
        thread::sleep(grace);
        process::exit(Exit::Interrupted as i32);
    });
    // Without a handler a signal still ends the process, only less tidily.
    for signal in [SIGINT, SIGTERM].into_iter().filter(|_| timer.is_ok()) {
        let _ = signal_hook::flag::register(signal, monitor.cancelled.clone());
    }
}
