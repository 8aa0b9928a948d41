//! The basic questions, each sent to the fastest engine that can answer it.
//!
//! A proviso is played out first. Then a tuned engine has its turn, if the game has one and no clock
//! runs. What it finds beyond its reach, and all else, goes to the general engine.

use rules::placement::{CRAM, DOMINEERING, Move, Position, Side};

use super::{Solver, clock::Clock, domineering::misere};
use crate::{Budget, Stop};

impl Solver {
    /// Whether `side`, to move, wins `position`, whoever its `mover` is.
    pub(crate) fn wins(
        &mut self,
        position: &Position,
        side: Side,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        self.wins_within(position, side, Clock::UNLIMITED, budget)
    }

    /// A move with which `side` wins `position`.
    pub(crate) fn winning_move(
        &mut self,
        position: &Position,
        side: Side,
        budget: &Budget,
    ) -> Result<Option<Move>, Stop> {
        self.winning_move_within(position, side, Clock::UNLIMITED, budget)
    }

    /// The Grundy value of an impartial position, normal or misère.
    pub(crate) fn nimber(&mut self, position: &Position, budget: &Budget) -> Result<u64, Stop> {
        if position.proviso.binds() {
            return self.restricted_nimber(position, budget);
        }
        let tuned =
            is_cram(position).then(|| self.cram.nimber(&position.boards, position.misere, budget));
        within_reach(tuned).unwrap_or_else(|| self.general.nimber(position, budget))
    }

    /// A move to `nimber` in an impartial position in normal play, if a tuned engine can say. It
    /// finds one whenever the position's own nimber is greater.
    pub(crate) fn tuned_move_to(
        &mut self,
        position: &Position,
        nimber: u64,
        budget: &Budget,
    ) -> Option<Result<Option<Move>, Stop>> {
        within_reach(
            is_cram(position).then(|| self.cram.move_to(&position.boards, nimber as u32, budget)),
        )
    }

    pub(super) fn wins_within(
        &mut self,
        position: &Position,
        side: Side,
        clock: Clock,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        if position.proviso.binds() {
            return self.restricted_wins(position, side, clock, budget);
        }
        let Position { boards, misere, .. } = position;
        let tuned = match clock {
            Clock::UNLIMITED if is_cram(position) => Some(self.cram.wins(boards, *misere, budget)),
            Clock::UNLIMITED if is_normal_domineering(position) => {
                Some(self.domineering.wins(boards, side, budget))
            }
            Clock::UNLIMITED if is_misere_domineering(position) => {
                Some(self.misere_domineering.wins(boards, side, budget))
            }
            _ => None,
        };
        within_reach(tuned).unwrap_or_else(|| self.general.wins(position, side, clock, budget))
    }

    pub(super) fn winning_move_within(
        &mut self,
        position: &Position,
        side: Side,
        clock: Clock,
        budget: &Budget,
    ) -> Result<Option<Move>, Stop> {
        if position.proviso.binds() {
            return self.restricted_move(position, side, clock, budget);
        }
        let Position { boards, misere, .. } = position;
        let tuned = match clock {
            Clock::UNLIMITED if is_cram(position) => {
                Some(self.cram.winning_move(boards, *misere, budget))
            }
            Clock::UNLIMITED if is_normal_domineering(position) => {
                Some(self.domineering.winning_move(boards, side, budget))
            }
            Clock::UNLIMITED if is_misere_domineering(position) => {
                Some(self.misere_domineering.winning_move(boards, side, budget))
            }
            _ => None,
        };
        within_reach(tuned)
            .unwrap_or_else(|| self.general.winning_move(position, side, clock, budget))
    }
}

/// A tuned engine's result, unless it was not asked or cannot hold the boards.
fn within_reach<T>(result: Option<Result<T, Stop>>) -> Option<Result<T, Stop>> {
    result.filter(|result| !matches!(result, Err(Stop::Beyond(_))))
}

fn is_cram(position: &Position) -> bool {
    *position.ruleset == CRAM
}

pub(super) fn is_normal_domineering(position: &Position) -> bool {
    *position.ruleset == DOMINEERING && !position.misere
}

fn is_misere_domineering(position: &Position) -> bool {
    *position.ruleset == DOMINEERING && position.misere && misere::suits(&position.boards)
}
