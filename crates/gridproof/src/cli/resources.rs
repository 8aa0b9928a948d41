//! The flags that limit a search.

use std::{env, time::Duration};

use etcetera::BaseStrategy;

use super::print::say;
use crate::{Limits, Monitor, Store};

/// The variable that names the store's file.
pub const STORE: &str = "GRIDPROOF_STORE";

/// Threads, memory and time.
#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "Limits and output")]
pub struct Resources {
    /// How many threads search [default: all]
    #[arg(long, value_name = "N", value_parser = threads, allow_negative_numbers = true)]
    pub threads: Option<usize>,
    /// The most memory for the whole process, such as 2GB [default: half of the machine]
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    pub memory: Option<u64>,
    /// Answer `unknown` after this long, such as 30s or 2h
    #[arg(long, value_name = "TIME", value_parser = time, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
}

/// The limits of a search, and the form of its result.
#[derive(Clone, Copy, clap::Args)]
pub struct Search {
    #[command(flatten)]
    pub resources: Resources,
    /// Print JSON
    #[arg(long, help_heading = "Limits and output")]
    pub json: bool,
}

impl Resources {
    /// `limits`, with those of these that were given.
    pub fn over(&self, limits: Limits) -> Limits {
        let limits = self.threads.into_iter().fold(limits, Limits::threads);
        let limits = self.memory.into_iter().fold(limits, Limits::memory);
        self.time_limit.into_iter().fold(limits, Limits::time)
    }
}

impl Search {
    pub fn limits(&self, monitor: &Monitor) -> Limits {
        self.resources.over(Limits::default().monitor(monitor))
    }

    /// The same, with the user's store.
    pub fn remembering(&self, monitor: &Monitor) -> Limits {
        chosen_store().iter().fold(self.limits(monitor), Limits::store)
    }
}

/// The user's store, unless it is switched off or he has no home folder.
pub fn chosen_store() -> Option<Store> {
    let path = match env::var_os(STORE).filter(|name| !name.is_empty()) {
        Some(name) if name.to_string_lossy().trim().eq_ignore_ascii_case("off") => return None,
        Some(name) => name.into(),
        None => etcetera::base_strategy::choose_native_strategy()
            .ok()?
            .data_dir()
            .join("gridproof/store.sqlite"),
    };
    Some(
        Store::at(path).on_trouble(|error| {
            say(format_args!("warning: {error}. The search goes on regardless."))
        }),
    )
}

pub fn threads(text: &str) -> Result<usize, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|n| (1..=1024).contains(n))
        .ok_or("give a number from 1 to 1024, such as 4")
}

pub fn memory(text: &str) -> Result<u64, &'static str> {
    let bytes = parse_size::parse_size(text.trim()).ok().filter(|&bytes| bytes >= 1_000_000);
    bytes.ok_or("give a size of at least 1MB, with its unit, such as 2GB")
}

pub fn time(text: &str) -> Result<Duration, &'static str> {
    let seconds =
        text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let with_unit = || {
        humantime::parse_duration(text.trim())
            .or_else(|_| humantime::parse_duration(&text.to_lowercase()))
            .ok()
    };
    seconds.or_else(with_unit).ok_or("give a time such as 30s, 10m or 2h")
}
