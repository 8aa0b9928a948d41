//! Playing dots and boxes from checked bounds.

use std::sync::Arc;

use check::boxes::{Bounds, members, set};
use rules::{Game, InputError, Move, Player, boxes::Position};

use crate::strategy::{Evidence, Strategy, out_of_turn};

impl Evidence for Bounds {
    fn summary(&self) -> String {
        let count = self.known.len();
        format!(
            "Each player has a strategy that holds the other to that score (positions: {count}). \
             It uses symmetry, and no theory of chains."
        )
    }

    /// The loser has a strategy too: it loses by no more than the score.
    fn strategy(self: Arc<Self>, player: Player, _: Player) -> Option<Box<dyn Strategy>> {
        let plays = matches!(player, Player::First | Player::Second);
        plays.then(|| Box::new(Replay { position: self.start.clone(), bounds: self, player }) as _)
    }
}

/// One player's side of a game: he draws the line with the best lower bound.
struct Replay {
    bounds: Arc<Bounds>,
    position: Position,
    player: Player,
}

impl Strategy for Replay {
    fn opponent_plays(&mut self, step: &Move) -> Result<(), InputError> {
        if self.position.mover == self.player {
            Err(out_of_turn(step))
        } else {
            self.position.make_move(step)
        }
    }

    fn play(&mut self) -> Option<Move> {
        let undrawn = set(&self.bounds.lines, |line| !self.position.drawn.contains(line));
        let best = members(undrawn).max_by_key(|&index| self.bounds.after(undrawn, index).0);
        let line = self.bounds.lines[best.filter(|_| self.position.mover == self.player)?];
        self.position.apply(line);
        Some(line.into())
    }
}
