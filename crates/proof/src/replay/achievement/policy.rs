//! Playing by a rule that needs no clock.

use rules::{Game, InputError, Move, Player};

use crate::strategy::{Plan, Strategy, out_of_turn};

/// How a proof chooses one side's moves in a game of type `G`.
pub trait Policy<G>: Send {
    /// Takes note of a legal move by the opponent.
    fn note(&mut self, step: &Move);

    /// The next move. If there is none, or its cell is taken, any free cell will do.
    fn choose(&mut self, game: &G) -> Option<Move>;

    /// What it relies on.
    fn plan(&self, game: &G) -> Option<Plan>;
}

/// A game in which `player` follows a policy.
pub struct Replay<G, P> {
    pub game: G,
    pub player: Player,
    pub policy: P,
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
