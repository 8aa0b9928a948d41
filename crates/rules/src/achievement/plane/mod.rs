//! An animal game on the infinite plane. A game that never ends is drawn, or in the weak game X's.

mod point;

use std::collections::HashMap;

pub use point::Point;

use super::{Board, Goal, Rule, Side};
use crate::{Asks, Game, Grid, InputError, Move, Player, Setup, Square, Winner};

/// A position on the plane.
#[derive(Clone, Debug)]
pub struct Plane {
    goal: Goal,
    rule: Rule,
    first: Side,
    forms: Vec<Vec<Point>>,
    played: Vec<Point>,
    owners: HashMap<Point, Side>,
    completed: Option<Side>,
}

impl Plane {
    /// The most stones of a position.
    pub const MAX_STONES: usize = 4096;

    /// The empty plane, where `first` is to move.
    pub fn new(goal: Goal, rule: Rule, first: Side) -> Self {
        let points = |form: Vec<_>| form.into_iter().map(Point::from).collect();
        let forms = goal.forms().into_iter().map(points).collect();
        Self { goal, rule, first, forms, played: vec![], owners: HashMap::new(), completed: None }
    }

    /// What the players try to make.
    pub const fn goal(&self) -> &Goal {
        &self.goal
    }

    /// What making it does.
    pub const fn rule(&self) -> Rule {
        self.rule
    }

    /// The goal in each orientation. Every copy is one of these, shifted.
    pub fn forms(&self) -> &[Vec<Point>] {
        &self.forms
    }

    /// The stones so far, in the order played.
    pub fn played(&self) -> &[Point] {
        &self.played
    }

    /// Whose stone stands on `point`.
    pub fn owner(&self, point: Point) -> Option<Side> {
        self.owners.get(&point).copied()
    }

    /// Whose turn it is.
    pub const fn mover(&self) -> Side {
        if self.played.len().is_multiple_of(2) { self.first } else { self.first.opponent() }
    }

    /// The free cells of each copy that `side` has begun and his opponent has not touched. A copy
    /// comes once for each stone in it.
    pub fn residuals(&self, side: Side) -> impl Iterator<Item = Vec<Point>> {
        let own = self.played.iter().filter(move |&&point| self.owner(point) == Some(side));
        own.flat_map(|&point| self.copies_through(point))
            .filter(move |copy| copy.clone().all(|cell| self.owner(cell) != Some(side.opponent())))
            .map(|copy| copy.filter(|&cell| self.owner(cell).is_none()).collect())
    }

    /// The weak game on the square with this `side` and top left `corner`, where `maker` plays O.
    /// With no corner, the square is empty and O is to move.
    pub fn window(
        &self,
        side: u8,
        corner: Option<Point>,
        maker: Side,
    ) -> Result<Board, InputError> {
        let role = |side| if side == maker { Side::O } else { Side::X };
        let grid = Grid::from_fn(side.into(), side.into(), |cell| {
            let owner = corner.and_then(|corner| self.owner(corner + cell.into()));
            owner.map_or(Square::Free, |side| role(side).stone())
        });
        let first = corner.map_or(Side::O, |_| role(self.mover()));
        Board::animal(&grid, self.goal.clone(), Rule::Weak, false, Some(first))
    }

    /// The top left corner of a square with this `side` and no stone.
    pub fn clearing(&self, side: u8) -> Point {
        let (side, mut corner) = (i64::from(side), Point::default());
        while Point::rectangle(side, side).any(|cell| self.owner(corner + cell).is_some()) {
            corner.x += side;
        }
        corner
    }

    fn copies_through(
        &self,
        point: Point,
    ) -> impl Iterator<Item = impl Iterator<Item = Point> + Clone> {
        self.forms.iter().flat_map(move |form| {
            form.iter().map(move |&anchor| form.iter().map(move |&cell| point - anchor + cell))
        })
    }
}

impl Game for Plane {
    fn setup(&self) -> Setup {
        Setup {
            shape: Some(self.goal.to_string()),
            first: (self.first == Side::X).then(|| "X".into()),
            moves: self.played.iter().map(Point::to_string).collect(),
            ..self.rule.setup("animal", "infinite")
        }
    }

    fn to_move(&self) -> Option<Player> {
        Some(self.mover().player())
    }

    /// The free cells, ring by ring around the origin.
    fn legal_moves(&self) -> Box<dyn Iterator<Item = Move> + '_> {
        let ring = |r: i64| {
            let square = Point::rectangle(2 * r + 1, 2 * r + 1).map(move |p| p - Point::new(r, r));
            square.filter(move |point| point.x.abs().max(point.y.abs()) == r)
        };
        let rings = (0..).take_while(|_| self.completed.is_none());
        let free = rings.flat_map(ring).filter(|&point| self.owner(point).is_none());
        Box::new(free.map(Move::from))
    }

    fn read_move(&self, text: &str) -> Result<Move, InputError> {
        text.parse().map(|point: Point| point.into())
    }

    fn call_mover_first(&mut self) {}

    fn make_move(&mut self, step: &Move) -> Result<(), InputError> {
        let illegal = |cause: &str| Err(InputError::illegal(step, cause, Some("3:-1")));
        let Some(point) = Point::of_move(step) else { return illegal("there is no such cell") };
        let side = self.mover();
        if self.completed.is_some() {
            return illegal("the game is over");
        } else if self.owner(point).is_some() {
            return illegal("the cell is not free");
        } else if self.played.len() == Self::MAX_STONES {
            return illegal(&format!("the plane holds at most {} stones", Self::MAX_STONES));
        }
        self.played.push(point);
        self.owners.insert(point, side);
        let builds = side == Side::O || self.rule != Rule::Weak;
        let owned = |cell| self.owner(cell) == Some(side);
        let completes = builds && self.copies_through(point).any(|mut copy| copy.all(owned));
        self.completed = completes.then_some(side);
        Ok(())
    }

    fn result(&self) -> Option<Winner> {
        let side = self.completed?;
        Some(if self.rule == Rule::Avoid { side.opponent() } else { side }.player().into())
    }

    fn admit(&self, asks: Asks) -> Result<(), InputError> {
        if asks.all_moves || asks.analyse {
            let option = if asks.analyse { "analyse" } else { "all_moves" };
            return Err(InputError::about(option, "the plane has infinitely many moves", ""));
        }
        Ok(())
    }
}
