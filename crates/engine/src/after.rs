//! The position after a move, as a question of its own.

use rules::{Game, Move, Outcome, Player, Verdict};

use crate::{search::Stop, solution::AnalysedMove};

/// The most moves that are analysed.
pub const MOST_MOVES: usize = 1 << 17;
pub const TOO_MANY: Stop = Stop::Beyond("there are more than 131072 moves to analyse");

/// A legal move, and the question that it leaves.
pub struct After<P> {
    pub position: P,
    step: Move,
    moves_again: bool,
}

impl<P: Game + Clone> After<P> {
    pub fn new(before: &P, step: Move) -> Result<Self, Stop> {
        let mut position = before.clone();
        position
            .make_move(&step)
            .or(Err(Stop::Beyond("a move leads past a limit of the rules")))?;
        let moves_again = position.to_move() == before.to_move();
        position.call_mover_first();
        Ok(Self { position, step, moves_again })
    }

    /// What the move is worth to its maker, given the answer to that question.
    pub fn analysed(
        self,
        verdict: &Verdict,
        value: Option<values::Game>,
    ) -> Result<AnalysedMove, Stop> {
        let (Some(next), Some(winner)) = (self.position.to_move(), verdict.winner) else {
            return Err(Stop::Beyond("the position after a move has no winner"));
        };
        let maker = if self.moves_again { next } else { next.opponent() };
        // Where the players are called first and second, a score is the first player's.
        let score = verdict.score.map(|score| if maker == Player::Second { -score } else { score });
        let (&Verdict { length, nimber, .. }, outcome) = (verdict, Outcome::of(winner, maker));
        Ok(AnalysedMove { step: self.step, outcome, score, length, nimber, value })
    }
}
