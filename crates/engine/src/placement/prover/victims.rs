//! Lemmas that say what befalls the player to move.

use proof::placement::{Goal, NO_REPLY, Obligation, has_nimber, mover, moves_in_order, simplified};
use rules::placement::{Move, Position, Side};

use super::{CONTRADICTION, Prover, spelling};
use crate::{
    Stop,
    placement::{clock::Clock, route::is_normal_domineering},
};

impl Prover<'_> {
    /// Writes the `start` line of an obligation, after the lemmas that it rests on.
    pub(super) fn start(
        &mut self,
        Obligation { start, victim, goal }: &Obligation,
    ) -> Result<(), Stop> {
        let (mut position, mut goal, mut words) = (start.clone(), *goal, Vec::new());
        if mover(start) != *victim {
            if self.known.waiter_is_victim(start, goal) {
                return self.write("start", &[NO_REPLY.into()], 0);
            }
            let opening = self.engine_reply(start, goal)?;
            words.push(start.name(&opening).to_string());
            (position, goal) = (start.after(&opening), goal.later());
        }
        // A proviso belongs to the question's own board, so only this line can speak of it.
        if position.proviso.binds() && !self.known.mover_is_victim(&position, goal) {
            words.extend(self.replies(&position, goal)?);
        } else {
            self.victim(&position, goal)?;
        }
        self.write("start", &words, 0)
    }

    /// Makes it known that the player to move is the victim.
    fn victim(&mut self, position: &Position, goal: Goal) -> Result<(), Stop> {
        if self.known.mover_is_victim(position, goal) {
            return Ok(());
        } else if goal == Goal::Loses && has_nimber(position) {
            return self.settle(position);
        }
        let position = simplified(position, goal);
        if goal == Goal::Loses && self.cut(&position)? {
            return Ok(());
        }
        let side = if mover(&position) == Side::Vertical { 'V' } else { 'H' };
        let head = format!("victim {goal} {side} {}", spelling(&position)?);
        let replies = self.replies(&position, goal)?;
        let bytes = self.known.learn_victim(&position, goal).ok_or(CONTRADICTION)?;
        self.write(&head, &replies, bytes)
    }

    /// Writes a `cut` lemma, if the game is Domineering and its engine finds one.
    fn cut(&mut self, position: &Position) -> Result<bool, Stop> {
        if !is_normal_domineering(position) {
            return Ok(false);
        }
        spelling(position)?;
        let budget = self.meter.budget();
        let Some(picture) =
            self.solver.domineering.cut(&position.boards, mover(position), budget)?
        else {
            return Ok(false);
        };
        let bytes = self.known.learn_victim(position, Goal::Loses).ok_or(CONTRADICTION)?;
        self.write("cut", &[picture], bytes).map(|()| true)
    }

    /// A reply to each move, after which the mover is known to be the victim.
    fn replies(&mut self, position: &Position, goal: Goal) -> Result<Vec<String>, Stop> {
        spelling(position)?;
        let mut replies = Vec::new();
        for step in moves_in_order(position) {
            self.meter.tick()?;
            let (next, goal) = (position.after(&step), goal.later());
            if self.known.waiter_is_victim(&next, goal) {
                replies.push(NO_REPLY.into());
                continue;
            }
            let known = next
                .moves(mover(&next))
                .find(|reply| self.known.mover_is_victim(&next.after(reply), goal.later()));
            let reply = known.map_or_else(|| self.engine_reply(&next, goal), Ok)?;
            self.victim(&next.after(&reply), goal.later())?;
            replies.push(next.name(&reply).to_string());
        }
        Ok(replies)
    }

    /// A move that makes the opponent the victim.
    fn engine_reply(&mut self, position: &Position, goal: Goal) -> Result<Move, Stop> {
        let (side, budget) = (mover(position), self.meter.budget());
        let step = match goal {
            Goal::Loses => self.solver.winning_move(position, side, budget),
            // Any move at all outlasts the clock.
            Goal::NoWinWithin(0) => Ok(position.moves(side).next()),
            Goal::LosesWithin(moves) | Goal::NoWinWithin(moves) => {
                self.solver.winning_move_within(position, side, Clock::new(moves as u32), budget)
            }
        };
        step?.ok_or(CONTRADICTION)
    }
}
