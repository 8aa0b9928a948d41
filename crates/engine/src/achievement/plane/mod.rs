//! The infinite plane: a paving blocks a nonwinner, and a winner is made inside a window.

pub mod animals;

mod window;

use proof::Writer;
use rules::{
    Asks, Game, Player, Verdict, Winner,
    achievement::{Plane, Rule, Side},
};

use super::paving::blockade::Blockade;
pub use super::paving::{
    Paving,
    blockade::{Pairing, pairing},
};
use crate::{
    search::{Budget, Stop},
    solution::Solution,
};

/// Answers what `asks` wants to know of a position on the plane.
pub fn solve(plane: &Plane, asks: Asks, budget: &Budget) -> Result<Solution, Stop> {
    if let Some(winner) = plane.result() {
        let verdict = Verdict { length: asks.shortest.then_some(0), ..Verdict::won_by(winner) };
        let proof = asks.proof.then(|| Writer::default().finish(plane.setup(), verdict.clone()));
        let notes = vec!["A copy is complete already.".into()];
        return Ok(Solution { proof, notes, ..verdict.into() });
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
    if asks.explain {
        let why = "Every copy that could still be completed holds a whole pair of the paving, so \
            a player who always takes the partner of the last move stops them all.";
        solution.why.push(why.into());
    }
    if asks.proof {
        solution.prove_by(lemmas, plane.setup());
    }
    Ok(solution)
}
