//! Pictures: what they are made of, and the formats in which they are written.

pub mod glyph;
pub mod plan;
pub mod sheet;

mod badge;
mod format;
mod gallery;
mod mark;
mod outline;
mod paving;
mod png;
mod scene;
mod svg;
mod thermograph;
mod tikz;

pub use badge::Badge;
pub use format::Format;
pub use mark::{Anchor, Mark, Path, Segment, Tint, Xy};
pub use scene::{Choice, Pick, Scene, Spot, Style};
