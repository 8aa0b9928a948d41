//! The achievement engines against plain minimax, and their proofs against the checker.

mod answers;
mod forgery;
mod games;
mod minimax;

use gridproof_engine::{Budget, Solution, achievement::solve_finite};
use rules::{Asks, achievement::Board};

const EVERYTHING: Asks = Asks { shortest: true, all_moves: true, proof: true, ..Asks::WINNER };
const PROOF: Asks = Asks { proof: true, ..Asks::WINNER };
const SHORTEST: Asks = Asks { shortest: true, ..PROOF };

fn solve(board: &Board, asks: Asks) -> Solution {
    solve_within(board, asks, &Budget::new(1, 1 << 28))
}

fn solve_within(board: &Board, asks: Asks, budget: &Budget) -> Solution {
    let solution = solve_finite(board, asks, budget).unwrap();
    assert_eq!(solution.unfinished, None, "{}", rules::Game::setup(board));
    solution
}
