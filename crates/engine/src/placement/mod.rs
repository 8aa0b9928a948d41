//! Solving placement games. Whatever is asked comes down to a few basic questions: who wins, with
//! which move, and what is the value. `route` sends each to the fastest engine that can answer it.

pub mod census;
pub mod prover;

mod clock;
mod cram;
mod domineering;
mod general;
mod mirror;
mod misere_trees;
mod nim;
mod proviso;
mod route;
#[cfg(test)]
mod tests;

use rules::{
    Asks, Player, Verdict,
    placement::{Move, Position, Side},
};

use self::clock::Clock;
use crate::{
    Solution, Solve,
    search::{Budget, Stop},
};

/// The placement engines, with the tables that they keep between questions.
#[derive(Default)]
pub struct Solver {
    domineering: domineering::Solver,
    misere_domineering: domineering::misere::Solver,
    cram: cram::Solver,
    general: general::Solver,
    /// Whether the tables hold anything.
    used: bool,
}

impl Solve for Position {
    type Tables = Solver;

    fn solve(&self, solver: &mut Solver, asks: Asks, budget: &Budget) -> Result<Solution, Stop> {
        let mut solution = solver.solve(self, asks, budget)?;
        if asks.proof {
            prover::attach(solver, self, &mut solution, budget);
        }
        Ok(solution)
    }

    fn verdict(&self, solver: &mut Solver, budget: &Budget) -> Result<Verdict, Stop> {
        let Some(mover) = self.mover else {
            return Ok(solver.solve(self, Asks::WINNER, budget)?.verdict);
        };
        let wins = solver.making_room(|solver| solver.wins(self, mover, budget))?;
        Ok(Verdict::won_by(self.player(if wins { mover } else { mover.opponent() })))
    }
}

impl Solver {
    /// Answers what `asks` wants to know of `position`.
    pub fn solve(
        &mut self,
        position: &Position,
        asks: Asks,
        budget: &Budget,
    ) -> Result<Solution, Stop> {
        let mut solution = Solution::default();
        // A value tells the winner, so it comes first.
        let mut wins_first = [None; 2];
        if asks.value {
            match self.making_room(|solver| solver.evaluate(position, &mut solution, budget)) {
                Ok(outcome) => wins_first = outcome.map(Some),
                Err(stop @ (Stop::Beyond(_) | Stop::Memory)) => solution.unfinished = Some(stop),
                Err(stop) => return Err(stop),
            }
        }
        let mut opening = |side: Side| -> Result<(bool, Option<Move>), Stop> {
            if wins_first[side as usize] == Some(false) {
                return Ok((false, None));
            }
            let step = self.making_room(|solver| solver.winning_move(position, side, budget))?;
            Ok((step.is_some() || position.misere && position.moves(side).next().is_none(), step))
        };

        let Some(mover) = position.mover else {
            let (vertical, horizontal) = (opening(Side::Vertical)?, opening(Side::Horizontal)?);
            let winner = match (vertical.0, horizontal.0) {
                (true, true) => Player::First,
                (true, false) => Player::Vertical,
                (false, true) => Player::Horizontal,
                (false, false) => Player::Second,
            };
            solution.verdict.winner = Some(winner.into());
            let steps = Side::BOTH.into_iter().zip([vertical.1, horizontal.1]);
            solution.openings = steps
                .filter_map(|(side, step)| Some((side.player(), position.name(&step?))))
                .collect();
            return Ok(solution);
        };
        let (wins, best) = opening(mover)?;
        solution.verdict.winner =
            Some(position.player(if wins { mover } else { mover.opponent() }).into());
        solution.best_move = best.map(|step| position.name(&step));
        if asks.shortest {
            match self.making_room(|solver| solver.quickest_win(position, mover, wins, budget)) {
                Ok((turns, quickest)) => {
                    solution.verdict.length = Some(turns.into());
                    solution.best_move = quickest.map(|step| position.name(&step));
                }
                Err(Stop::Cancelled) => return Err(Stop::Cancelled),
                Err(stop) => solution.unfinished = Some(stop),
            }
        }
        Ok(solution)
    }

    /// Runs `work`. If memory runs out, and earlier work holds some, forgets that and tries again.
    fn making_room<T>(
        &mut self,
        mut work: impl FnMut(&mut Self) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let crowded = std::mem::replace(&mut self.used, true);
        match work(self) {
            Err(Stop::Memory) => {
                *self = Self::default();
                if crowded { self.making_room(work) } else { Err(Stop::Memory) }
            }
            result => result,
        }
    }

    /// Puts the value into `solution`, and says whether each side wins moving first.
    fn evaluate(
        &mut self,
        position: &Position,
        solution: &mut Solution,
        budget: &Budget,
    ) -> Result<[bool; 2], Stop> {
        if position.ruleset.partisan {
            let value = self.general.value(position, budget)?;
            let outcome = values::Hand::BOTH.map(|hand| value.wins_first(hand));
            solution.value = Some(value);
            Ok(outcome)
        } else {
            let nimber = self.nimber(position, budget)?;
            solution.verdict.nimber = Some(nimber);
            Ok([nimber != 0; 2])
        }
    }

    /// The fewest turns that the winner needs, and if he is the mover, how he starts.
    fn quickest_win(
        &mut self,
        position: &Position,
        mover: Side,
        mover_wins: bool,
        budget: &Budget,
    ) -> Result<(u32, Option<Move>), Stop> {
        let mut turns = 0;
        loop {
            if let Some(clock) = Clock::for_turns(turns, mover_wins, position.misere)
                && self.wins_within(position, mover, clock, budget)? == mover_wins
            {
                return Ok((turns, self.winning_move_within(position, mover, clock, budget)?));
            }
            turns += 1;
        }
    }
}

/// Runs the example in the guide.
#[cfg(doctest)]
#[doc = include_str!("../../../../docs/adding-a-game.md")]
struct AddingAGame;

/// The least number that is not among `nimbers`.
fn mex(nimbers: impl IntoIterator<Item = u64>) -> u64 {
    let mut nimbers: Vec<_> = nimbers.into_iter().collect();
    nimbers.sort_unstable();
    nimbers.into_iter().fold(0, |least, nimber| least + u64::from(nimber == least))
}
