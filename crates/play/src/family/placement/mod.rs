//! Placement games: keep moves for oneself, and take them from the opponent.

mod picture;

use proof::Plan;
use rules::{
    Grid, InputError, Move, Square,
    placement::{self, Position, Side},
};

use super::seam::{Family, MAX_MOVES, Region, by_merit};
use crate::{
    deadline::Deadline,
    figure::{Scene, Style},
    record::Record,
};

/// Counting moves beyond this many would take longer than it is worth.
const MAX_COUNT: usize = 4 * MAX_MOVES;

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
        let side = self.mover.expect("a record settles who starts");
        let merit = |step: &placement::Move| {
            let next = self.after(step);
            let count = |side| next.moves(side).take(MAX_COUNT).count() as f64;
            let replies = count(side.opponent());
            let own = if self.ruleset.partisan { count(side) } else { 0.0 };
            let can_mirror = !self.ruleset.partisan && next.boards.iter().all(is_symmetric);
            match self.misere {
                true if replies == 0.0 => f64::MIN,
                true => replies - own,
                false if replies == 0.0 => f64::MAX,
                false => own - replies + if can_mirror { MAX_COUNT as f64 } else { 0.0 },
            }
        };
        by_merit(self.moves(side), deadline, merit).iter().map(|step| self.name(step)).collect()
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
