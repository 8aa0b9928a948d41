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

#[cfg(test)]
mod tests {
    use rules::Setup;

    use crate::{
        family::{picture, read_game},
        figure::{Mark, Scene, Style},
    };

    fn scene(setup: Setup, moves: &str) -> Scene {
        let record = read_game(&Setup { moves: vec![moves.into()], ..setup }).unwrap();
        picture(&record, Style { numbers: true, playable: true, ..Style::default() }, None).unwrap()
    }

    #[test]
    fn a_piece_that_crosses_a_join_is_numbered_on_each_part() {
        let torus = Setup { torus: true, tile: vec!["el".into()], ..Setup::new("tiles", "4x5") };
        for (step, parts) in [("b2-c2-b3", 1), ("a2-e2-a3", 2), ("a1-e1-a4", 3)] {
            let scene = scene(torus.clone(), step);
            let numbers = scene.pieces.iter().filter(|mark| matches!(mark, Mark::Text { .. }));
            assert_eq!(numbers.count(), parts, "{step}");
            for choice in &scene.choices {
                let cells = choice.spots.iter().flat_map(|&spot| scene.spots[spot].name.cells());
                assert!(cells.eq(choice.name.cells()));
            }
        }
    }

    /// The Petersen graph, a star, a complete graph, and a graph in three parts.
    #[test]
    fn the_vertices_of_a_graph_lie_apart_and_inside_the_picture() {
        for (graph, order) in
            [("IheA@GUAo", 10), ("0-1 0-2 0-3 0-4 0-5 0-6", 7), ("E~~w", 6), ("0-1 2-3 4-5-6", 7)]
        {
            let scene = scene(Setup::new("arc-kayles", graph), "0-1");
            let [(left, top), (right, bottom)] = scene.bounds;
            for (index, spot) in scene.spots[..order].iter().enumerate() {
                let (x, y) = spot.at;
                assert!(left < x && x < right && top < y && y < bottom, "{graph}");
                let is_clear = |(u, v): (f32, f32)| (x - u).hypot(y - v) > 0.7;
                assert!(scene.spots[..index].iter().all(|other| is_clear(other.at)), "{graph}");
            }
        }
    }
}
