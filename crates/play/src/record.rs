//! A game in progress that remembers its moves.

use rules::{Game, InputError, Move, Player, Position, Winner};
use serde::Serialize;

/// One move, and who made it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Turn {
    pub player: Player,
    #[serde(rename = "move")]
    pub step: Move,
}

/// A start, the moves made since, and the position reached.
///
/// The players keep the names that they had at the start, whereas a question calls whoever is to
/// move the first player.
#[derive(Clone, Debug)]
pub struct Record {
    start: Position,
    turns: Vec<Turn>,
    now: Position,
}

impl Record {
    /// The most cells of a game that is played or drawn.
    pub const MAX_CELLS: usize = 10_000;
    /// The most moves of a game.
    pub const MAX_TURNS: usize = 10_000;

    /// The game that starts from `start`, which must say who is to move.
    pub fn new(start: Position) -> Self {
        Self { now: start.clone(), start, turns: Vec::new() }
    }

    pub const fn start(&self) -> &Position {
        &self.start
    }

    pub const fn now(&self) -> &Position {
        &self.now
    }

    /// The position reached, in the family's own type, of which `start` is the start.
    pub fn replayed<P: Game + Clone>(&self, start: &P) -> P {
        let mut now = start.clone();
        for turn in &self.turns {
            now.make_move(&turn.step).expect("it was played before");
        }
        now
    }

    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// Whoever started, then the other.
    pub fn players(&self) -> [Player; 2] {
        [mover(&self.start), mover(&self.start).opponent()]
    }

    pub fn mover(&self) -> Player {
        mover(&self.now)
    }

    pub fn result(&self) -> Option<Winner> {
        self.now.game().result()
    }

    /// Plays one move. An illegal move changes nothing, and the error says why.
    pub fn make_move(&mut self, step: Move) -> Result<(), InputError> {
        if self.turns.len() == Self::MAX_TURNS {
            let cause = format!("a game may last at most {} moves", Self::MAX_TURNS);
            return Err(InputError::new("moves", cause, "a game on a smaller board"));
        }
        let player = self.mover();
        self.now.game_mut().make_move(&step)?;
        self.turns.push(Turn { player, step });
        Ok(())
    }

    /// Takes back all but the first `kept` moves.
    pub fn rewind(&mut self, kept: usize) {
        self.turns.truncate(kept);
        self.now = self.start.clone();
        for turn in &self.turns {
            self.now.game_mut().make_move(&turn.step).expect("it was played before");
        }
    }
}

/// A position as a question about it would give it, with whoever is to move as the first player.
pub fn as_question(position: &Position) -> Position {
    let mut question = position.clone();
    question.game_mut().call_mover_first();
    question
}

/// Whose turn it is in a position of a [`Record`].
pub fn mover(position: &Position) -> Player {
    position.game().to_move().expect("a record settles who starts")
}
