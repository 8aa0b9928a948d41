//! One file for each placement game.

mod bynum;
mod cram;
mod domineering;
mod nimbi;
mod partisan_nimbi;

pub use self::{
    bynum::BYNUM, cram::CRAM, domineering::DOMINEERING, nimbi::NIMBI,
    partisan_nimbi::PARTISAN_NIMBI,
};
use super::Ruleset;

/// Every placement game that is played on a grid.
pub static RULESETS: &[&Ruleset] = &[&CRAM, &DOMINEERING, &NIMBI, &PARTISAN_NIMBI, &BYNUM];

impl Ruleset {
    /// The ruleset with this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        RULESETS.iter().copied().find(|ruleset| ruleset.names[0] == name)
    }
}
