//! Playing the games of the achievement family.

pub mod policy;

mod avoid;
mod cards;
mod paving;
mod window;
