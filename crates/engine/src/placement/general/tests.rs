//! The parts of the general engine, each alone.

use fastrand::Rng;
use rules::{
    Grid,
    placement::{BYNUM, DOMINEERING, PARTISAN_NIMBI, Position, Side},
};

use super::{
    Engine, Job,
    grid_engines::{GridEngines, Variant},
    sieve::{self, Sieve},
};
use crate::placement::{
    mirror,
    move_limit::MoveLimit,
    questions::Questions,
    tests::{Plain, games, random, roomy},
};

/// No tuned engine, sieve or theorem answers for the search here.
#[test]
fn each_width_agrees_with_plain_minimax_on_threads_and_a_tiny_table() {
    let mut rng = Rng::with_seed(2);
    for (ruleset, misere) in games() {
        for (frame, threads) in [("1x1", 3), ("9x9", 1), ("20x30", 2)] {
            let position = random(&mut rng, ruleset, misere, 2);
            let (budget, mut plain) = (roomy(threads), Plain::default());
            let (variant, regions) =
                (Variant { ruleset, misere, timed: false }, mirror::all_regions(&position));

            // The table takes a share of what is spare when it is made.
            let hoard = budget.memory().reserve(budget.memory().total() - (1 << 15)).unwrap();
            let mut engines = GridEngines::default();
            let mut widest = regions.clone();
            widest.push(Grid::parse(frame).unwrap());
            widest.push(Grid::parse("..|.#").unwrap());
            let engine = engines.fit(variant, &widest, &budget).unwrap();
            drop(hoard);

            let job = || Job { regions: &regions, budget: &budget, node_limit: u64::MAX };
            for side in Side::BOTH {
                let expected = plain.facts(&position, side).wins;
                assert_eq!(
                    engine.wins(job(), side, MoveLimit::UNLIMITED),
                    Ok(expected),
                    "{position:?}"
                );
            }
            if !ruleset.partisan {
                assert_eq!(engine.nimber(job()), Ok(plain.facts(&position, Side::Vertical).nimber));
            } else if !misere {
                let expected = plain.value(&position);
                assert_eq!(
                    engine.value(job()).unwrap().as_str(),
                    plain.values.notation(expected).unwrap()
                );
            }
        }
    }
}

#[test]
fn the_sieve_agrees_with_the_search() {
    let (mut rng, budget) = (Rng::with_seed(3), roomy(1));
    for (ruleset, misere) in games().filter(|(ruleset, _)| sieve::takes_any_cell(ruleset)) {
        let mut engines = GridEngines::default();
        for round in 0..20 {
            let mut position = random(&mut rng, ruleset, misere, round % 7);
            let sieve =
                Sieve::new(&position, sieve::words(&position, &budget).unwrap(), &budget).unwrap();
            // It knows every position of a game played to the end.
            for side in Side::BOTH.into_iter().cycle() {
                let regions = mirror::all_regions(&position);
                let engine = engines
                    .fit(Variant { ruleset, misere, timed: false }, &regions, &budget)
                    .unwrap();
                let job = || Job { regions: &regions, budget: &budget, node_limit: u64::MAX };
                assert_eq!(
                    sieve.wins(&position, side),
                    engine.wins(job(), side, MoveLimit::UNLIMITED).ok()
                );
                if !ruleset.partisan {
                    assert_eq!(sieve.nimber(&position, &budget), engine.nimber(job()).map(Some));
                }
                let Some(step) = rng.choice(position.moves(side).collect::<Vec<_>>()) else {
                    break;
                };
                position.apply(&step);
            }
        }
    }
}

#[test]
fn the_search_agrees_with_itself_on_threads_and_with_the_tuned_engines() {
    let mut rng = Rng::with_seed(5);
    for (ruleset, misere) in games() {
        let (mut tuned, mut general) =
            (crate::placement::Solver::default(), super::Solver::default());
        let (alone, together) = (roomy(1), roomy(3));
        for round in 0..8 {
            // Large enough that the threads start.
            let position = random(&mut rng, ruleset, misere, 10);
            let side = Side::BOTH[round % 2];
            let expected = tuned.wins_within(&position, side, MoveLimit::UNLIMITED, &alone);
            let ask = |engine: &dyn Engine<Grid>, job: Job<Grid>| {
                engine.wins(job, side, MoveLimit::UNLIMITED)
            };
            let found = general.search(&position, MoveLimit::UNLIMITED, u64::MAX, &together, ask);
            assert_eq!(found, Ok(expected.unwrap()), "{position:?}");
        }
    }
}

#[test]
fn values_from_a_few_options_are_those_from_all() {
    let (mut rng, budget) = (Rng::with_seed(6), roomy(2));
    let mut solver = super::Solver::default();
    for (ruleset, rows, cols) in
        [(&DOMINEERING, 4, 5), (&DOMINEERING, 3, 7), (&BYNUM, 4, 5), (&PARTISAN_NIMBI, 3, 4)]
    {
        // The boards are subsets of one rectangle, so plain evaluation shares most of its work.
        let mut plain = Plain::default();
        for _ in 0..12 {
            let mut position = Position::new(ruleset, vec![Grid::empty(rows, cols)]);
            for side in Side::BOTH.into_iter().take(rng.usize(..3)) {
                position.apply(&rng.choice(position.moves(side).collect::<Vec<_>>()).unwrap());
            }
            let expected = plain.value(&position);
            let value = solver.value(&position, &budget).unwrap();
            assert_eq!(value.as_str(), plain.values.notation(expected).unwrap(), "{position:?}");
        }
    }
}
