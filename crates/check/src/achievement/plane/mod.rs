//! Proofs about the infinite plane: a paving blocks, and a win inside a window is a win.
//! `docs/proofs/plane.md` describes them.

mod paving;
mod window;

use rules::{
    Game, Player, Verdict, Winner,
    achievement::{Plane, Rule, Side},
};

pub use self::{
    paving::{Blockade, Paving},
    window::Window,
};
use crate::{Lemmas, Reader, Rejection};

/// Checks that the lemmas establish every field of `claim`.
pub fn check(plane: &Plane, claim: &Verdict, reader: &mut Reader) -> Result<Lemmas, Rejection> {
    let winner = claim.winner.ok_or_else(|| Rejection::claim("it names no winner"))?;
    let only_a_winner = *claim == Verdict::won_by(winner);
    if let Some(result) = plane.result() {
        let at_once = Verdict { length: claim.length.and(Some(0)), ..Verdict::won_by(result) };
        if *claim != at_once {
            return Err(Rejection::claim("the game has already ended otherwise"));
        }
        return paving::check(plane, &[], reader);
    }
    match (plane.rule(), winner) {
        (Rule::Weak, Winner::Player(Player::X)) if only_a_winner => {
            paving::check(plane, &[Side::X], reader)
        }
        (Rule::Strong, Winner::Draw) if only_a_winner => paving::check(plane, &Side::BOTH, reader),
        (Rule::Weak | Rule::Strong, Winner::Player(Player::O)) => {
            window::check(plane, Side::O, claim, reader)
        }
        (Rule::Strong, Winner::Player(Player::X)) => window::check(plane, Side::X, claim, reader),
        _ => Err(Rejection::claim("no proof on the plane can show this")),
    }
}
