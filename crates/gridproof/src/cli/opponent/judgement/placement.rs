//! Placement games: keep moves for oneself, and take them from the opponent.

use std::time::Instant;

use rules::{
    Grid, pentominoes,
    placement::{Move, Position},
};

use super::{MAX_MOVES, by_merit};

/// Counting moves beyond this many would take longer than it is worth.
const MAX_COUNT: usize = 4 * MAX_MOVES;

pub fn ranked(position: &Position, deadline: Instant) -> Vec<rules::Move> {
    let side = position.mover.expect("a record settles who starts");
    let merit = |step: &Move| {
        let next = position.after(step);
        let count = |side| next.moves(side).take(MAX_COUNT).count() as f64;
        let replies = count(side.opponent());
        let own = if position.ruleset.partisan { count(side) } else { 0.0 };
        let can_mirror = !position.ruleset.partisan && next.boards.iter().all(is_symmetric);
        match position.misere {
            true if replies == 0.0 => f64::MIN,
            true => replies - own,
            false if replies == 0.0 => f64::MAX,
            false => own - replies + if can_mirror { MAX_COUNT as f64 } else { 0.0 },
        }
    };
    by_merit(position.moves(side), deadline, merit).iter().map(|step| position.name(step)).collect()
}

/// Orman found the winning openings of Pentominoes among those that leave the fewest replies.
pub fn ranked_pentominoes(position: &pentominoes::Position, deadline: Instant) -> Vec<rules::Move> {
    let merit =
        |step: &pentominoes::Move| match position.after(step).moves().take(MAX_COUNT).count() {
            0 if position.misere => f64::MIN,
            replies => -(replies as f64),
        };
    by_merit(position.moves(), deadline, merit).into_iter().map(Into::into).collect()
}

/// Whether a half turn leaves the board as it is.
fn is_symmetric(board: &Grid) -> bool {
    board.squares().iter().eq(board.squares().iter().rev())
}
