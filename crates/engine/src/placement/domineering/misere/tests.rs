//! The engine against plain minimax, and against the general engine on boards too large for that.

use fastrand::Rng;
use rules::{
    Grid,
    placement::{DOMINEERING, Position, Side},
};

use super::{Solver, search::Outcomes, solve};
use crate::{
    placement::{
        domineering::tests::plain::{embedded, random_grid},
        general,
        move_limit::MoveLimit,
        tests::{Plain, random, roomy},
    },
    search::Budget,
};

fn misere(boards: Vec<Grid>) -> Position {
    Position { misere: true, ..Position::new(&DOMINEERING, boards) }
}

#[test]
fn sums_agree_with_plain_minimax() {
    let (rng, budget) = (&mut Rng::with_seed(11), roomy(1));
    let mut solver = Solver::default();
    for _ in 0..300 {
        let (position, mut plain) = (random(rng, &DOMINEERING, true, 4), Plain::default());
        for side in Side::BOTH {
            let wins = plain.facts(&position, side).wins;
            assert_eq!(solver.wins(&position.boards, side, &budget), Ok(wins), "{position:?}");
            if let Some(step) = solver.winning_move(&position.boards, side, &budget).unwrap() {
                assert!(position.moves(side).any(|legal| legal == step), "{position:?}");
                assert!(!plain.after(&position, side, &step).wins, "{position:?}");
            }
        }
    }
}

#[test]
fn it_agrees_with_the_general_engine_at_both_widths_on_any_threads_and_table() {
    let (rng, mut general) = (&mut Rng::with_seed(12), general::Solver::default());
    let roomy = roomy(1);
    for (threads, bytes) in [(1, 1 << 24), (3, 1 << 24), (1, 1 << 12), (3, 1 << 12)] {
        let budget = Budget::new(threads, 1 << 28);
        let mut narrow = Some(Outcomes::<u64>::new(budget.memory(), bytes).unwrap());
        let mut wide = Some(Outcomes::<u128>::new(budget.memory(), bytes).unwrap());
        for _ in 0..25 {
            let (rows, cols) = [(5, 5), (4, 7), (7, 4), (5, 6)][rng.usize(..4)];
            let (grid, side) = (random_grid(rng, rows, cols, 7), Side::BOTH[rng.usize(..2)]);
            let position = misere(vec![grid.clone()]);
            let wins = general.wins(&position, side, MoveLimit::UNLIMITED, &roomy).unwrap();
            let found = [
                solve(&mut narrow, &embedded(rng, &grid, 7, 7), side, &budget),
                solve(&mut wide, &embedded(rng, &grid, 10, 10), side, &budget),
            ];
            assert_eq!(found.map(|first| first.unwrap().is_some()), [wins; 2], "{grid} {side:?}");
        }
    }
}
