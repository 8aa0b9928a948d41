//! Solving quadraphage. `docs/methods/quadraphage.md` tells how the parts fit together.

mod answer;
mod bitmap;
mod certificate;
mod conjectures;
mod edges;
mod graph;
mod objective;
mod portfolio;
mod saved;
mod scoring;
mod search;
mod sliders;
mod symmetry;
mod threats;
mod traversal;
mod zones;

use answer::Answer;
use objective::{Level, Objective};
use portfolio::{Finding, Portfolio};
use rules::{
    Asks, Game, Move, Player, Verdict,
    pursuit::{Point, Position},
};

use crate::{Budget, Solution, Stop};

impl crate::Solve for Position {
    type Tables = ();

    fn solve(&self, (): &mut (), asks: Asks, budget: &Budget) -> Result<Solution, Stop> {
        solve(self, asks, budget)
    }
}

/// Answers what `asks` wants to know of `position`.
pub fn solve(position: &Position, asks: Asks, budget: &Budget) -> Result<Solution, Stop> {
    let mut answer = Answer::new(position, asks, budget)?;
    let budget = &answer.search_budget();
    if let Some(victor) = position.victor() {
        let points = if victor == Player::Runner { position.eaten as i64 } else { 0 };
        answer.solution.verdict = Verdict {
            length: asks.shortest.then_some(0),
            score: position.scoring.then_some(points),
            ..Verdict::won_by(victor)
        };
        answer.solution.winning_moves = asks.all_moves.then(Vec::new);
        return answer.finish(&[]);
    }
    if position.scoring {
        return scoring::solve(answer, budget);
    }
    let mut open = Portfolio::new(position, Objective::Open, budget);
    let lemma = sliders::lemma(position);
    let win = if lemma.is_some() { None } else { Some(open.decide(0)?) };
    let winner = win.map_or(Player::Eater, |win| win.winner);
    answer.solution.verdict = Verdict::won_by(winner);
    if asks.all_moves {
        let moves =
            if winner == position.mover { winning_moves(position, budget) } else { Ok(Vec::new()) };
        answer.solution.winning_moves = answer.unless_stopped(moves);
    }
    let objective = if winner == Player::Runner { Objective::Sprint } else { Objective::Survive };
    let mut timed = Portfolio::new(position, objective, budget);
    let quickest = asks.shortest.then(|| shortest(&mut timed, winner));
    if let Some(Shortest { moves, enough, too_few }) =
        answer.unless_stopped(quickest.transpose()).flatten()
    {
        // The eater has a turn before each move of the runner's but a first one.
        let head_start = winner == Player::Eater && position.mover == Player::Runner;
        answer.solution.verdict.length = Some(moves - u64::from(head_start));
        let certificates: Vec<_> =
            [Some(enough), too_few].into_iter().flatten().map(|f| timed.certificate(f)).collect();
        answer.recommend(certificates[0]);
        answer.finish(&certificates)
    } else if let Some(win) = win {
        answer.recommend(open.certificate(win));
        answer.solution.notes.extend(open.notes(win));
        answer.finish(&[open.certificate(win)])
    } else {
        answer.finish_with_lemma(&lemma.expect("there was no search"))
    }
}

/// The length of the quickest win, with both halves of its proof.
struct Shortest {
    /// The runner's moves: his last, or the one that he cannot make.
    moves: u64,
    enough: Finding,
    too_few: Option<Finding>,
}

/// Gives the known `winner` one more move at a time, until that is enough.
fn shortest(timed: &mut Portfolio, winner: Player) -> Result<Shortest, Stop> {
    let mut too_few = None;
    for moves in 1..Level::MAX {
        let finding = timed.decide(if winner == Player::Runner { -moves } else { moves })?;
        if finding.winner == winner {
            return Ok(Shortest { moves: moves as u64, enough: finding, too_few });
        }
        too_few = Some(finding);
    }
    unreachable!("a win takes no more moves than a graph has spots")
}

/// Every winning move of a mover who has one. An eater has one quad and a finite board.
fn winning_moves(position: &Position, budget: &Budget) -> Result<Vec<Move>, Stop> {
    let mut moves: Vec<Point> = Vec::new();
    let after = |cell: Point| {
        let mut next = position.clone();
        next.make_move(&position.board.name(cell)).expect("the move is legal");
        escape_route(&next, budget)
    };
    if position.mover == Player::Runner {
        for to in position.destinations() {
            moves.extend(after(to)?.map(|_| to));
        }
    } else {
        let mut passed = position.clone();
        passed.mover = Player::Runner;
        match escape_route(&passed, budget)? {
            // An eater who wins by passing wins with any move.
            None => {
                let cells = position.board.free_around(position.runner);
                let _list = budget.memory().reserve(100 * cells.count())?;
                moves.extend(position.board.free_around(position.runner));
            }
            // A stone that is off some escape route leaves that route open.
            Some(mut candidates) => {
                candidates.retain(|&cell| cell != position.runner);
                while let Some(cell) = candidates.pop() {
                    match after(cell)? {
                        Some(route) => candidates.retain(|cell| route.contains(cell)),
                        None => moves.push(cell),
                    }
                }
            }
        }
    }
    moves.sort();
    moves.dedup();
    Ok(moves.into_iter().map(|cell| position.board.name(cell)).collect())
}

/// The cells that the runner needs free to win, if he wins.
fn escape_route(position: &Position, budget: &Budget) -> Result<Option<Vec<Point>>, Stop> {
    if let Some(victor) = position.victor() {
        return Ok((victor == Player::Runner).then(Vec::new));
    }
    let mut open = Portfolio::new(position, Objective::Open, budget);
    let finding = open.decide(0)?;
    Ok(open
        .certificate(finding)
        .opening()
        .filter(|_| finding.winner == Player::Runner)
        .map(|opening| opening.needs))
}

#[cfg(test)]
mod tests;
