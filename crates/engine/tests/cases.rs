//! Proofs by cases are accepted, play to their result, and prove nothing false when damaged.

use std::collections::HashSet;

use fastrand::Rng;
use gridproof_engine::{Budget, Solver};
use proof::{
    Limits, Rejection, Theorem, Writer,
    cases::{Name, children},
};
use rules::{Asks, Outcome, Player, Position, Setup, Verdict, Winner};
use serde_json::json;

/// A proof in the making: each step is a part's file, or a case.
#[derive(Clone)]
enum Step {
    Part(Vec<u8>),
    Case(Box<Setup>),
}

fn solve(setup: &Setup, value: bool) -> (Verdict, Vec<u8>) {
    let asks = Asks { proof: true, value, ..Asks::default() };
    let found = Solver::default()
        .solve(&Position::parse(setup).unwrap(), asks, &Budget::new(1, 64 << 20))
        .unwrap();
    (found.verdict, found.proof.unwrap())
}

/// Takes every move of `position` by cases, to this depth.
fn expand(
    position: &Position,
    depth: u32,
    value: bool,
    seen: &mut HashSet<String>,
    steps: &mut Vec<Step>,
) {
    let setup = position.game().setup();
    if position.game().result().is_some() || !seen.insert(Name::of(position).text) {
        return;
    } else if depth == 0 {
        return steps.push(Step::Part(solve(&setup, value).1));
    }
    children(position)
        .unwrap()
        .flatten()
        .for_each(|next| expand(&next.position, depth - 1, value, seen, steps));
    steps.push(Step::Case(setup.into()));
}

fn check(steps: &[Step], setup: &Setup, claim: Verdict) -> Result<Theorem, Rejection> {
    let mut writer = Writer::default();
    for step in steps {
        match step {
            Step::Part(file) => writer.part(file).unwrap(),
            Step::Case(question) => writer.case(question),
        }
    }
    proof::check(&writer.finish(setup.clone(), claim), Limits::default())
}

/// Each game with its steps and its true verdict.
fn proofs() -> impl Iterator<Item = (Setup, Vec<Step>, Verdict)> {
    let pg = "#positions\na b c d e\n#times\n1 2 3 4\n#blackturns\n1 2 4\n#blackwins\na b c\na b d\nc e\n";
    let games = [
        json!({"game": "cram", "boards": ["3x4"]}),
        json!({"game": "cram", "boards": ["3x3"], "misere": true}),
        json!({"game": "cram", "boards": ["2x4"], "no_echo": true}),
        json!({"game": "domineering", "boards": ["3x4"], "first": "vertical"}),
        json!({"game": "bynum", "boards": ["3x3"], "first": "horizontal"}),
        json!({"game": "nim", "boards": ["1,2,3"]}),
        json!({"game": "animal", "boards": ["3x3"], "shape": "row3"}),
        json!({"game": "animal", "boards": ["3x4"], "shape": "el", "avoid": true}),
        json!({"game": "animal", "boards": ["3x4"], "shape": "tippy", "weak": true}),
        json!({"game": "positional", "boards": [pg]}),
        json!({"game": "quadraphage", "boards": ["5x6"], "piece": "king", "quads": 1, "first": "runner"}),
        json!({"game": "quadraphage", "boards": ["#####|#...#|#.K.#|#....|#####"], "piece": "king", "quads": 1}),
        json!({"game": "pentominoes", "boards": ["3x5"], "pieces": "LPU"}),
    ];
    games.into_iter().map(|game| {
        let setup: Setup = serde_json::from_value(game).unwrap();
        let (value, mut steps) = (setup == Setup::new("cram", "3x4"), Vec::new());
        expand(&Position::parse(&setup).unwrap(), 2, value, &mut HashSet::new(), &mut steps);
        let truth = solve(&setup, value).0;
        (setup, steps, truth)
    })
}

#[test]
fn the_strategies_keep_the_result_through_mirror_images() {
    let mut random = Rng::with_seed(1);
    for (setup, steps, truth) in proofs() {
        let theorem =
            check(&steps, &setup, truth.clone()).unwrap_or_else(|fault| panic!("{setup}: {fault}"));
        let mover = theorem.position.game().to_move().unwrap();
        for player in [mover, mover.opponent()].repeat(20) {
            let promised = Outcome::of(truth.winner.unwrap(), player);
            let strategy = theorem.evidence.clone().strategy(player, mover);
            assert_eq!(strategy.is_none(), promised == Outcome::Loss, "{setup}");
            let (Some(mut strategy), mut position) = (strategy, theorem.position.clone()) else {
                continue;
            };
            let game = position.game_mut();
            while game.result().is_none() {
                let step = strategy.play().unwrap_or_else(|| {
                    assert_ne!(game.to_move(), Some(player), "{}", game.setup());
                    let step = random.choice(Vec::from_iter(game.legal_moves())).unwrap();
                    strategy.opponent_plays(&step).map(|()| step).unwrap()
                });
                game.make_move(&step).unwrap();
            }
            assert!(Outcome::of(game.result().unwrap(), player) >= promised, "{setup}");
        }
    }
}

#[test]
fn no_false_claim_is_accepted_whatever_is_dropped_or_moved() {
    let mut random = Rng::with_seed(2);
    for (setup, steps, truth) in proofs() {
        let mover = Position::parse(&setup).unwrap().game().to_move().unwrap();
        let winners = [Winner::Draw, mover.into(), mover.opponent().into(), Player::Runner.into()];
        let mut lies: Vec<_> = winners
            .into_iter()
            .filter(|&it| Some(it) != truth.winner)
            .map(Verdict::won_by)
            .collect();
        lies.push(Verdict {
            nimber: Some(truth.nimber.map_or(9, |nimber| nimber + 1)),
            ..truth.clone()
        });
        lies.push(Verdict { length: Some(1), ..truth.clone() });
        for round in 0..8 {
            let mut damaged = steps.clone();
            for _ in 0..round.min(steps.len() - 1) {
                let step = damaged.remove(random.usize(..damaged.len()));
                damaged.extend(random.bool().then_some(step));
            }
            assert!(
                lies.iter().all(|lie| check(&damaged, &setup, lie.clone()).is_err()),
                "{setup}"
            );
        }
        // A case may not rest on itself, or on what comes after it.
        let reversed: Vec<_> = steps.iter().rev().cloned().collect();
        let position = Position::parse(&setup).unwrap();
        let mut results =
            children(&position).unwrap().flatten().map(|next| next.position.game().result());
        let wins_at_once = results.any(|result| result == Some(mover.into()));
        let fault = check(&reversed, &setup, truth).err().map(|fault| fault.place);
        assert!(wins_at_once || fault.as_deref() == Some("line 2"), "{setup}");
    }
}

#[test]
fn a_part_serves_only_the_game_that_it_is_about() {
    let domineering =
        |board| Setup { first: Some("vertical".into()), ..Setup::new("domineering", board) };
    let part = |setup: &Setup| [Step::Part(solve(setup, false).1)];
    let wins = || Verdict::won_by(Player::Vertical);
    assert!(check(&part(&domineering(".#|.#|..")), &domineering("..|#.|#."), wins()).is_ok());
    assert!(check(&part(&domineering("2x1")), &domineering("1x2"), wins()).is_err());
    let (normal, first) = (Setup::new("cram", "1x2"), Verdict::won_by(Player::First));
    assert!(check(&part(&normal), &Setup::new("cram", "2x1"), first.clone()).is_ok());
    assert!(check(&part(&normal), &Setup { misere: true, ..normal.clone() }, first).is_err());
    let boxes = Setup::new("dots-and-boxes", "1x1");
    assert!(check(&part(&boxes), &boxes, Verdict::won_by(Player::Second)).is_err());
}

#[test]
fn a_position_too_large_to_list_has_no_cases() {
    let king = |board, quads| Setup {
        piece: Some("king".into()),
        quads: Some(quads),
        ..Setup::new("quadraphage", board)
    };
    let small = Setup::new("cram", "2x2");
    for setup in
        [Setup::new("cram", "1x2049"), king("9x9", 17), king("9x9", 3), king("infinite", 1)]
    {
        let fault = check(&[Step::Case(setup.into())], &small, Verdict::won_by(Player::Second));
        assert_eq!(fault.err().unwrap().to_string(), "line 2: this position has no cases");
    }
}
