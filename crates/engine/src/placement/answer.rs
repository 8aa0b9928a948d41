//! Building an answer from the basic questions.

use rules::{
    Asks, Player, Verdict,
    placement::{Placement, Side},
};
use values::Hand;

use super::{
    genus::genus,
    misere_trees::{Tree, Trees},
    move_limit::MoveLimit,
    questions::Questions,
};
use crate::{
    Solution,
    search::{Budget, Stop},
};

/// The winner alone.
pub fn verdict<P: Placement>(
    engines: &mut impl Questions<P>,
    position: &P,
    budget: &Budget,
) -> Result<Verdict, Stop> {
    winner(position, |side| engines.wins_within(position, side, MoveLimit::UNLIMITED, budget))
}

/// The winner with his first move, and the value, the length and the genus if `asks` wants them.
pub fn solve<P: Placement>(
    engines: &mut impl Questions<P>,
    position: &P,
    asks: Asks,
    budget: &Budget,
) -> Result<Solution, Stop> {
    let mut answer =
        Answer { engines, position, budget, is_crowded: false, solution: Solution::default() };
    // A value tells the winner, so it comes first.
    let mut may_win = [true; 2];
    if asks.value {
        match answer.making_room(Answer::value) {
            Ok(wins) => may_win = wins,
            Err(stop @ (Stop::Beyond(_) | Stop::Memory)) => answer.solution.unfinished = Some(stop),
            Err(stop) => return Err(stop),
        }
    }
    let opening =
        |side: Side| Ok(may_win[side as usize] && answer.making_room(|it| it.opening(side))?);
    answer.solution.verdict.winner = winner(position, opening)?.winner;
    for (is_asked, add) in
        [(asks.shortest, Answer::length as fn(&mut _) -> _), (asks.genus, Answer::genus)]
    {
        match is_asked.then(|| answer.making_room(add)) {
            Some(Err(Stop::Cancelled)) => return Err(Stop::Cancelled),
            Some(Err(stop)) => answer.solution.unfinished = Some(stop),
            _ => {}
        }
    }
    Ok(answer.solution)
}

/// Who wins, given whether a side `wins` by starting.
fn winner<P: Placement>(
    position: &P,
    mut wins: impl FnMut(Side) -> Result<bool, Stop>,
) -> Result<Verdict, Stop> {
    Ok(Verdict::won_by(match position.mover() {
        Some(mover) => position.player(if wins(mover)? { mover } else { mover.opponent() }),
        None => match (wins(Side::Vertical)?, wins(Side::Horizontal)?) {
            (true, true) => Player::First,
            (true, false) => position.player(Side::Vertical),
            (false, true) => position.player(Side::Horizontal),
            (false, false) => Player::Second,
        },
    }))
}

struct Answer<'a, P, Q> {
    engines: &'a mut Q,
    position: &'a P,
    budget: &'a Budget,
    /// Whether an earlier part of the answer holds memory.
    is_crowded: bool,
    solution: Solution,
}

impl<P: Placement, Q: Questions<P>> Answer<'_, P, Q> {
    /// Runs `work`. If memory runs out, and earlier work holds some, forgets that and tries again.
    fn making_room<T>(&mut self, work: impl Fn(&mut Self) -> Result<T, Stop>) -> Result<T, Stop> {
        let was_crowded = std::mem::replace(&mut self.is_crowded, true);
        match work(self) {
            Err(Stop::Memory) => {
                (*self.engines, self.is_crowded) = (Q::default(), false);
                if was_crowded { self.making_room(work) } else { Err(Stop::Memory) }
            }
            result => result,
        }
    }

    /// Adds the value, and says whether each side wins by starting.
    fn value(&mut self) -> Result<[bool; 2], Stop> {
        if self.position.is_partisan() {
            let value = self.solution.value.insert(self.engines.value(self.position, self.budget)?);
            Ok(Hand::BOTH.map(|hand| value.wins_first(hand)))
        } else {
            let nimber = self.engines.nimber(self.position, self.budget)?;
            self.solution.verdict.nimber = Some(nimber);
            Ok([nimber != 0; 2])
        }
    }

    /// Says whether `side` wins by starting, and adds the move with which he does.
    fn opening(&mut self, side: Side) -> Result<bool, Stop> {
        let Self { position, budget, .. } = *self;
        let Some(step) =
            self.engines.winning_move_within(position, side, MoveLimit::UNLIMITED, budget)?
        else {
            return Ok(position.is_misere() && position.moves(side).next().is_none());
        };
        match position.mover() {
            Some(_) => self.solution.best_move = Some(position.name(&step)),
            None => self.solution.openings.push((position.player(side), position.name(&step))),
        }
        Ok(true)
    }

    /// Adds the fewest turns that the winner needs, and if he is the mover, how he starts.
    fn length(&mut self) -> Result<(), Stop> {
        let Self { position, budget, .. } = *self;
        let Some(mover) = position.mover() else { return Ok(()) };
        let mover_wins = self.solution.verdict.winner == Some(position.player(mover).into());
        for turns in 0.. {
            if let Some(limit) = MoveLimit::for_turns(turns, mover_wins, position.is_misere())
                && self.engines.wins_within(position, mover, limit, budget)? == mover_wins
            {
                let quickest = self.engines.winning_move_within(position, mover, limit, budget)?;
                self.solution.best_move = quickest.map(|step| position.name(&step));
                self.solution.verdict.length = Some(turns.into());
                break;
            }
        }
        Ok(())
    }

    fn genus(&mut self) -> Result<(), Stop> {
        let Self { position, budget, .. } = *self;
        self.solution.genus = Some(genus(|trees| self.tree(position, trees), budget)?);
        Ok(())
    }

    /// The moves that a proviso restricts are played out here.
    fn tree(&mut self, position: &P, trees: &Trees) -> Result<Tree, Stop> {
        if !position.is_restricted() {
            return self.engines.tree(position, trees, self.budget);
        }
        let options =
            position.moves(Side::Vertical).map(|step| self.tree(&position.after(&step), trees));
        trees.game(options.collect::<Result<Vec<_>, _>>()?)
    }
}
