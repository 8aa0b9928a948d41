//! Lemmas that say what befalls the player to move.

use proof::placement::{Goal, Obligation, Sum, mover, moves_in_order, nimbers_add, simplified};
use rules::{Move, placement::Side};

use super::lemmas::{CONTRADICTION, Prover, spelling};
use crate::{
    placement::{move_limit::MoveLimit, questions::Questions},
    search::Stop,
};

impl<P: Sum, Q: Questions<P>> Prover<'_, P, Q> {
    /// Writes the `start` line of an obligation, after the lemmas that it rests on.
    pub fn start(
        &mut self,
        Obligation { start, victim, goal }: &Obligation<P>,
    ) -> Result<(), Stop> {
        let (mut position, mut goal, mut words) = (start.clone(), *goal, Vec::new());
        if mover(start) != *victim {
            if self.known.last_mover_is_victim(start, goal) {
                return self.write("start".into(), &[None], 0);
            }
            // The lemma of a misère value has named a winning move already.
            let has_lemma = start.is_misere() && self.known.nimber(start).is_some();
            let opening =
                if has_lemma { self.reply(start, goal) } else { self.engine_reply(start, goal) }?;
            words.push(Some(start.name(&opening)));
            (position, goal) = (start.after(&opening), goal.later());
        }
        // A proviso belongs to the question's own board, so only this line can speak of it.
        if position.is_restricted() && !self.known.mover_is_victim(&position, goal) {
            words.extend(self.replies(&position, goal)?);
        } else {
            self.victim(&position, goal)?;
        }
        self.write("start".into(), &words, 0)
    }

    /// Makes it known that the player to move is the victim.
    fn victim(&mut self, position: &P, goal: Goal) -> Result<(), Stop> {
        if self.known.mover_is_victim(position, goal) {
            return Ok(());
        } else if goal == Goal::Loses && nimbers_add(position) {
            return self.settle(position);
        }
        let position = simplified(position, goal);
        let boards = spelling(&position)?;
        let cut = if goal == Goal::Loses {
            self.engines.cut(&position, self.meter.budget())?
        } else {
            None
        };
        let side = if mover(&position) == Side::Vertical { 'V' } else { 'H' };
        let (head, replies) = match cut {
            Some(picture) => (format!("cut {picture}"), Vec::new()),
            None => (format!("victim {goal} {side} {boards}"), self.replies(&position, goal)?),
        };
        let bytes = self.known.learn_victim(&position, goal).ok_or(CONTRADICTION)?;
        self.write(head, &replies, bytes)
    }

    /// A reply to each move, after which the mover is known to be the victim.
    fn replies(&mut self, position: &P, goal: Goal) -> Result<Vec<Option<Move>>, Stop> {
        spelling(position)?;
        let mut replies = Vec::new();
        for step in moves_in_order(position) {
            self.meter.tick()?;
            let (next, goal) = (position.after(&step), goal.later());
            if self.known.last_mover_is_victim(&next, goal) {
                replies.push(None);
                continue;
            }
            let reply = self.reply(&next, goal)?;
            self.victim(&next.after(&reply), goal.later())?;
            replies.push(Some(next.name(&reply)));
        }
        Ok(replies)
    }

    /// A move that makes the opponent the victim: if possible, one that is known to.
    fn reply(&mut self, position: &P, goal: Goal) -> Result<P::Move, Stop> {
        let is_known = |reply: &_| self.known.mover_is_victim(&position.after(reply), goal.later());
        let known = position.moves(mover(position)).find(is_known);
        known.map_or_else(|| self.engine_reply(position, goal), Ok)
    }

    fn engine_reply(&mut self, position: &P, goal: Goal) -> Result<P::Move, Stop> {
        let limit = match goal {
            Goal::Loses => MoveLimit::UNLIMITED,
            // Any move at all outlasts the move limit.
            Goal::NoWinWithin(0) => {
                return position.moves(mover(position)).next().ok_or(CONTRADICTION);
            }
            Goal::LosesWithin(moves) | Goal::NoWinWithin(moves) => MoveLimit::new(moves as u32),
        };
        let budget = self.meter.budget();
        self.engines
            .winning_move_within(position, mover(position), limit, budget)?
            .ok_or(CONTRADICTION)
    }
}
