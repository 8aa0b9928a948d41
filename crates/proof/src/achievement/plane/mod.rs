//! Proofs about the infinite plane: a paving blocks, and a win inside a window is a win.
//! `docs/proofs/plane.md` describes them, and the two public formats of cards.

pub mod cards;
mod paving;
mod window;

use std::sync::Arc;

use rules::{
    Game, InputError, Move, Player, Verdict, Winner,
    achievement::{Plane, Rule, Side},
};

use crate::{Evidence, Plan, Reader, Rejection, Strategy, strategy::out_of_turn};

/// Checks that the lemmas establish every field of `claim`.
pub fn check(
    plane: &Plane,
    claim: &Verdict,
    reader: &mut Reader,
) -> Result<Arc<dyn Evidence>, Rejection> {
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

/// How a proof chooses one side's moves in a game of type `G`.
trait Policy<G>: Send {
    /// Takes note of a legal move by the opponent.
    fn note(&mut self, step: &Move);

    /// The next move. If there is none, or its cell is taken, any free cell will do.
    fn choose(&mut self, game: &G) -> Option<Move>;

    /// What it relies on.
    fn plan(&self, game: &G) -> Option<Plan>;
}

/// A game in which `player` follows a policy.
struct Replay<G, P> {
    game: G,
    player: Player,
    policy: P,
}

impl<G: Game, P: Policy<G>> Strategy for Replay<G, P> {
    fn opponent_plays(&mut self, step: &Move) -> Result<(), InputError> {
        if self.game.result().is_none() && self.game.to_move() == Some(self.player) {
            return Err(out_of_turn(step));
        }
        self.game.make_move(step).map(|()| self.policy.note(step))
    }

    fn play(&mut self) -> Option<Move> {
        if self.game.result().is_some() || self.game.to_move() != Some(self.player) {
            return None;
        }
        let (chosen, spare) = (self.policy.choose(&self.game), self.game.legal_moves().next());
        chosen.into_iter().chain(spare).find(|step| self.game.make_move(step).is_ok())
    }

    fn plan(&self) -> Option<Plan> {
        self.policy.plan(&self.game)
    }
}
