//! Dots and boxes: the exact score. `docs/games/dots-and-boxes.md` describes the method.

mod board;
mod certificate;
mod network;
mod search;

use rules::{Asks, Game, Verdict, boxes::Position};

use self::{
    board::{Board, Undrawn},
    search::{Search, Tables},
};
use crate::{Budget, Solution, Stop, parallel::race};

impl crate::Solve for Position {
    type Tables = ();

    fn solve(&self, (): &mut (), asks: Asks, budget: &Budget) -> Result<Solution, Stop> {
        solve(self, asks, budget)
    }
}

/// Answers what `asks` wants to know of `position`. At a limit it gives the bounds found so far.
pub fn solve(position: &Position, asks: Asks, budget: &Budget) -> Result<Solution, Stop> {
    let board = Board::new(position);
    let start = board.with(|_| true);
    let table_bytes = budget.memory().spare() / if asks.proof { 4 } else { 1 };
    let tables = Tables::new(budget, table_bytes)?;
    let lead = position.lead();
    let name = |line: usize| rules::Move::from(board.lines[line]);

    // Step towards the value from a guess, two at a time: it has the parity of the boxes left.
    let offer = start.offer()?;
    let guess = offer.boxes + offer.rest.boxes() % 2;
    let (mut low, mut high, mut best) = (-start.boxes(), start.boxes(), start.lines().next());
    while low < high {
        let target = guess.clamp(low + 2, high);
        match race(budget, |meter| line_netting(&mut Search::new(&tables, meter), &start, target)) {
            Ok(Some(line)) => (low, best) = (target, Some(line)),
            Ok(None) => high = target - 2,
            Err(stop) => {
                let verdict = bounded(position, [low, high].map(|net| lead + i64::from(net)));
                return Ok(Solution { unfinished: Some(stop), ..verdict.into() });
            }
        }
    }
    let score = lead + i64::from(low);
    let verdict = Verdict { score: Some(score), ..Verdict::won_by(position.winner_by(score)) };
    let mut solution = Solution { best_move: best.map(name), ..verdict.clone().into() };

    let winning_moves = |search: &mut Search| {
        let mut winning = Vec::new();
        for line in start.lines().filter(|_| score > 0) {
            if line_nets(search, &start, line, 1 - lead as i32)? {
                winning.push(name(line));
            }
        }
        Ok(winning)
    };
    let mut elaborate = || {
        if asks.all_moves {
            let moves = race(budget, |meter| winning_moves(&mut Search::new(&tables, meter)))?;
            solution.winning_moves = Some(moves);
        }
        if asks.proof {
            let mut meter = budget.meter();
            let lemmas =
                certificate::write(position, &board, low, Search::new(&tables, &mut meter))?;
            solution.proof = Some(lemmas.finish(position.setup(), verdict.clone()));
        }
        Ok(())
    };
    let unfinished = elaborate().err();
    Ok(Solution { unfinished, ..solution })
}

/// What follows from a score between `least` and `most`.
fn bounded(position: &Position, [least, most]: [i64; 2]) -> Verdict {
    Verdict {
        winner: (least.signum() == most.signum()).then(|| position.winner_by(least)),
        score_at_least: Some(least),
        score_at_most: Some(most),
        ..Verdict::default()
    }
}

/// Whether the mover nets at least `target` by drawing `line`.
fn line_nets(search: &mut Search, at: &Undrawn, line: usize, target: i32) -> Result<bool, Stop> {
    search.meter.check()?;
    let offer = at.after(line).offer()?;
    match at.closes(line) {
        0 => search.nets(offer, 1 - target).map(|refuted| !refuted),
        closed => search.nets(offer, target - closed),
    }
}

/// A line that nets the mover at least `target`, if there is one.
fn line_netting(search: &mut Search, at: &Undrawn, target: i32) -> Result<Option<usize>, Stop> {
    for line in at.candidates() {
        if line_nets(search, at, line, target)? {
            return Ok(Some(line));
        }
    }
    Ok(None)
}
