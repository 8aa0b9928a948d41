//! Achievement games: take the cell on which the nearly whole sets depend, as Erdős and Selfridge do.

mod picture;

use proof::Plan;
use rules::{
    Cell, Game, Grid, InputError, Move, Square,
    achievement::{Board, Plane, Point, Position, Rule, Side},
};

use super::seam::{Family, Region};
use crate::{
    deadline::Deadline,
    figure::{Scene, Style},
    record::Record,
};

impl Family for Position {
    fn cells(&self) -> Option<usize> {
        match self {
            Self::Finite(board) => Some(board.squares().len()),
            Self::Plane(_) => None,
        }
    }

    fn settle_mover(&mut self) {}

    fn has_values(&self) -> bool {
        false
    }

    fn regions(&self) -> Vec<Region> {
        Vec::new()
    }

    fn ranked(&self, _: Deadline) -> Vec<Move> {
        match self {
            Self::Finite(board) => {
                by_weight(board).into_iter().map(|cell| board.name(cell)).collect()
            }
            Self::Plane(plane) => near_last_stone(plane),
        }
    }

    fn draw(
        &self,
        scene: &mut Scene,
        record: &Record,
        style: Style,
        plan: Option<&Plan>,
    ) -> Result<(), InputError> {
        picture::draw(scene, &record.replayed(self), record, style, plan);
        Ok(())
    }

    fn goal(&self) -> Option<Scene> {
        picture::goal(self)
    }
}

fn by_weight(board: &Board) -> Vec<usize> {
    let mover = board.mover();
    let mut weights = vec![0.0; board.squares().len()];
    for side in Side::BOTH {
        let enemy = if side == Side::O { Square::X } else { Square::O };
        let live = |set: &&Vec<usize>| set.iter().all(|&cell| board.squares()[cell] != enemy);
        for set in board.sets(side).iter().filter(live) {
            let free = set.iter().filter(|&&cell| board.squares()[cell] == Square::Free);
            // Completing a set comes before blocking one, and that before all else.
            let weight = match (free.clone().count(), side == mover) {
                (1, true) => 1e12,
                (1, false) => 1e6,
                (missing, own) => 0.25_f64.powi(missing as i32) * if own { 1.25 } else { 1.0 },
            };
            free.for_each(|&cell| weights[cell] += weight);
        }
    }
    let sign = if board.rule() == Rule::Avoid { 1.0 } else { -1.0 };
    let mut cells: Vec<usize> = board.moves().collect();
    cells.sort_by(|&a, &b| f64::total_cmp(&(sign * weights[a]), &(sign * weights[b])));
    cells
}

/// Judges the part of the plane round the last stone as if it were a board.
fn near_last_stone(plane: &Plane) -> Vec<Move> {
    const RADIUS: i64 = 15;
    const SIDE: usize = 2 * RADIUS as usize + 1;
    let Some(&last) = plane.played().last() else { return plane.legal_moves().take(1).collect() };
    let point = |cell: Cell| last - Point::new(RADIUS, RADIUS) + cell.into();
    let stone = |side: Side| [Square::O, Square::X][side as usize];
    let grid =
        Grid::from_fn(SIDE, SIDE, |cell| plane.owner(point(cell)).map_or(Square::Free, stone));
    let board =
        Board::animal(&grid, plane.goal().clone(), plane.rule(), false, Some(plane.mover()));
    let name = |cell: usize| point(Cell::new(cell / SIDE, cell % SIDE)).into();
    // At the very edge of the plane's coordinates, not every neighbour can be played.
    let nearby =
        board.iter().flat_map(by_weight).map(name).filter(|name| Point::of_move(name).is_some());
    nearby.chain(plane.legal_moves().take(1)).collect()
}
