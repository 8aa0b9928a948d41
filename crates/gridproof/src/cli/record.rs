//! A game in progress that remembers its moves.

pub use notation::capitalised;
use rules::{InputError, Move, Player, Position, Setup, Winner, placement::Side, pursuit};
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

    /// The game that starts on the boards of `setup`, after its moves. Vertical starts a partisan
    /// game unless `setup` says otherwise.
    pub fn parse(setup: &Setup) -> Result<Self, InputError> {
        let mut start = notation::read(&Setup { moves: Vec::new(), ..setup.clone() })?.position;
        if let Position::Placement(position) = &mut start {
            position.mover.get_or_insert(Side::Vertical);
        }
        if cells(&start) > Self::MAX_CELLS {
            let cause =
                format!("a game to play or draw may have at most {} cells", Self::MAX_CELLS);
            return Err(InputError::new("board", cause, "8x8"));
        }
        let mut record = Self { now: start.clone(), start, turns: Vec::new() };
        for (number, text) in (1..).zip(&setup.moves) {
            record.play(text).map_err(|error| error.within(format!("turn {number}")))?;
        }
        Ok(record)
    }

    pub const fn start(&self) -> &Position {
        &self.start
    }

    pub const fn now(&self) -> &Position {
        &self.now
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

    /// Reads a move and plays it.
    pub fn play(&mut self, text: &str) -> Result<(), InputError> {
        self.make_move(notation::read_move(&self.now, text)?)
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

    /// Why the game is over and who has won, if it is.
    pub fn ending(&self) -> Option<String> {
        notation::ending(&self.now)
    }
}

fn cells(position: &Position) -> usize {
    match position {
        Position::Placement(sum) => sum.boards.iter().map(|grid| grid.squares().len()).sum(),
        Position::Pursuit(pursuit::Position { board: pursuit::Board::Finite(grid), .. }) => {
            grid.squares().len()
        }
        // The rules of the other games allow no more.
        _ => 0,
    }
}

/// A position as a question about it would give it, with whoever is to move as the first player.
pub fn afresh(position: &Position) -> Result<Position, InputError> {
    Position::parse(&position.game().setup())
}

/// Whose turn it is in a position of a [`Record`].
pub fn mover(position: &Position) -> Player {
    position.game().to_move().expect("a record settles who starts")
}
