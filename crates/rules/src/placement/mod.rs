//! Placement games: the players take cells, and the last move decides.

mod game;
mod games;
mod nim;
mod position;
mod region;
mod ruleset;

pub use game::Placement;
pub use games::{BYNUM, CRAM, DOMINEERING, NIMBI, PARTISAN_NIMBI, RULESETS};
pub use nim::Nim;
pub(crate) use position::parse_boards;
pub use position::{Move, Position, Proviso};
pub use region::{Bounds, Region, region_bounds, regions, spread};
pub use ruleset::{Offset, Piece, Ruleset, Side};
