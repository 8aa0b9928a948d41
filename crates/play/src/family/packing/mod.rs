//! Packing games: tiles, boards that wrap round, and graphs.

mod graph;
mod layout;
mod replayed;
mod tiles;

use proof::Plan;
use rules::{
    InputError, Move,
    packing::{Boards, Position},
    placement::{Placement, Side},
};

use self::replayed::Replayed;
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
        Some(self.free.len())
    }

    fn settle_mover(&mut self) {
        self.mover.get_or_insert(Side::Vertical);
    }

    fn has_values(&self) -> bool {
        !(self.misere && self.is_partisan())
    }

    fn regions(&self) -> Vec<Region> {
        let region = |cells: Vec<usize>| Region {
            cells: cells.iter().map(|&cell| self.lists.name(&[cell])).collect(),
            alone: rules::Position::Packing(self.only(cells)),
        };
        if self.misere { Vec::new() } else { self.regions().into_iter().map(region).collect() }
    }

    fn ranked(&self, deadline: Deadline) -> Vec<Move> {
        ranked_by_moves_left(self, deadline, |_| false)
    }

    fn draw(
        &self,
        scene: &mut Scene,
        record: &Record,
        style: Style,
        _: Option<&Plan>,
    ) -> Result<(), InputError> {
        let game = Replayed::new(self, record, style)?;
        match &self.lists.boards {
            Boards::Grids(tiles, _) => tiles::draw(scene, &game, tiles.wrap, style),
            Boards::Graphs(graphs) => graph::draw(scene, &game, graphs, style),
        }
        Ok(())
    }

    fn goal(&self) -> Option<Scene> {
        None
    }
}
