//! The rules of quadraphage.
//!
//! The eater eats so many free cells a turn, or all that are left, but never the piece's. The
//! runner must then move his piece to a free cell. He wins on reaching a goal, which is a cell of
//! the border, and loses once the piece has no move.

use std::{collections::BTreeSet, iter};

use super::{Board, Piece, Point, combinations};
use crate::{Asks, Game, InputError, Move, Player, Setup, Winner};

/// A legal position.
#[derive(Clone, Debug)]
pub struct Position {
    /// The runner's piece.
    pub piece: Piece,
    /// The cells that the eater eats in a turn.
    pub quads: u64,
    /// Whether this is Silverman's game, in which an escape scores a point for each eaten cell.
    pub scoring: bool,
    /// The board.
    pub board: Board,
    /// The number of its cells that are eaten.
    pub eaten: u64,
    /// Where the piece stands. That cell is free.
    pub runner: Point,
    /// Whose turn it is.
    pub mover: Player,
    /// The moves so far, kept on the plane only, where no picture can stand for them.
    pub(super) record: Vec<Move>,
}

impl Position {
    /// The most moves that an answer lists.
    pub const MAX_LISTED: usize = 2_000_000;

    /// Whether the piece escapes by standing on `point`.
    pub fn is_goal(&self, point: Point) -> bool {
        self.board.depth(point).is_some_and(|depth| depth < self.piece.stride().into())
    }

    /// The cells to which a piece on `from` can move in one direction, nearest first.
    pub fn ray(&self, from: Point, direction: Point) -> impl Iterator<Item = Point> {
        (1..=self.piece.range())
            .map(move |steps| from + direction * steps.into())
            .take_while(|&point| self.board.is_free(point))
    }

    /// The cells to which the piece can move, lazily.
    pub fn destinations(&self) -> impl Iterator<Item = Point> {
        self.piece.directions().into_iter().flat_map(|direction| self.ray(self.runner, direction))
    }

    /// The cells that a move needs free, ending with `to`, if the piece can go so on this board.
    pub fn path(&self, from: Point, to: Point) -> Option<impl Iterator<Item = Point> + use<>> {
        let steps = from.distance(to) / i128::from(self.piece.stride());
        let mut directions = self.piece.directions().into_iter();
        let direction = directions.find(|&direction| from + direction * steps == to)?;
        let path = (1..=steps).map(move |step| from + direction * step);
        let is_clear = || match &self.board {
            Board::Finite(_) => path.clone().all(|point| self.board.is_free(point)),
            // A slide may be a billion cells long, so ask each eaten cell whether it is in the way.
            Board::Plane(eaten) if steps > eaten.len() as i128 => !eaten.iter().any(|&point| {
                let step = from.distance(point);
                step <= steps && from + direction * step == point
            }),
            Board::Plane(eaten) => path.clone().all(|point| !eaten.contains(&point)),
        };
        ((1..=self.piece.range().into()).contains(&steps) && is_clear()).then_some(path)
    }

    /// The number of cells that the eater could eat, or `usize::MAX` on the plane.
    pub fn edible(&self) -> usize {
        let Board::Finite(board) = &self.board else { return usize::MAX };
        board.rows() * board.cols() - self.eaten as usize - 1
    }

    /// The number of cells that the eater must eat in this turn.
    pub fn quads_due(&self) -> usize {
        self.quads.min(self.edible() as u64) as usize
    }

    /// A legal move for the eater: as many of `wanted` as he may eat, then cells that the piece
    /// could step to, then the nearest others.
    pub fn complete_turn(&self, wanted: impl IntoIterator<Item = Point>) -> Vec<Point> {
        let steps = self.piece.directions().into_iter().map(|direction| self.runner + direction);
        let mut chosen = BTreeSet::from([self.runner]);
        let offered = wanted.into_iter().chain(steps).chain(self.board.free_around(self.runner));
        let edible = offered.filter(|&point| self.board.is_free(point) && chosen.insert(point));
        edible.take(self.quads_due()).collect()
    }

    /// The runner's points in Silverman's game if he escapes with his `moves`-th move from here.
    pub fn points(&self, moves: u64) -> u64 {
        let turns = moves.saturating_sub((self.mover == Player::Runner).into());
        self.eaten.saturating_add(turns.saturating_mul(self.quads))
    }

    /// The player who has won, if the game is over.
    pub fn victor(&self) -> Option<Player> {
        if self.is_goal(self.runner) {
            Some(Player::Runner)
        } else {
            self.destinations().next().is_none().then_some(Player::Eater)
        }
    }

    /// Why eating `cells` is illegal, if it is.
    fn refuse_quads(&self, cells: &[Point]) -> Option<String> {
        let mut seen = BTreeSet::new();
        for &cell in cells {
            let fault = match cell {
                _ if cell == self.runner => "holds the piece",
                _ if !self.board.is_free(cell) => "is eaten already",
                _ if !seen.insert(cell) => "is named twice",
                _ => continue,
            };
            return Some(format!("{} {fault}", self.board.name(cell)));
        }
        let (due, named) = (self.quads_due(), cells.len());
        (named != due).then(|| format!("the eater must eat {due} now, but this eats {named}"))
    }

    /// Why moving the piece to `cells` is illegal, if it is.
    fn refuse_flight(&self, cells: &[Point]) -> Option<String> {
        let &[to] = cells else { return Some("the runner's move is one cell".into()) };
        let (start, end) = (self.board.name(self.runner), self.board.name(to));
        let cause = || format!("the {} cannot move from {start} to {end}", self.piece);
        self.path(self.runner, to).is_none().then(cause)
    }
}

impl Game for Position {
    fn setup(&self) -> Setup {
        self.canonical_setup()
    }

    fn to_move(&self) -> Option<Player> {
        Some(self.mover)
    }

    fn legal_moves(&self) -> Box<dyn Iterator<Item = Move> + '_> {
        match self.mover {
            _ if self.victor().is_some() => Box::new(iter::empty()),
            Player::Runner => Box::new(self.destinations().map(|to| self.board.name(to))),
            _ => {
                let turns = combinations(self.board.free_around(self.runner), self.quads_due());
                Box::new(turns.map(|cells| self.board.join(&cells)))
            }
        }
    }

    fn read_move(&self, text: &str) -> Result<Move, InputError> {
        Ok(self.board.join(&self.board.split(text)?))
    }

    fn call_mover_first(&mut self) {}

    fn make_move(&mut self, step: &Move) -> Result<(), InputError> {
        let cells = self.board.points(step).unwrap_or_default();
        let refusal = match (self.victor(), self.mover) {
            (Some(victor), _) => Some(format!("the game is over: {victor} has won")),
            (None, Player::Runner) => self.refuse_flight(&cells),
            (None, _) => self.refuse_quads(&cells),
        };
        if let Some(cause) = refusal {
            let example = self.legal_moves().next().map(|step| step.to_string());
            let example = example.map(|text| if text.len() < 200 { text } else { "a1-c3".into() });
            return Err(InputError::illegal(step, cause, example));
        }
        if self.mover == Player::Runner {
            self.runner = cells[0];
        } else {
            cells.iter().for_each(|&cell| self.board.eat(cell));
            self.eaten += cells.len() as u64;
        }
        if matches!(self.board, Board::Plane(_)) {
            self.record.push(self.board.join(&cells));
        }
        self.mover = self.mover.opponent();
        Ok(())
    }

    fn result(&self) -> Option<Winner> {
        self.victor().map(Winner::from)
    }

    fn admit(&self, asks: Asks) -> Result<(), InputError> {
        asks.refuse_genus()?;
        self.admit_asks(asks)
    }
}
