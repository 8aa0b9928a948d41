//! Placement games: keep moves for oneself, and take them from the opponent.

mod picture;

use proof::Plan;
use rules::{
    Grid, InputError, Move, Square,
    placement::{self, Position, Side},
};

use super::{
    pieces::ranked_by_moves_left,
    seam::{Family, Region},
};
use crate::{
    deadline::Deadline,
    figure::{Scene, Style},
    record::Record,
};

impl Family for Position {
    fn cells(&self) -> Option<usize> {
        Some(self.boards.iter().map(|grid| grid.squares().len()).sum())
    }

    fn settle_mover(&mut self) {
        self.mover.get_or_insert(Side::Vertical);
    }

    fn has_values(&self) -> bool {
        !(self.misere && self.ruleset.partisan)
    }

    fn regions(&self) -> Vec<Region> {
        let mut regions = Vec::new();
        for (board, grid) in self.boards.iter().enumerate() {
            for region in placement::regions(grid) {
                let name = |cell| {
                    self.name(&placement::Move { board, cells: vec![region.on_board(cell)] })
                };
                let cells = region.grid.cells_with(Square::Free).map(name).collect();
                let alone =
                    Self { mover: self.mover, ..Self::new(self.ruleset, vec![region.grid]) };
                if Side::BOTH.into_iter().any(|side| alone.moves(side).next().is_some()) {
                    regions.push(Region { cells, alone: rules::Position::Placement(alone) });
                }
            }
        }
        if self.misere || self.proviso.binds() { Vec::new() } else { regions }
    }

    fn ranked(&self, deadline: Deadline) -> Vec<Move> {
        ranked_by_moves_left(self, deadline, |next| next.boards.iter().all(is_symmetric))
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

/// Whether a half turn leaves the board as it is.
fn is_symmetric(board: &Grid) -> bool {
    board.squares().iter().eq(board.squares().iter().rev())
}
