//! Proofs for the achievement family. `docs/proofs/achievement.md` defines them.
//!
//! A claim comes down to one or two `Task`s. Where completing a set wins, a card must apply
//! for each. In avoidance a table of moves must hold a strategy for each.

mod avoid;
mod card;
mod card_proof;
mod order;
mod plane;
mod symmetry;

use std::sync::Arc;

use rules::{
    Game, Move, Verdict, Winner,
    achievement::{Board, Position, Rule, Side},
};

pub use self::{
    avoid::Table,
    card::{Answer, Card, Ending, Mark, Reason, weight},
    card_proof::CardProof,
    plane::{Blockade, Paving, Window},
};
use crate::{Lemmas, Line, Reader, Rejection, file::exactly};

/// What a player is shown to achieve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// He attacks, and wins by the deadline.
    Win,
    /// He defends, and has not lost by the deadline.
    Hold,
}

/// One half of a claim.
#[derive(Clone, Copy, Debug)]
pub struct Task {
    /// Whom it is about.
    pub hero: Side,
    /// What he achieves.
    pub goal: Goal,
    /// The attacker's turns before the deadline, if there is one.
    pub turns: Option<usize>,
}

impl Task {
    /// Who is to complete a set.
    pub fn attacker(self) -> Side {
        if self.goal == Goal::Win { self.hero } else { self.hero.opponent() }
    }

    /// Whether the goal has been reached, if the game is over or no `plies` are left.
    fn outcome(self, board: &Board, plies: usize) -> Option<bool> {
        let attacker_won = board.result() == Some(board.player(self.attacker()).into());
        (board.result().is_some() || plies == 0).then_some(attacker_won == (self.goal == Goal::Win))
    }

    /// Whether it gives the hero a strategy for the whole game.
    pub fn is_strategy(self) -> bool {
        self.goal == Goal::Win || self.turns.is_none()
    }

    /// The one of `tasks` that gives the mover a strategy, and `board` after his move `step`.
    fn begun(tasks: &[Self], board: &Board, step: &Move) -> Option<(Self, Board)> {
        let task = tasks.iter().find(|task| task.hero == board.mover() && task.is_strategy())?;
        let mut after = board.clone();
        after.make_move(step).ok().map(|()| (*task, after))
    }

    fn unproved(self, board: &Board) -> Rejection {
        let verb = if self.goal == Goal::Win { "wins" } else { "cannot win" };
        let limit = self.turns.map_or(String::new(), |turns| format!(" in {turns} turns"));
        Rejection::claim(format!(
            "nothing shows that {} {verb}{limit}",
            board.player(self.attacker())
        ))
    }
}

/// Checks that the lemmas establish every field of `claim`.
pub fn check(
    position: &Position,
    claim: &Verdict,
    reader: &mut Reader,
) -> Result<Lemmas, Rejection> {
    match position {
        Position::Finite(board) => check_finite(board, claim, reader),
        Position::Plane(plane) => plane::check(plane, claim, reader),
    }
}

/// Checks that the rest of the lines establish every field of `claim` on a finite board.
pub fn check_finite(
    board: &Board,
    claim: &Verdict,
    reader: &mut Reader,
) -> Result<Lemmas, Rejection> {
    let tasks = tasks(board, claim)?;
    // The question's own sets, and the indexes to them.
    reader.limits.keep(
        64 * Side::BOTH.iter().flat_map(|&side| board.sets(side)).map(Vec::len).sum::<usize>(),
    )?;
    Ok(match board.rule() {
        Rule::Avoid => Lemmas::Avoidance(Arc::new(Table::check(board, tasks, reader)?)),
        Rule::Strong | Rule::Weak => {
            Lemmas::Cards(Arc::new(CardProof::check(board, tasks, reader)?))
        }
    })
}

/// What must be shown for `claim` to be true.
fn tasks(board: &Board, claim: &Verdict) -> Result<Vec<Task>, Rejection> {
    let (Some(winner), length) = (claim.winner, claim.length) else {
        return Err(Rejection::claim("it names no winner"));
    };
    if *claim != (Verdict { length, ..Verdict::won_by(winner) }) {
        return Err(Rejection::claim("this game has only a winner and a length"));
    } else if length > Some(board.squares().len() as u64) {
        return Err(Rejection::claim("the length is more than the board has cells"));
    }
    let turns = length.map(|turns| turns as usize);
    let hold = |hero, turns| Task { hero, goal: Goal::Hold, turns };
    let side = match winner {
        Winner::Draw => None,
        Winner::Player(player) => Some(
            board
                .side(player)
                .ok_or_else(|| Rejection::claim("the winner is no player of this game"))?,
        ),
    };
    match (side, board.rule(), turns) {
        (None, Rule::Weak, _) => Err(Rejection::claim("this game has no draws")),
        (None, _, None) => Ok(Side::BOTH.map(|hero| hold(hero, None)).into()),
        (Some(Side::X), Rule::Weak, None) => Ok(vec![hold(Side::X, None)]),
        (None, _, Some(_)) | (Some(Side::X), Rule::Weak, Some(_)) => {
            Err(Rejection::claim("a draw or a block has no length"))
        }
        (Some(hero), ..) => {
            let sooner = turns.and_then(|turns| turns.checked_sub(1));
            let delay = sooner.map(|turns| hold(hero.opponent(), Some(turns)));
            Ok([Task { hero, goal: Goal::Win, turns }].into_iter().chain(delay).collect())
        }
    }
}

/// Reads the number of one of `count` things, which `what` names.
fn index(line: &Line, word: &str, count: usize, what: &str) -> Result<usize, Rejection> {
    let number = exactly(word).filter(|&number| number < count);
    number.ok_or_else(|| line.reject(format!("{} is not {what}", rules::InputError::quote(word))))
}

/// For each cell, the numbers of the `sets` that hold it.
fn through(sets: &[Vec<usize>], cells: usize) -> Vec<Vec<usize>> {
    let mut through = vec![Vec::new(); cells];
    for (number, set) in sets.iter().enumerate() {
        set.iter().for_each(|&cell| through[cell].push(number));
    }
    through
}
