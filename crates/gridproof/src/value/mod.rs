//! The value of a short game. Its arithmetic is in `calculator`.

mod form;
mod number;

pub(crate) use self::form::Measures;
pub use self::{form::Value, number::Number};
