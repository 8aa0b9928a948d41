use std::time::{Duration, Instant};

use rules::{Asks, Player, Setup, Winner};

use super::{Basis, SHORTEST, Script, choose, ranked};
use crate::{
    analyst::{Analyst, Outcome, after},
    record::{Record, afresh},
};

const AMPLE: Duration = Duration::from_secs(600);

/// Small games of every kind.
const GAMES: &[&str] = &[
    r#"{"game": "cram", "boards": ["3x5"]}"#,
    r#"{"game": "cram", "boards": ["3x4"], "misere": true}"#,
    r#"{"game": "cram", "boards": ["2x4"], "no_echo": true}"#,
    r#"{"game": "domineering", "boards": ["3x3", "2x3"], "first": "horizontal"}"#,
    r#"{"game": "nimbi", "boards": ["3x3"], "misere": true}"#,
    r#"{"game": "partisan-nimbi", "boards": ["2x4"]}"#,
    r#"{"game": "bynum", "boards": ["3x4"]}"#,
    r#"{"game": "nim", "boards": ["3,4,5"], "misere": true}"#,
    r#"{"game": "pentominoes", "boards": ["4x5"], "pieces": "FLNPY"}"#,
    r#"{"game": "animal", "boards": ["4x4"], "shape": "elly"}"#,
    r#"{"game": "animal", "boards": ["3x3"], "shape": "row3"}"#,
    r#"{"game": "animal", "boards": ["3x4"], "shape": "fatty", "weak": true}"#,
    r#"{"game": "animal", "boards": ["3x3"], "shape": "el", "avoid": true}"#,
    r#"{"game": "animal", "boards": ["infinite"], "shape": "el", "weak": true}"#,
    r#"{"game": "qubic", "boards": ["3x3x3"]}"#,
    r##"{"game": "positional", "boards": ["#positions\na b c d e\n#times\np q r s\n#blackturns\np r s\n#blackwins\na b c\na d e"]}"##,
    r#"{"game": "quadraphage", "boards": ["6x6"], "piece": "king", "quads": 3}"#,
    r#"{"game": "quadraphage", "boards": ["6x6"], "piece": "duke"}"#,
    r#"{"game": "quadraphage", "boards": ["infinite"], "piece": "rook", "range": 2, "quads": 3}"#,
    r#"{"game": "dots-and-boxes", "boards": ["2x2"]}"#,
];

fn game(json: &str) -> Record {
    Record::parse(&serde_json::from_str::<Setup>(json).unwrap()).unwrap()
}

fn analyst() -> Analyst {
    Analyst::new(1, 64 << 20)
}

/// Plays to the end: `choice` moves for `player`, and a random opponent for the other.
fn play_out(
    mut record: Record,
    player: Player,
    seed: u64,
    mut choice: impl FnMut(&Record) -> rules::Move,
) -> Outcome {
    let mut random = fastrand::Rng::with_seed(seed);
    while record.result().is_none() {
        let step = match record.mover() == player {
            true => choice(&record),
            false => random
                .choice(record.now().game().legal_moves().take(500).collect::<Vec<_>>())
                .unwrap(),
        };
        record.make_move(step).unwrap();
    }
    Outcome::of(record.result().unwrap(), player)
}

#[test]
fn random_opponents_never_take_a_win_or_a_draw_from_the_engine() {
    for json in GAMES {
        let (record, mut analyst) = (game(json), analyst());
        for player in record.players() {
            let due =
                analyst.appraise(record.now(), player, Asks::default(), AMPLE).unwrap().outcome;
            for seed in (0..4).filter(|_| due != Outcome::Loss) {
                let outcome = play_out(record.clone(), player, seed, |record| {
                    let reply = choose(&mut analyst, record, Instant::now() + AMPLE).unwrap();
                    assert!(
                        !matches!(reply.basis, Basis::Judgement | Basis::Loss),
                        "{json}: {record:?}"
                    );
                    reply.step
                });
                assert!(outcome == due || outcome == Outcome::Win, "{json}, {player}, seed {seed}");
            }
        }
    }
}

#[test]
fn a_proof_holds_its_result_from_every_seat() {
    for json in GAMES {
        let question = afresh(game(json).now()).unwrap();
        let file = analyst().solve(&question, Asks { proof: true, ..Asks::default() }, AMPLE);
        let theorem = proof::check(&file.unwrap().proof.unwrap(), proof::Watch::default()).unwrap();
        let drawn = theorem.claim.winner == Some(Winner::Draw);
        let script = Script::new(theorem);
        let seats = script.seats().unwrap();
        assert!(!seats.is_empty(), "{json}");
        for seat in seats {
            let outcome = play_out(Record::parse(&seat.setup).unwrap(), seat.player, 7, |record| {
                script.follow(record, seat.player).unwrap().play().unwrap()
            });
            let claimed = script.theorem.claim.winner == Some(seat.player.into());
            assert!(
                outcome == Outcome::Win || !claimed && !drawn || drawn && outcome == Outcome::Draw,
                "{json}"
            );
        }
    }
}

#[test]
fn a_proof_is_taken_up_where_the_game_reaches_it() {
    let record = game(r#"{"game": "cram", "boards": ["2x3"], "moves": ["a1-a2"]}"#);
    let asks = Asks { proof: true, ..Asks::default() };
    let file = analyst().solve(&afresh(record.now()).unwrap(), asks, AMPLE).unwrap().proof.unwrap();
    let script = Script::new(proof::check(&file, proof::Watch::default()).unwrap());
    // The proof's second player is the one who opened the game.
    assert!(script.follow(&record, Player::First).is_ok());
    assert!(script.follow(&record, Player::Second).is_err());
    assert!(script.follow(&game(r#"{"game": "cram", "boards": ["2x3"]}"#), Player::First).is_err());
}

#[test]
fn a_lost_engine_picks_a_longest_defence() {
    let lost = [
        r#"{"game": "cram", "boards": ["4x4"]}"#,
        r#"{"game": "nim", "boards": ["1,2,3"]}"#,
        r#"{"game": "animal", "boards": ["5x5"], "shape": "tippy", "moves": ["c3"]}"#,
        r#"{"game": "quadraphage", "boards": ["6x6"], "piece": "duke"}"#,
    ];
    for json in lost {
        let (record, mut analyst) = (game(json), analyst());
        let reply = choose(&mut analyst, &record, Instant::now() + AMPLE).unwrap();
        let mut length = |step: &rules::Move| {
            let next = after(record.now(), step).unwrap();
            analyst.appraise(&next, record.mover(), SHORTEST, AMPLE).unwrap().length.unwrap()
        };
        let longest = record.now().game().legal_moves().map(|step| length(&step)).max();
        assert_eq!((reply.basis, Some(length(&reply.step))), (Basis::Loss, longest), "{json}");
    }
}

#[test]
fn with_no_time_the_engine_still_moves_and_says_that_it_guessed() {
    for json in GAMES {
        let mut record = game(json);
        for _ in 0..12 {
            let Some(reply) = choose(&mut analyst(), &record, Instant::now()) else { break };
            assert_eq!(reply.basis, Basis::Judgement, "{json}");
            record.make_move(reply.step).unwrap();
        }
        assert!(record.turns().len() == 12 || record.result().is_some(), "{json}");
    }
}

#[test]
fn judgement_sees_the_obvious() {
    let cases = [
        (r#"{"game": "animal", "boards": ["OO..|XX..|...."], "shape": "tic"}"#, "c1"),
        (r#"{"game": "animal", "boards": ["OO..|X...|...."], "shape": "tic"}"#, "c1"),
        (
            r#"{"game": "animal", "boards": ["infinite"], "shape": "tic", "moves": ["0:0", "-1:0", "1:0"]}"#,
            "2:0",
        ),
        (r#"{"game": "cram", "boards": ["9x10"]}"#, "e5-f5"),
        (
            r#"{"game": "dots-and-boxes", "boards": ["2x2"], "moves": ["a1-b1", "a1-a2", "a2-b2"]}"#,
            "b1-b2",
        ),
        (
            r#"{"game": "quadraphage", "boards": [".....|..K..|.....|.....|....."], "piece": "duke"}"#,
            "c1",
        ),
        (
            r#"{"game": "quadraphage", "boards": [".....|..K..|.....|.....|....."], "piece": "duke", "first": "runner"}"#,
            "c1",
        ),
    ];
    for (json, best) in cases {
        assert_eq!(ranked(game(json).now(), Instant::now() + AMPLE)[0], best, "{json}");
    }
}
