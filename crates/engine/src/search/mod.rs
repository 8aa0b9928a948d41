//! What every engine's search is built on. Each module uses only those listed before it.
//!
//! | Module | Gives |
//! |---|---|
//! | `stop` | Why a search ends without an answer. |
//! | `platform` | The clock, stacks, pages and fast instructions. It holds all the `unsafe`. |
//! | `key`, `bits` | Exact keys, and bitboards of any width. |
//! | `memory`, `journal` | Accounts of memory, and the saving of what is settled. |
//! | `race`, `budget` | What threads share; the limits of a question, and the count of its nodes. |
//! | `table` | The transposition table. |
//! | `threads`, `queue` | Running a search on several threads, and sharing out its moves. |

pub mod journal;

mod bits;
mod budget;
mod key;
mod memory;
mod platform;
mod queue;
mod race;
mod stop;
mod table;
mod threads;

pub use self::{
    bits::{Bits, Ones, Wide},
    budget::{Budget, Meter},
    key::Key,
    memory::{Memory, Reservation, allowance},
    platform::{Instant, accelerated, cores, on_deep_stack},
    queue::MoveQueue,
    race::Mark,
    stop::Stop,
    table::{Payload, Table},
    threads::{meanwhile, race},
};
