//! What a position is worth, and how that follows from its moves.

use rules::{
    Move, Outcome, Player, Position, Verdict, Winner, achievement, placement::Side, pursuit,
};
use serde::{Deserialize, Serialize};

/// The most cells, quads and moves of a position that is taken by cases.
pub(super) const MAX_CELLS: usize = 2048;
const MAX_QUADS: u64 = 16;
const MAX_MOVES: usize = 4096;

/// How a position stands for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fact {
    /// The outcome with best play.
    pub outcome: Outcome,
    /// The Grundy value, if there is one and it is known.
    pub nimber: Option<u64>,
}

impl Fact {
    /// What a verdict on `position` says, if the game has cases and somebody is to move.
    pub fn of(position: &Position, verdict: &Verdict) -> Option<Self> {
        let mover = position.game().to_move().filter(|_| has_cases(position))?;
        Some(Self { outcome: Outcome::of(verdict.winner?, mover), nimber: verdict.nimber })
    }

    /// The same fact for whoever made the last move.
    #[must_use]
    pub const fn before(self, moves_again: bool) -> Self {
        match (moves_again, self.outcome) {
            (false, Outcome::Win) => Self { outcome: Outcome::Loss, ..self },
            (false, Outcome::Loss) => Self { outcome: Outcome::Win, ..self },
            _ => self,
        }
    }

    /// What follows from the worth of each move to the mover, as far as those are known. One win is
    /// enough. Otherwise all must be known, and he takes the best.
    pub fn from_options(options: &[Option<Self>]) -> Option<Self> {
        let best = options.iter().flatten().map(|option| option.outcome).max()?;
        let nimbers: Option<Vec<_>> =
            options.iter().map(|option| option.as_ref()?.nimber).collect();
        let nimber = nimbers.and_then(|nimbers| (0..).find(|mex| !nimbers.contains(mex)));
        (best == Outcome::Win || !options.contains(&None)).then_some(Self { outcome: best, nimber })
    }

    /// The verdict on `position`, given the fact for each of its [`beginnings`].
    pub fn verdict(position: &Position, facts: &[Self]) -> Verdict {
        let wins = |index: usize| facts[index].outcome == Outcome::Win;
        let winner = match (position.game().to_move(), wins(0)) {
            _ if facts[0].outcome == Outcome::Draw => Winner::Draw,
            (Some(mover), true) => mover.into(),
            (Some(mover), false) => mover.opponent().into(),
            (None, true) => if wins(1) { Player::First } else { Player::Vertical }.into(),
            (None, false) => if wins(1) { Player::Horizontal } else { Player::Second }.into(),
        };
        Verdict { nimber: facts[0].nimber, ..Verdict::won_by(winner) }
    }
}

/// Whether the outcome is all that a game is about, and its positions are small enough to list.
pub(super) fn has_cases(position: &Position) -> bool {
    let cells = match position {
        Position::Placement(sum) => sum.boards.iter().map(|board| board.squares().len()).sum(),
        Position::Nim(_) => 0,
        Position::Pentominoes(position) => position.board.squares().len(),
        Position::Achievement(achievement::Position::Finite(board)) => board.squares().len(),
        Position::Pursuit(pursuit::Position {
            board: pursuit::Board::Finite(grid),
            scoring: false,
            quads: ..=MAX_QUADS,
            ..
        }) => grid.rows() * grid.cols(),
        _ => return false,
    };
    cells <= MAX_CELLS
}

/// `position`, or if it has cases and leaves open who starts, the position with each side to move.
pub fn beginnings(position: &Position) -> Vec<Position> {
    match position {
        Position::Placement(open) if open.mover.is_none() && has_cases(position) => {
            let begun = |side| rules::placement::Position { mover: Some(side), ..open.clone() };
            Side::BOTH.map(begun).map(Position::Placement).into()
        }
        _ => vec![position.clone()],
    }
}

/// A move, and the position after it.
pub struct Child {
    /// The move.
    pub step: Move,
    /// The position after it.
    pub position: Position,
    /// Whether the same player is to move there.
    pub moves_again: bool,
}

impl Child {
    /// The fact of the position, if the move has ended the game.
    pub fn ending(&self) -> Option<Fact> {
        let game = self.position.game();
        let outcome = Outcome::of(game.result()?, game.to_move()?);
        // With no move left, the Grundy value is 0, or 1 in misère play.
        let is_impartial = matches!(game.to_move()?, Player::First | Player::Second);
        Some(Fact { outcome, nimber: is_impartial.then_some((outcome == Outcome::Win).into()) })
    }
}

/// Every move of `position`, unless it cannot be taken by cases. A move that would pass some limit
/// of the rules comes as `None`.
pub fn children(position: &Position) -> Option<impl Iterator<Item = Option<Child>>> {
    let game = position.game();
    let mover = game.to_move().filter(|_| has_cases(position) && game.result().is_none())?;
    let steps: Vec<Move> = game.legal_moves().take(MAX_MOVES + 1).collect();
    let child = move |step: Move| {
        let mut position = position.clone();
        position.game_mut().make_move(&step).ok()?;
        Some(Child { moves_again: position.game().to_move() == Some(mover), step, position })
    };
    (steps.len() <= MAX_MOVES).then(|| steps.into_iter().map(child))
}
