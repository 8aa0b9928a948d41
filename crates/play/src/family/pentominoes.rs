//! Pentominoes in play.

use proof::Plan;
use rules::{
    InputError, Move,
    pentominoes::{self, Position},
};

use super::{
    pieces::{board, centres, choice, piece},
    seam::{Family, MAX_MOVES, Region, by_merit},
};
use crate::{
    deadline::Deadline,
    figure::{
        Choice, Scene, Style,
        sheet::{self, Sheet},
    },
    record::Record,
};

impl Family for Position {
    fn cells(&self) -> Option<usize> {
        Some(self.board.squares().len())
    }

    fn settle_mover(&mut self) {}

    fn has_values(&self) -> bool {
        false
    }

    fn regions(&self) -> Vec<Region> {
        Vec::new()
    }

    fn ranked(&self, deadline: Deadline) -> Vec<Move> {
        // Orman found the winning openings among those that leave the fewest replies.
        let merit =
            |step: &pentominoes::Move| match self.after(step).moves().take(4 * MAX_MOVES).count() {
                0 if self.misere => f64::MIN,
                replies => -(replies as f64),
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
        let now = record.replayed(self);
        let sheet = Sheet::alone(self.board.rows(), self.board.cols());
        board(scene, sheet, &self.board, style, |cell| Move::of_cells([cell]));
        for (index, step) in now.placed[self.placed.len()..].iter().enumerate() {
            piece(scene, &centres(sheet, &step.cells), index, record, style);
        }
        scene.pictures = vec![sheet::picture(&now.board)];
        if style.playable {
            scene.offer(now.moves().map(|step| Choice {
                piece: Some(step.piece.letter()),
                ..choice(step.into(), sheet, 0, &step.cells, record.mover())
            }));
        }
        Ok(())
    }

    fn goal(&self) -> Option<Scene> {
        None
    }
}
