//! Proofs for placement games.
//!
//! A lemma names a position and gives a reply to each of its moves. The reply must lead to a
//! position that is already known, by an earlier lemma or a theorem, so nothing is circular.
//!
//! ```text
//! nimber BOARDS N REPLY...         the Grundy value is N
//! genus BOARDS                     the genus is what the options' genera give
//! value BOARDS                     the value is what the options' values give
//! period START PERIOD              the nimbers of Cram's strips repeat
//! victim GOAL SIDE BOARDS REPLY... SIDE, to move, meets with GOAL
//! cut PICTURES                     Horizontal, to move, loses this position of Domineering
//! start [MOVE] REPLY...            the same, of the question's position
//! ```
//!
//! The lemmas are checked alike in every game. What differs is how a position falls into regions,
//! and when two regions are the same game: see [`Sum`].

mod claim;
mod cut;
mod games;
mod genus;
mod goal;
mod grids;
mod knowledge;
mod lemma;
mod nim;
mod packing;
mod region;
mod sum;
mod values;

pub use self::{
    claim::{Obligation, obligations},
    cut::Cut,
    goal::Goal,
    grids::check,
    knowledge::{Knowledge, simplified},
    lemma::{Checked, NO_REPLY, Reason, Start, bands, moves_in_order},
    nim::{Bouton, check_nim},
    packing::check_packing,
    sum::{MAX_CELLS, Shape, Sum, mover, nimbers_add},
    values::{MAX_VALUED_CELLS, Values},
};
