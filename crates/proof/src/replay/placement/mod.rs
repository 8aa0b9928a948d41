//! Playing a placement game from a checked proof.
//!
//! What the checker knows is closed under play: after any move from a position in which the mover
//! is known to be the victim, some reply leads to another such position. So a strategy only has to
//! look for one. A cut is the exception, for which a [`Guide`] takes over.

mod grids;
mod overlay;

use std::sync::Arc;

use check::placement::{Checked, Goal, Knowledge, Obligation, Sum, mover};
use rules::{
    InputError, Move, Player,
    placement::{Placement, Side},
};

use crate::strategy::{Evidence, Strategy, out_of_turn};

/// What a game adds to the search for a reply. `()` adds nothing.
pub trait Guide<P: Placement>: Default + Send {
    /// Sees the opponent's move, before it is made.
    fn note(&mut self, _: &Knowledge, _: &P, _: Goal, _: &P::Move) {}

    /// A reply to try first. It need not be legal.
    fn likely_reply(&mut self) -> Option<P::Move> {
        None
    }

    /// Whether a move keeps the win, where the lemmas do not tell.
    fn keeps_the_win(&mut self, _: &P, _: &P::Move) -> Option<bool> {
        None
    }
}

impl<P: Placement> Guide<P> for () {}

/// A game whose proofs can be played.
pub trait Guided: Sum {
    type Guide: Guide<Self>;
}

impl Guided for rules::packing::Position {
    type Guide = ();
}

impl<P: Guided> Evidence for Checked<P> {
    fn summary(&self) -> String {
        match self.known.lemmas() {
            0 => "It follows from the checker's theorems alone.".into(),
            lemmas => format!("Lemmas checked, each against every move: {lemmas}."),
        }
    }

    fn strategy(self: Arc<Self>, player: Player, first: Player) -> Option<Box<dyn Strategy>> {
        let mut wins =
            self.obligations.iter().filter(|it| !matches!(it.goal, Goal::NoWinWithin(_)));
        let open = wins.clone().count() > 1;
        let found = wins.find(|Obligation { start, victim, .. }| {
            start.player(victim.opponent()) == player && (!open || start.to_move() == Some(first))
        })?;
        let (position, side, goal) = (found.start.clone(), found.victim.opponent(), found.goal);
        Some(Box::new(Replay { proof: self, position, side, goal, guide: P::Guide::default() }))
    }
}

struct Replay<P: Guided> {
    proof: Arc<Checked<P>>,
    position: P,
    side: Side,
    goal: Goal,
    guide: P::Guide,
}

impl<P: Guided> Replay<P> {
    fn advance(&mut self, step: &P::Move) {
        (self.position, self.goal) = (self.position.after(step), self.goal.later());
    }
}

impl<P: Guided> Strategy for Replay<P> {
    fn opponent_plays(&mut self, step: &Move) -> Result<(), InputError> {
        if mover(&self.position) == self.side {
            return Err(out_of_turn(step));
        }
        let step = self.position.legal(step, self.side.opponent())?;
        self.guide.note(&self.proof.known, &self.position, self.goal, &step);
        self.advance(&step);
        Ok(())
    }

    fn play(&mut self) -> Option<Move> {
        let position = &self.position;
        if mover(position) != self.side {
            return None;
        }
        let likely = self.guide.likely_reply();
        let likely = likely.and_then(|step| position.legal(&position.name(&step), self.side).ok());
        let keeps_the_win = |step: &P::Move| {
            self.guide.keeps_the_win(position, step).unwrap_or_else(|| {
                self.proof.known.mover_is_victim(&position.after(step), self.goal.later())
            })
        };
        let step = likely.into_iter().chain(position.moves(self.side)).find(keeps_the_win)?;
        self.advance(&step);
        Some(self.position.name(&step))
    }
}
