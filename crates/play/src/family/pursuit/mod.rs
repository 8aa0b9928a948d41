//! Quadraphage: the runner heads for many near exits, and the eater closes the likeliest.

mod picture;

use std::collections::{BTreeMap, BTreeSet};

use proof::Plan;
use rules::{
    Game, InputError, Move, Player,
    pursuit::{Board, Point, Position},
};

use super::seam::{Family, MAX_MOVES, Region, by_merit};
use crate::{
    deadline::Deadline,
    figure::{Scene, Style},
    record::Record,
};

/// The longest slide that is considered.
const MAX_SLIDE: usize = 100;

impl Family for Position {
    fn cells(&self) -> Option<usize> {
        match &self.board {
            Board::Finite(grid) => Some(grid.rows() * grid.cols()),
            Board::Plane(_) => None,
        }
    }

    fn settle_mover(&mut self) {}

    fn has_values(&self) -> bool {
        false
    }

    fn regions(&self) -> Vec<Region> {
        Vec::new()
    }

    fn ranked(&self, deadline: Deadline) -> Vec<Move> {
        if self.mover == Player::Runner {
            let flights = by_merit(steps(self, self.runner), deadline, |&to| freedom(self, to));
            return flights.into_iter().map(|to| self.board.name(to)).collect();
        }
        let mut exits = exits(self, self.runner);
        exits.sort_by(|a, b| b.1.total_cmp(&a.1));
        let directions = self.piece.directions().into_iter();
        let open = directions.filter(|&direction| self.board.is_free(self.runner + direction));
        // With no cell wanted, a meal is the cells beside the piece.
        let wanted = if open.count() <= self.quads_due() { 0 } else { exits.len() };
        let meal = self.complete_turn(exits[..wanted].iter().map(|&(exit, _)| exit));
        let others = self.legal_moves().take(MAX_MOVES / self.quads_due().max(1));
        [self.board.join(&meal)].into_iter().chain(others).collect()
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

fn steps(position: &Position, from: Point) -> impl Iterator<Item = Point> {
    let ray = move |direction| position.ray(from, direction).take(MAX_SLIDE);
    position.piece.directions().into_iter().flat_map(ray)
}

/// How well off the piece would be on `at`.
fn freedom(position: &Position, at: Point) -> f64 {
    match &position.board {
        _ if position.is_goal(at) => f64::MAX,
        Board::Finite(_) => {
            let escapes: f64 = exits(position, at).iter().map(|&(_, weight)| weight).sum();
            if escapes > 0.0 { escapes } else { -1.0 / (1 + steps(position, at).count()) as f64 }
        }
        Board::Plane(eaten) => {
            -eaten.iter().map(|&quad| 1.0 / at.distance(quad) as f64).sum::<f64>()
        }
    }
}

/// The cells of escape, each weighed by the number of quickest routes to it and by their length.
fn exits(position: &Position, from: Point) -> Vec<(Point, f64)> {
    /// Few enough steps to look at that a move is never late.
    const EFFORT: usize = 100_000;
    const DISCOUNT: f64 = 0.1;
    let (mut exits, mut seen, mut effort) = (Vec::new(), BTreeSet::from([from]), 0);
    let mut front = BTreeMap::from([(from, 1.0)]);
    while !front.is_empty() && effort < EFFORT && position.board.last().is_some() {
        let mut next = BTreeMap::new();
        for (at, weight) in front {
            for to in steps(position, at).inspect(|_| effort += 1).filter(|to| !seen.contains(to)) {
                *next.entry(to).or_insert(0.0) += weight * DISCOUNT;
            }
        }
        seen.extend(next.keys());
        exits.extend(next.extract_if(.., |&to, _| position.is_goal(to)));
        front = next;
    }
    exits
}
