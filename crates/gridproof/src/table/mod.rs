//! One question over a range of board sizes.

pub(crate) mod layout;
pub(crate) mod term;

mod conclusions;
mod entry;
mod field;
mod plan;
mod print;

pub use self::{
    conclusions::Period, entry::TableEntry, field::Field, layout::TableFormat, plan::Table,
};
