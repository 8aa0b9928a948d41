//! The eater's winning turns, all of them.
//!
//! An escape needs some cells free: its *route*. A turn that misses a route loses, and one that
//! holds a winning set of stones wins whatever its other quads do. So the turns are built a stone
//! at a time, each from a route that is still open, and a search is needed only when none is known.

use rules::{
    Asks, Game, Move, Outcome, Player,
    pursuit::{Point, Position, combinations, count_combinations},
};

use super::{objective::Objective, portfolio::Portfolio};
use crate::{
    search::{Budget, Reservation, Stop},
    solution::{AnalysedMove, Solution},
};

const TOO_MANY: Stop = Stop::Beyond("the eater has more than two million winning turns");

/// Fills in the lists of moves that `asks` wants. The eater is to move, on a finite board.
pub fn list(
    position: &Position,
    winner: Player,
    asks: Asks,
    solution: &mut Solution,
    budget: &Budget,
) -> Result<(), Stop> {
    let mut passed = position.clone();
    passed.mover = Player::Runner;
    let mut turns = Turns {
        position,
        portfolio: Portfolio::new(&passed, Objective::Open, budget),
        routes: Vec::new(),
        barred: vec![position.runner],
        winning: Vec::new(),
        held: budget.memory().reserve(0)?,
        budget,
    };
    if winner == Player::Eater {
        turns.extend()?;
    }
    turns.winning.sort_unstable();
    // A length takes a search for each turn, which is left to the caller.
    if asks.analyse && !asks.shortest {
        solution.moves = Some(turns.analysis()?);
    }
    solution.winning_moves = asks.all_moves.then_some(turns.winning);
    Ok(())
}

struct Turns<'a> {
    position: &'a Position,
    /// The searches with the runner to move. Its eaten cells are the turn so far.
    portfolio: Portfolio<'a>,
    routes: Vec<Vec<Point>>,
    /// The piece's cell, and each cell whose turns have been listed in an earlier branch.
    barred: Vec<Point>,
    winning: Vec<Move>,
    held: Reservation,
    budget: &'a Budget,
}

impl Turns<'_> {
    /// Lists the winning turns that hold the stones so far, and no barred cell.
    fn extend(&mut self) -> Result<(), Stop> {
        self.budget.check()?;
        let Some(mut route) = self.open_route()? else { return self.spend_spare_quads() };
        if self.portfolio.eaten.len() < self.position.quads_due() {
            route.retain(|cell| !self.barred.contains(cell));
            for &cell in &route {
                self.portfolio.eaten.push(cell);
                self.extend()?;
                self.barred.extend(self.portfolio.eaten.pop());
            }
            self.barred.truncate(self.barred.len() - route.len());
        }
        Ok(())
    }

    /// A route that the stones so far leave open, unless they win.
    fn open_route(&mut self) -> Result<Option<Vec<Point>>, Stop> {
        let eaten = &self.portfolio.eaten;
        let open = self.routes.iter().filter(|route| !eaten.iter().any(|it| route.contains(it)));
        if let Some(route) = open.min_by_key(|route| route.len()) {
            return Ok(Some(route.clone()));
        }
        let finding = self.portfolio.decide(0)?;
        let Some(opening) = self.portfolio.certificate(finding).opening() else { return Ok(None) };
        let mut route = opening.needs;
        route.sort();
        route.dedup();
        self.held.grow_by(2 * size_of_val(&route[..]) + 64)?;
        self.routes.push(route.clone());
        Ok(Some(route))
    }

    /// Lists each way to fill up the stones so far, which win, to a whole turn.
    fn spend_spare_quads(&mut self) -> Result<(), Stop> {
        let (position, stones) = (self.position, &self.portfolio.eaten);
        let spare = position.quads_due() - stones.len();
        let cells = position.edible() + 1 - stones.len() - self.barred.len();
        let count = count_combinations(cells, spare);
        if self.winning.len().saturating_add(count) > Position::MAX_LISTED {
            return Err(TOO_MANY);
        }
        self.held.grow_by(count * (2 * size_of::<Move>() + self.bytes_of_cells()))?;
        let _list = self.budget.memory().reserve(if spare > 0 { 128 * cells } else { 0 })?;
        let others = position.board.free_around(position.runner);
        let others = others.filter(|cell| !stones.contains(cell) && !self.barred.contains(cell));
        for mut turn in combinations(others, spare) {
            self.budget.check()?;
            turn.extend(stones);
            self.winning.push(position.board.join(&turn));
        }
        Ok(())
    }

    /// Every turn with its outcome. The winning ones must be sorted.
    fn analysis(&mut self) -> Result<Vec<AnalysedMove>, Stop> {
        let count = count_combinations(self.position.edible(), self.position.quads_due());
        self.held.grow_by(count * (size_of::<AnalysedMove>() + self.bytes_of_cells()))?;
        let mut moves = Vec::with_capacity(count);
        for step in self.position.legal_moves() {
            self.budget.check()?;
            let wins = self.winning.binary_search(&step).is_ok();
            let outcome = if wins { Outcome::Win } else { Outcome::Loss };
            moves.push(AnalysedMove::new(step, outcome));
        }
        Ok(moves)
    }

    /// What the cells of one turn take, in its move and in the text that is made of it.
    fn bytes_of_cells(&self) -> usize {
        64 + 32 * self.position.quads_due()
    }
}
