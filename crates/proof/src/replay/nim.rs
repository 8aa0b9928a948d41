//! Playing Nim by Bouton's theorem.

use std::sync::Arc;

use check::placement::Bouton;
use rules::{Game, InputError, Move, Player};

use crate::strategy::{Evidence, Strategy, out_of_turn};

impl Evidence for Bouton {
    fn summary(&self) -> String {
        "It follows from Bouton's theorem.".into()
    }

    fn strategy(self: Arc<Self>, player: Player, _: Player) -> Option<Box<dyn Strategy>> {
        (player == self.winner()).then(|| Box::new(Self::clone(&self)) as Box<dyn Strategy>)
    }
}

/// The winner's side of the game.
impl Strategy for Bouton {
    fn opponent_plays(&mut self, step: &Move) -> Result<(), InputError> {
        if self.winner() == self.nim.mover {
            Err(out_of_turn(step))
        } else {
            self.nim.make_move(step)
        }
    }

    fn play(&mut self) -> Option<Move> {
        let (heap, count) = self.quickest_move()?;
        let step = Move::Take { heap, count };
        self.nim.make_move(&step).ok().map(|()| step)
    }
}
