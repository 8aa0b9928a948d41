//! Moves that never need trying, because another is at least as good in every sum.
//!
//! A move `s` at an end of its line of free cells is as good as a move `m` of the same player in
//! these cases, drawn for Vertical. She plays `s`, and follows her strategy for having played `m`.
//!
//! ```text
//!   #                        #
//! . s .                  # m s .
//! . * .  * is in both    # m s .
//! # m #                    # c #
//! ```
//!
//! - They overlap, and the enemy cannot cover the other cell of `m`. Then `s` leaves her all the
//!   moves that `m` does, and leaves the enemy no more.
//! - `s` spoils every enemy move that `m` does, and is *snug*: the next cell `c` in its line is
//!   filled, or the enemy cannot cover it. His real moves are legal in the imagined game. Of her
//!   imagined moves, only one can overlap `s`. For it she really plays `m`, which he cannot have
//!   spoilt, and the cell `c` that may stay free is of no use to him.

use super::lattice::first_cell;
use crate::search::Bits;

/// Some of the dominoes within `cells` that lie `along` a direction, such that each of the others is
/// no better than one of them. Directions are distances in bits.
#[inline(always)]
pub fn undominated<B: Bits>(cells: B, along: u32, across: u32) -> B {
    let all = cells & cells >> along;
    let (firsts, lasts) = (all & !(all << along), all & !(all >> along));
    // The cells with a neighbour on one side, and on the other.
    let (before, after) = (cells & cells << across, cells & cells >> across);
    let exposed = before | after;
    let snug = firsts & !((all & exposed >> along) >> along) | lasts & !((all & exposed) << along);
    let touching = |cells: B| cells | cells >> along;
    // Given the snug moves of the next line, moved on to this one, and the cells linked to that line.
    let covered = |rivals: B, links: B| {
        rivals | rivals << along & !(links >> along) | rivals >> along & !links
    };

    // Each step drops moves for others that lie one way from them, so no two drop each other.
    let mut kept = all & !(firsts << along & !(exposed >> along));
    kept &= !((kept & lasts) >> along & !exposed);
    kept &= !covered((kept & snug) >> across, after) | touching(before);
    kept &= !covered((kept & snug) << across, before) | touching(after);

    // Any snug move stands for all those that spoil nothing.
    let spoiling = kept & touching(exposed);
    if spoiling.meets(snug) {
        spoiling
    } else if kept.meets(snug) {
        spoiling | first_cell(kept & snug)
    } else {
        kept
    }
}
