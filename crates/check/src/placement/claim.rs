//! What has to be shown for a claim to hold.

use rules::{
    Player, Verdict, Winner,
    placement::{Placement, Side},
};

use super::goal::Goal;
use crate::Rejection;

/// One thing to show: from `start`, the side `victim` meets with `goal`.
pub struct Obligation<P> {
    /// The question's position, with a side to move.
    pub start: P,
    /// Whom the goal is about.
    pub victim: Side,
    /// What befalls him.
    pub goal: Goal,
}

/// What the claimed winner and length come to, in the order of a proof's `start` lines.
pub fn obligations<P: Placement>(
    position: &P,
    claim: &Verdict,
) -> Result<Vec<Obligation<P>>, Rejection> {
    let Some(Winner::Player(winner)) = claim.winner else {
        return Err(Rejection::claim("a placement game has a winner"));
    };
    let &Verdict { nimber, length, .. } = claim;
    let has_no_more = *claim == Verdict { nimber, length, ..Verdict::won_by(winner) };
    Rejection::unless(has_no_more, "a placement game has no score")?;
    let mut all = Vec::new();
    for first in
        Side::BOTH.into_iter().filter(|&side| position.mover().is_none_or(|mover| mover == side))
    {
        let start = position.with_mover(first);
        let winning = match winner {
            Player::First if position.mover().is_none() => Some(first),
            Player::Second if position.mover().is_none() => Some(first.opponent()),
            _ => Side::BOTH.into_iter().find(|&side| position.player(side) == winner),
        };
        let winning = winning
            .ok_or_else(|| Rejection::claim(format!("{winner} is no player of this question")))?;
        let victim = winning.opponent();
        let Some(turns) = claim.length else {
            all.push(Obligation { start, victim, goal: Goal::Loses });
            continue;
        };
        let turns = u32::try_from(turns).ok().filter(|_| position.mover().is_some());
        let turns =
            turns.ok_or_else(|| Rejection::claim("no such length can hold of this question"))?;
        // The winner makes the last move in normal play, and the loser does in misère play.
        let moves =
            2 * i64::from(turns) - i64::from(winning == first) + i64::from(position.is_misere());
        all.push(Obligation { start: start.clone(), victim, goal: Goal::LosesWithin(moves) });
        all.push(Obligation { start, victim: winning, goal: Goal::NoWinWithin(moves - 2) });
    }
    Ok(all)
}
