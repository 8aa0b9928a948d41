//! WebAssembly: one thread, one stack, and at most 4 GB.

use crate::search::stop::Stop;

/// Runs `search`. There is no stack but the one that the linker made.
pub fn on_deep_stack<R>(search: impl FnOnce() -> Result<R, Stop>) -> Result<R, Stop> {
    search()
}

/// The address below which a search must not go on. The stack ends at address 0, and this much is
/// left for recursion that counts no nodes.
pub const fn stack_floor() -> usize {
    256 << 10
}

/// How many threads can run at once.
pub const fn cores() -> usize {
    1
}

/// The memory that a page can count on.
pub const fn machine_memory() -> u64 {
    2 << 30
}

/// The most memory that a search may be given.
pub const fn most_memory() -> u64 {
    machine_memory()
}

/// The most threads that a search may be given.
pub const fn most_threads() -> usize {
    1
}
