//! Playing dots and boxes from checked bounds.

use std::{collections::HashMap, sync::Arc};

use check::boxes::{Bounds, Lines, members, set};
use rules::{Game, InputError, Move, Player, boxes::Position};

use crate::strategy::{Evidence, Strategy, out_of_turn};

impl Evidence for Bounds {
    fn summary(&self) -> String {
        let count = self.known.len();
        format!(
            "Each player has a strategy that holds the other to that score (positions: {count}). \
             It uses symmetry, and that a box is declined only to hand over the next one too."
        )
    }

    /// The loser has a strategy too: it loses by no more than the score.
    fn strategy(self: Arc<Self>, player: Player, _: Player) -> Option<Box<dyn Strategy>> {
        let plays = matches!(player, Player::First | Player::Second);
        plays.then(|| Box::new(Replay { position: self.start.clone(), bounds: self, player }) as _)
    }
}

/// One player's side of a game: he draws the line with the best lower bound.
struct Replay {
    bounds: Arc<Bounds>,
    position: Position,
    player: Player,
}

impl Replay {
    /// The least that the mover nets by drawing line `index`. A line that was not worth drawing
    /// leads to a position with no lemma, from which captures lead back to one that has.
    fn nets(&self, undrawn: Lines, index: usize, seen: &mut HashMap<Lines, i64>) -> i64 {
        let (bounds, rest) = (&self.bounds, undrawn ^ 1 << index);
        let closed = bounds.open_boxes(undrawn) - bounds.open_boxes(rest);
        if closed == 0 || rest == 0 {
            return bounds.after(undrawn, index).0;
        } else if let Some(least) = seen.get(&rest) {
            return closed + least;
        }
        let least = members(rest).map(|next| self.nets(rest, next, seen)).max().unwrap_or(0);
        seen.insert(rest, least);
        closed + least
    }
}

impl Strategy for Replay {
    fn opponent_plays(&mut self, step: &Move) -> Result<(), InputError> {
        if self.position.mover == self.player {
            Err(out_of_turn(step))
        } else {
            self.position.make_move(step)
        }
    }

    fn play(&mut self) -> Option<Move> {
        let undrawn = set(&self.bounds.lines, |line| !self.position.drawn.contains(line));
        let seen = &mut HashMap::new();
        let best = members(undrawn).max_by_key(|&index| self.nets(undrawn, index, seen));
        let line = self.bounds.lines[best.filter(|_| self.position.mover == self.player)?];
        self.position.apply(line);
        Some(line.into())
    }
}
