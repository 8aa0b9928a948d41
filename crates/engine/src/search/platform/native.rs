//! An operating system: what it allows this process, and stacks for searches.
//!
//! Its limits are read once, so that a question opens no file.

use std::{cell::Cell, num::NonZero, sync::LazyLock, thread};

use corosensei::stack::{DefaultStack, Stack};
use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::search::stop::Stop;

/// The addresses set aside for a searching thread's stack. Only what is used costs memory.
const STACK: usize = 32 << 20;
/// The part of it that is left for recursion that counts no nodes, such as the arithmetic of values.
const STACK_MARGIN: usize = 8 << 20;

thread_local! {
    /// This thread's search stack, between two questions.
    static IDLE_STACK: Cell<Option<DefaultStack>> = const { Cell::new(None) };
    /// While it is in use, the address below which a search must not go on. Otherwise 0.
    static FLOOR: Cell<usize> = const { Cell::new(0) };
}

/// Runs `search` on the calling thread, but on a stack of known depth, however little is left of
/// the caller's own.
pub fn on_deep_stack<R>(search: impl FnOnce() -> Result<R, Stop>) -> Result<R, Stop> {
    struct Leaving;
    impl Drop for Leaving {
        fn drop(&mut self) {
            FLOOR.set(0);
        }
    }
    if FLOOR.get() != 0 {
        return search();
    }
    let stack = IDLE_STACK.take().map_or_else(|| DefaultStack::new(STACK), Ok);
    let mut stack = stack.or(Err(Stop::SYSTEM_MEMORY))?;
    FLOOR.set(stack.limit().get() + STACK_MARGIN);
    let _leaving = Leaving;
    let result = corosensei::on_stack(&mut stack, search);
    IDLE_STACK.set(Some(stack));
    result
}

/// The address below which a search on this thread must not go on.
pub fn stack_floor() -> usize {
    FLOOR.get()
}

/// How many threads can run at once.
pub fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));
    *CORES
}

/// The machine's memory, or less if a control group (a container, systemd, Slurm) says so.
pub fn machine_memory() -> u64 {
    const IF_UNKNOWN: u64 = 4 << 30;
    fn read() -> Option<u64> {
        let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
        let nothing = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
        system.refresh_memory();
        let group = system.process(pid).and_then(Process::cgroup_limits);
        Some(group.map_or(system.total_memory(), |limits| limits.total_memory))
    }
    static BYTES: LazyLock<u64> =
        LazyLock::new(|| read().filter(|&bytes| bytes > 0).unwrap_or(IF_UNKNOWN));
    *BYTES
}

/// The most memory that a search may be given.
pub fn most_memory() -> u64 {
    machine_memory().min(address_share())
}

/// The most threads that a search may be given.
pub fn most_threads() -> usize {
    /// A thread's stacks, and the addresses that the allocator sets aside for it.
    const THREAD: u64 = 100 << 20;
    usize::try_from(1 + address_share() / THREAD).unwrap_or(usize::MAX)
}

/// A third of the addresses that `ulimit -v` leaves beside the program. Tables may map twice what
/// they use, and threads get the last third.
fn address_share() -> u64 {
    const PROGRAM: u64 = 200_000_000;
    static ADDRESSES: LazyLock<Option<u64>> = LazyLock::new(|| {
        cfg_select! {
            target_os = "linux" => { rustix::process::getrlimit(rustix::process::Resource::As).current }
            _ => { None }
        }
    });
    ADDRESSES.map_or(u64::MAX, |bytes| bytes.saturating_sub(PROGRAM) / 3)
}
