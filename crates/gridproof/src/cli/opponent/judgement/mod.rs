//! Rules of thumb, for positions that are too hard to solve. They order moves and prove nothing.

mod achievement;
mod boxes;
mod placement;
mod pursuit;

use std::time::Instant;

use rules::Position;

/// The most moves that are considered.
const MAX_MOVES: usize = 5000;

/// Legal moves, the most promising first. There is at least one unless the game is over. Those not
/// weighed by `deadline` come last.
pub fn ranked(position: &Position, deadline: Instant) -> Vec<rules::Move> {
    match position {
        _ if position.game().result().is_some() => Vec::new(),
        Position::Placement(position) => placement::ranked(position, deadline),
        Position::Pentominoes(position) => placement::ranked_pentominoes(position, deadline),
        Position::Achievement(position) => achievement::ranked(position),
        Position::Pursuit(position) => pursuit::ranked(position, deadline),
        Position::Boxes(position) => boxes::ranked(position, deadline),
        Position::Nim(_) => position.game().legal_moves().take(MAX_MOVES).collect(),
    }
}

/// `moves` by falling merit. They are weighed in a scattered order, so that a sample cut short by
/// `deadline` still covers the board.
fn by_merit<M>(
    moves: impl Iterator<Item = M>,
    deadline: Instant,
    merit: impl Fn(&M) -> f64,
) -> Vec<M> {
    let mut moves: Vec<_> = moves.take(MAX_MOVES).enumerate().collect();
    moves.sort_by_key(|(index, _)| index.reverse_bits());
    let weigh = |(_, step)| (if Instant::now() < deadline { merit(&step) } else { f64::MIN }, step);
    let mut weighed: Vec<_> = moves.into_iter().map(weigh).collect();
    weighed.sort_by(|a, b| b.0.total_cmp(&a.0));
    weighed.into_iter().map(|(_, step)| step).collect()
}
