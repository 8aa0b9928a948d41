//! Every option at once, on narrow, tiny and degenerate boards, through the whole solver.

use fastrand::Rng;
use rules::{
    Asks, Cell, Game, Grid, Outcome, Square,
    placement::{CRAM, DOMINEERING, NIMBI, Position, RULESETS, Side},
};
use values::Value;

use super::{Plain, position, roomy};
use crate::{
    Solution, Solver,
    search::{Budget, Stop},
};

fn solve(solver: &mut Solver, position: &Position, asks: Asks, budget: &Budget) -> Solution {
    solver.solve(&rules::Position::Placement(position.clone()), asks, budget).unwrap()
}

/// One to three boards with few free cells, or none, often in a line or scattered.
fn degenerate(rng: &mut Rng) -> Position {
    let (ruleset, count) = (*rng.choice(RULESETS).unwrap(), [1, 1, 2, 3][rng.usize(..4)]);
    let board =
        |_| {
            let (rows, holes) = (rng.usize(1..=3), [0, 0, 3, 6, 10][rng.usize(..5)]);
            let cols = rng.usize(1..=(9 / count / rows).max(1));
            let (rows, cols) = if rng.bool() { (rows, cols) } else { (cols, rows) };
            Grid::from_fn(rows, cols, |_| {
                if rng.u8(..10) < holes { Square::Filled } else { Square::Free }
            })
        };
    let mut position = Position::new(ruleset, (0..count).map(board).collect());
    position.misere = rng.u8(..3) == 0;
    position.mover = position.mover.or(Some(Side::BOTH[rng.usize(..2)]));
    if *ruleset == CRAM && count == 1 {
        (position.proviso.no_centre, position.proviso.no_echo) =
            (rng.u8(..3) == 0, rng.u8(..3) == 0);
    }
    position
}

#[test]
fn every_option_agrees_with_plain_minimax() {
    let (rng, mut solver, budget) = (&mut Rng::with_seed(5), Solver::default(), roomy(2));
    for _ in 0..1500 {
        let position = &degenerate(rng);
        let (mover, partisan) = (position.mover.unwrap(), position.ruleset.partisan);
        let [value, shortest, all_moves, analyse, explain, proof] = [(); 6].map(|()| rng.bool());
        let value = value && !(position.misere && partisan);
        let asks = Asks { value, shortest, all_moves, analyse, explain, proof, ..Asks::WINNER };
        let (found, mut plain) = (solve(&mut solver, position, asks, &budget), Plain::default());
        let (facts, about) =
            (plain.facts(position, mover), format!("{} {asks:?}", position.setup()));

        let winner = position.player(if facts.wins { mover } else { mover.opponent() });
        assert_eq!((found.unfinished, found.unproved), (None, None), "{about}");
        assert_eq!(found.verdict.winner, Some(winner.into()), "{about}");
        assert_eq!(found.verdict.length, shortest.then_some(facts.length), "{about}");
        assert_eq!(found.why.is_empty(), !explain, "{about}");
        let proved = found.proof.map(|file| proof::check(&file[..], Default::default()).unwrap());
        assert_eq!(
            proved.map(|it| it.claim.winner),
            proof.then_some(found.verdict.winner),
            "{about}"
        );

        let mut expected = Vec::new();
        for step in position.moves(mover) {
            let after = plain.after(position, mover, &step);
            let form = (value && partisan).then(|| plain.value(&position.after(&step)));
            expected.push((
                position.name(&step),
                if after.wins { Outcome::Loss } else { Outcome::Win },
                shortest.then_some(after.length),
                (value && !partisan).then_some(after.nimber),
                form.map(|form| plain.values.export(form).unwrap()),
            ));
        }
        let winning = expected.iter().filter(|it| it.1 == Outcome::Win);
        let mut winning: Vec<_> = winning.map(|it| it.0.clone()).collect();
        winning.sort();
        assert!(found.best_move.map_or(winning.is_empty(), |it| winning.contains(&it)), "{about}");
        assert_eq!(found.winning_moves, all_moves.then_some(winning), "{about}");
        let moves = found.moves.map(|moves| {
            Vec::from_iter(
                moves.into_iter().map(|it| (it.step, it.outcome, it.length, it.nimber, it.value)),
            )
        });
        assert_eq!(moves, analyse.then_some(expected), "{about}");
    }
}

#[test]
fn an_answer_with_no_search_names_its_reason() {
    let (rng, mut unsearched) = (&mut Rng::with_seed(6), 0);
    for _ in 0..1000 {
        let (position, budget) = (&degenerate(rng), roomy(1));
        let notes = solve(&mut Solver::default(), position, Asks::WINNER, &budget).notes;
        if budget.nodes() == 0 {
            assert!(!notes.is_empty(), "{}", position.setup());
            unsearched += 1;
        }
    }
    assert!(unsearched > 200);
    for (ruleset, boards, reason) in [
        (&CRAM, "6x6", "Mirror play: the free cells look the same after a half turn"),
        (&CRAM, "4x5", "Mirror play: c2-c3 leaves"),
        (&CRAM, "1x1001", "period 34"),
        (&CRAM, "51x99 99x51", "two regions have the same shape"),
        (&NIMBI, "99x100", "Mirror play"),
        (&DOMINEERING, "9x12 12x9", "a quarter turn apart"),
        (&DOMINEERING, "1x7 4x1", "2 for Vertical and 3 for Horizontal"),
        (&DOMINEERING, "3x1000", "cuts the 3x1000 rectangle into bands"),
        (&CRAM, "5x5", ""),
        (&DOMINEERING, "6x6", ""),
    ] {
        let position = &position(ruleset, false, boards);
        let notes = solve(&mut Solver::default(), position, Asks::WINNER, &roomy(1)).notes.concat();
        assert!(
            notes.contains(reason) && notes.is_empty() == reason.is_empty(),
            "{boards}: {notes}"
        );
    }
}

#[test]
fn the_regions_of_an_explanation_cover_the_board_and_add_up() {
    let (rng, mut solver, budget) = (&mut Rng::with_seed(7), Solver::default(), roomy(1));
    for _ in 0..300 {
        let position = &Position { misere: false, proviso: Default::default(), ..degenerate(rng) };
        let explain = Asks { explain: true, ..Asks::WINNER };
        let (regions, mut plain) =
            (solve(&mut solver, position, explain, &budget).regions, Plain::default());
        let cells = position.boards.iter().map(|grid| grid.cells_with(Square::Free).count());
        assert_eq!(regions.iter().map(|it| it.cells.len()).sum::<usize>(), cells.sum::<usize>());
        if position.ruleset.partisan {
            let total = regions.iter().fold(Value::ZERO, |sum, region| {
                let term = plain.values.import(region.value.as_ref().unwrap()).unwrap();
                plain.values.sum(sum, term).unwrap()
            });
            assert_eq!(total, plain.value(position), "{}", position.setup());
        } else {
            let total = regions.iter().fold(0, |sum, region| sum ^ region.nimber.unwrap());
            assert_eq!(total, plain.facts(position, Side::Vertical).nimber, "{}", position.setup());
        }
    }
}

#[test]
fn huge_boards_keep_to_the_memory_and_blame_it_only_if_more_would_help() {
    let ask = |position: Position, asks, bytes| {
        let position = rules::Position::Placement(position);
        let found = Solver::default().solve(&position, asks, &Budget::new(1, bytes));
        found.map(|found| (found.verdict.winner.is_some(), found.unfinished))
    };
    let all_moves = Asks { all_moves: true, ..Asks::WINNER };
    let even = position(&CRAM, false, "999x1000");
    assert_eq!(ask(even, all_moves, 2 << 20), Ok((true, Some(Stop::Memory))));
    let mut no_echo = position(&CRAM, false, "999x1000");
    no_echo.proviso.no_echo = true;
    assert_eq!(ask(no_echo, Asks::WINNER, 2 << 20), Err(Stop::Memory));
    let odd = position(&CRAM, false, "999x999");
    assert!(matches!(ask(odd, Asks::WINNER, 2 << 20), Err(Stop::Beyond(_))));
    let is_free = |Cell { row, col }| row % 2 == 0 && col % 3 != 2;
    let dominoes =
        Grid::from_fn(600, 600, |at| if is_free(at) { Square::Free } else { Square::Filled });
    for ruleset in [&CRAM, &DOMINEERING] {
        let sum = Position::new(ruleset, vec![dominoes.clone()]);
        assert_eq!(ask(sum.clone(), Asks::WINNER, 1 << 20), Ok((true, None)));
        assert_eq!(ask(Position { misere: true, ..sum }, Asks::WINNER, 1 << 20), Err(Stop::Memory));
    }
}
