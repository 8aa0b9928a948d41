//! Dots and boxes: take what is offered, and offer as little as possible.

mod picture;

use proof::Plan;
use rules::{
    InputError, Move,
    boxes::{Line, Position},
};

use super::seam::{Family, Region, by_merit};
use crate::{
    deadline::Deadline,
    figure::{Scene, Style},
    record::Record,
};

impl Family for Position {
    fn cells(&self) -> Option<usize> {
        Some(self.rows * self.cols)
    }

    fn settle_mover(&mut self) {}

    fn has_values(&self) -> bool {
        false
    }

    fn regions(&self) -> Vec<Region> {
        Vec::new()
    }

    fn ranked(&self, deadline: Deadline) -> Vec<Move> {
        let merit = |&line: &Line| {
            let mut next = self.clone();
            next.apply(line);
            if next.mover == self.mover {
                return 1.0;
            }
            // The opponent takes boxes for as long as the last line drawn leaves him one.
            let mut fresh = vec![line];
            while let Some(line) = fresh.pop() {
                for square in self.beside(line) {
                    let open =
                        Line::around(square).into_iter().filter(|side| !next.drawn.contains(side));
                    if let [last] = open.collect::<Vec<_>>()[..] {
                        next.apply(last);
                        fresh.push(last);
                    }
                }
            }
            self.owners.len() as f64 - next.owners.len() as f64
        };
        by_merit(self.moves(), deadline, merit).into_iter().map(Into::into).collect()
    }

    fn draw(
        &self,
        scene: &mut Scene,
        record: &Record,
        style: Style,
        _: Option<&Plan>,
    ) -> Result<(), InputError> {
        picture::draw(scene, self, record, style);
        Ok(())
    }

    fn goal(&self) -> Option<Scene> {
        None
    }
}
