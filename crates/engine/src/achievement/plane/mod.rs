//! The infinite plane: a paving blocks a nonwinner, and a winner is made inside a window.

pub mod animals;
mod blockade;
mod cover;
mod paving;
mod window;

pub use blockade::{Pairing, pairing};
pub use paving::Paving;
use proof::Writer;
use rules::{
    Asks, Game, Player, Verdict, Winner,
    achievement::{Plane, Rule, Side},
};

use self::blockade::Blockade;
use crate::{Budget, Solution, Stop};

/// Answers what `asks` wants to know of a position on the plane.
pub fn solve(plane: &Plane, asks: Asks, budget: &Budget) -> Result<Solution, Stop> {
    if let Some(winner) = plane.result() {
        let verdict = Verdict { length: asks.shortest.then_some(0), ..Verdict::won_by(winner) };
        let proof = asks.proof.then(|| Writer::default().finish(plane.setup(), verdict.clone()));
        return Ok(Solution { proof, ..verdict.into() });
    }
    let (winner, defenders): (Winner, &[Side]) = match plane.rule() {
        Rule::Weak => (Player::X.into(), &[Side::X]),
        Rule::Strong => (Winner::Draw, &Side::BOTH),
        Rule::Avoid => return Err(Stop::Beyond("avoidance is solved on finite boards only")),
    };
    let mut solution = Solution::from(Verdict::won_by(winner));
    let mut lemmas = Writer::default();
    for &defender in defenders {
        let Some(blockade) = Blockade::of_plane(plane, defender, &mut budget.meter())? else {
            return window::solve(plane, asks, budget);
        };
        let Blockade { paving, opening } = blockade;
        let written = opening.map_or("-".into(), |point| point.to_string());
        let name = defender.player();
        lemmas.line(format!("paving {name} {written} {paving}"));
        if defender == plane.mover() {
            solution.best_move = opening.map(Into::into).or_else(|| plane.legal_moves().next());
        }
        // On the empty plane both sides find the same paving.
        if defender == Side::X || !plane.played().is_empty() {
            let [across, down] = paving.periods();
            solution.notes.push(format!(
                "{name} answers each move with its partner in this paving. It is drawn from 0:0, \
                 and has the periods {across} and {down}.\n\n{}\n",
                paving.picture().join("\n")
            ));
        }
    }
    solution.proof = asks.proof.then(|| lemmas.finish(plane.setup(), solution.verdict.clone()));
    Ok(solution)
}
