//! Playing from a proof of Pentominoes: the winner always moves to a value of 0.

use std::sync::Arc;

use check::pentominoes::{State, Values, placement};
use rules::{
    InputError, Player,
    pentominoes::{Move, Position},
};

use crate::{Evidence, Limits, Strategy, strategy::out_of_turn};

impl Evidence for Values {
    fn summary(&self) -> String {
        match self.known.len() {
            0 => "It follows from the counting rule: the game has a forced length.".into(),
            count => format!(
                "Every move was answered in each position of the proof (positions: {count}). It \
                 uses the counting rule and Grundy values."
            ),
        }
    }

    fn strategy(self: Arc<Self>, player: Player, _: Player) -> Option<Box<dyn Strategy>> {
        let (position, state) = (self.start.clone(), self.root(self.horizon));
        let winner = if self.mover_wins { position.mover } else { position.mover.opponent() };
        (player == winner).then(|| Box::new(Replay { values: self, position, state, player }) as _)
    }
}

/// The winner's side of a game.
struct Replay {
    values: Arc<Values>,
    position: Position,
    state: State,
    player: Player,
}

impl Replay {
    /// Plays a legal move. The winner sees to it that the game ends before its moves run out.
    fn apply(&mut self, step: &Move) {
        self.state = self.state.after(&placement(&self.position, step));
        self.position.apply(step);
    }
}

impl Strategy for Replay {
    fn opponent_plays(&mut self, step: &rules::Move) -> Result<(), InputError> {
        if self.position.mover == self.player {
            return Err(out_of_turn(step));
        }
        self.position.legal(step).map(|step| self.apply(&step))
    }

    fn play(&mut self) -> Option<rules::Move> {
        if self.position.mover != self.player {
            return None;
        }
        let chosen = self.values.move_to(&self.state, 0, &Limits::default()).ok()??;
        let step = self.position.moves().find(|step| placement(&self.position, step) == chosen)?;
        self.apply(&step);
        Some(step.into())
    }
}
