//! The opening moves that a proviso restricts. They are played out here, one position at a time;
//! below them the engines take over.

use rules::placement::{Move, Position, Proviso, Side};

use super::{
    mex::mex, mirror::cells_of, move_limit::MoveLimit, questions::Questions, route::Solver,
};
use crate::search::{Budget, Stop};

impl Solver {
    /// Whether `side` wins where the proviso binds.
    pub(super) fn restricted_wins(
        &mut self,
        position: &Position,
        side: Side,
        limit: MoveLimit,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        Ok(match (position.moves(side).next(), limit.after_move()) {
            (None, _) => position.misere,
            (_, None) => !position.misere,
            _ => self.restricted_move(position, side, limit, budget)?.is_some(),
        })
    }

    /// A winning move where the proviso binds.
    pub(super) fn restricted_move(
        &mut self,
        position: &Position,
        side: Side,
        limit: MoveLimit,
        budget: &Budget,
    ) -> Result<Option<Move>, Stop> {
        let _copy = budget.memory().reserve(cells_of(position))?;
        if !position.proviso.no_echo {
            // Only this one move is restricted, so a permitted move wins if it does without the proviso.
            let free = Position { proviso: Proviso::default(), ..position.clone() };
            match self.winning_move_within(&free, side, limit, budget)? {
                Some(step) if position.moves(side).all(|permitted| permitted != step) => {}
                settled => return Ok(settled),
            }
        }
        let Some(later) = limit.after_move() else { return Ok(None) };
        for step in position.moves(side) {
            budget.check()?;
            if !self.wins_within(&position.after(&step), side.opponent(), later, budget)? {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    /// The Grundy value where the proviso binds.
    pub(super) fn restricted_nimber(
        &mut self,
        position: &Position,
        budget: &Budget,
    ) -> Result<u64, Stop> {
        let (mut nimbers, _copy) = (Vec::new(), budget.memory().reserve(cells_of(position))?);
        for step in position.moves(Side::Vertical) {
            budget.check()?;
            nimbers.push(self.nimber(&position.after(&step), budget)?);
        }
        Ok(if nimbers.is_empty() { position.misere.into() } else { mex(nimbers) })
    }
}
