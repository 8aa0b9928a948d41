//! What the explanations of all placement games have in common.

use rules::{
    Asks, Outcome,
    placement::{Placement, Side},
};

use crate::{search::Stop, solution::Solution};

/// Takes in how an explanation `ended`. One that was not asked for is simply left out.
pub fn conclude(ended: Result<(), Stop>, asks: Asks, solution: &mut Solution) -> Result<(), Stop> {
    match ended {
        Err(Stop::Cancelled) => return Err(Stop::Cancelled),
        Err(stop) if asks.explain => _ = solution.unfinished.get_or_insert(stop),
        _ => {}
    }
    Ok(())
}

/// What can be said of an answer that rests on a search.
pub fn searched(position: &impl Placement, solution: &Solution) -> String {
    let finding = |mover: Side| {
        let (player, other) = (position.player(mover), position.player(mover.opponent()));
        match (&solution.best_move, solution.verdict.winner.map(|it| Outcome::of(it, player))) {
            (Some(step), _) => {
                format!(" It shows that after {step} {other} loses, whatever the reply.")
            }
            (_, Some(Outcome::Loss)) => format!(" It shows that {player} loses after every move."),
            _ => String::new(),
        }
    };
    let misere = if position.is_misere() {
        "In misère play the mirror argument fails, and the values of regions do not add. "
    } else {
        ""
    };
    format!(
        "{misere}The winner was found by a search, and no short reason is known to gridproof.{}",
        position.mover().map_or(String::new(), finding)
    )
}

/// A value, unless it is beyond the engines.
pub fn unless_beyond<T>(result: Result<T, Stop>) -> Result<Option<T>, Stop> {
    if matches!(result, Err(Stop::Beyond(_))) { Ok(None) } else { result.map(Some) }
}
