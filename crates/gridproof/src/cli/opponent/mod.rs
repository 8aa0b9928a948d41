//! Choosing a move: perfectly where the position can be solved in time, and sensibly elsewhere.

mod judgement;
mod script;
#[cfg(test)]
mod tests;

use std::{
    fmt,
    sync::Arc,
    time::{Duration, Instant},
};

pub use judgement::ranked;
use proof::Watch;
use rules::{Asks, Move, Position, achievement, pursuit};
pub use script::{Script, Seat};
use serde::Serialize;

use crate::{
    analyst::{Analyst, Outcome, after},
    record::{Record, mover},
};

/// The time for one move, which leaves room to deliver it within two seconds.
pub const THINKING_TIME: Duration = Duration::from_millis(1600);

const SHORTEST: Asks = Asks { shortest: true, ..Asks::WINNER };

/// Why a move was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// It keeps a proved win.
    Win,
    /// It keeps a proved draw.
    Draw,
    /// Every move loses, and none was found that holds out longer.
    Loss,
    /// It comes from a checked proof.
    Proof,
    /// The position was not solved in time.
    Judgement,
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Win => "solved: it wins",
            Self::Draw => "solved: it holds the draw",
            Self::Loss => "solved: every move loses, so it resists",
            Self::Proof => "from the proof",
            Self::Judgement => "not solved in time: by judgement",
        })
    }
}

/// A legal move, and why it was chosen.
#[derive(Clone, Debug, Serialize)]
pub struct Reply {
    #[serde(rename = "move")]
    pub step: Move,
    pub basis: Basis,
}

/// Chooses a move by `deadline`, unless the game is over.
pub fn choose(analyst: &mut Analyst, record: &Record, deadline: Instant) -> Option<Reply> {
    let (position, player) = (record.now(), record.mover());
    let share = |part: f32| deadline.saturating_duration_since(Instant::now()).mul_f32(part);
    let moves = ranked(position, Instant::now() + share(0.1));
    let fallback = moves.first()?.clone();
    if let Some(step) = from_the_start(analyst, record, share(0.4)) {
        return Some(Reply { step, basis: Basis::Proof });
    }
    let (step, basis) = match analyst.appraise(position, player, Asks::default(), share(0.9)) {
        Err(_) => (None, Basis::Judgement),
        Ok(found) if found.unfinished.is_some() => (found.best_move, Basis::Judgement),
        Ok(found) => match found.outcome {
            Outcome::Win if found.score.is_some() => (found.best_move, Basis::Win),
            Outcome::Win => {
                let quickest = analyst.appraise(position, player, SHORTEST, share(0.3));
                (quickest.ok().and_then(|it| it.best_move).or(found.best_move), Basis::Win)
            }
            Outcome::Draw => (found.best_move, Basis::Draw),
            Outcome::Loss if found.score.is_some() => (found.best_move, Basis::Loss),
            Outcome::Loss => (resist(analyst, position, moves, deadline), Basis::Loss),
        },
    };
    // A solved position with no move to show for it is no better than an unsolved one.
    let basis = if step.is_some() || basis == Basis::Loss { basis } else { Basis::Judgement };
    Some(Reply { step: step.unwrap_or(fallback), basis })
}

/// The first of `moves` that is not shown, by `deadline`, to lose sooner than another.
fn resist(
    analyst: &mut Analyst,
    position: &Position,
    moves: Vec<Move>,
    deadline: Instant,
) -> Option<Move> {
    let mut length = |of: &Position| {
        let time = deadline.saturating_duration_since(Instant::now());
        analyst.appraise(of, mover(position), SHORTEST, time).ok()?.length
    };
    let longest = length(position)?;
    let mut holds_out = |next| length(&next).is_none_or(|turns| turns >= longest);
    moves.into_iter().find(|step| after(position, step).is_ok_and(&mut holds_out))
}

/// On the plane, the move of a strategy that was proved at the start and followed ever since.
///
/// There a move can keep a win without bringing it nearer, so a fresh search at each turn may never
/// finish the game.
fn from_the_start(analyst: &mut Analyst, record: &Record, time: Duration) -> Option<Move> {
    let (Position::Achievement(achievement::Position::Plane(_))
    | Position::Pursuit(pursuit::Position { board: pursuit::Board::Plane(_), .. })) =
        record.start()
    else {
        return None;
    };
    let deadline = Instant::now() + time;
    let file =
        analyst.solve(record.start(), Asks { proof: true, ..Asks::default() }, time).ok()?.proof?;
    let theorem =
        proof::check(&file, Watch::new(analyst.clear(), Some(deadline), Arc::default())).ok()?;
    Script::new(theorem).follow(record, record.mover()).ok()?.play()
}
