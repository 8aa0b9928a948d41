//! Dots and boxes: take what is offered, and offer as little as possible.

use std::time::Instant;

use rules::boxes::{Line, Position};

use super::by_merit;

pub fn ranked(position: &Position, deadline: Instant) -> Vec<rules::Move> {
    let merit = |&line: &Line| {
        let mut next = position.clone();
        next.apply(line);
        if next.mover == position.mover {
            return 1.0;
        }
        // The opponent takes boxes for as long as the last line drawn leaves him one.
        let mut fresh = vec![line];
        while let Some(line) = fresh.pop() {
            for square in position.beside(line) {
                let open =
                    Line::around(square).into_iter().filter(|side| !next.drawn.contains(side));
                if let [last] = open.collect::<Vec<_>>()[..] {
                    next.apply(last);
                    fresh.push(last);
                }
            }
        }
        position.owners.len() as f64 - next.owners.len() as f64
    };
    by_merit(position.moves(), deadline, merit).into_iter().map(Into::into).collect()
}
