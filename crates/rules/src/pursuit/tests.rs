use std::collections::BTreeSet;

use super::*;
use crate::{Asks, Game, InputError, Player, Setup};

fn setup(board: &str, piece: &str, quads: u64) -> Setup {
    Setup { piece: Some(piece.into()), quads: Some(quads), ..Setup::new("quadraphage", board) }
}

fn runner_first(setup: Setup) -> Position {
    Position::parse(&Setup { first: Some("runner".into()), ..setup }).unwrap()
}

fn moves(position: &Position) -> Vec<crate::Move> {
    position.legal_moves().collect()
}

fn refusal(setup: Setup) -> InputError {
    Position::parse(&setup).unwrap_err()
}

#[test]
fn quads_block_slides_but_not_leaps() {
    let board = ".....|.###.|.#K..|.###.|.....";
    assert_eq!(moves(&runner_first(setup(board, "queen", 1))), ["d3", "e3"]);
    assert_eq!(moves(&runner_first(Setup { range: Some(1), ..setup(board, "rook", 1) })), ["d3"]);
    assert_eq!(moves(&runner_first(setup(board, "knight", 1))).len(), 8);
    assert_eq!(runner_first(setup(board, "bishop", 1)).victor(), Some(Player::Eater));
}

#[test]
fn a_leaper_escapes_in_as_many_rings_as_it_leaps() {
    assert_eq!(runner_first(setup("4x4", "knight", 1)).victor(), Some(Player::Runner));
    let mut position = runner_first(setup("7x7", "knight", 1));
    assert_eq!(position.victor(), None);
    position.play("c2").unwrap();
    assert_eq!(position.victor(), Some(Player::Runner));
    assert!(position.play("a1").unwrap_err().cause.contains("over"));
}

#[test]
fn the_eater_eats_his_quads_or_all_that_is_left() {
    let mut position = Position::parse(&setup("3x4", "king", 3)).unwrap();
    assert_eq!(moves(&position).into_iter().collect::<BTreeSet<_>>().len(), 11 * 10 * 9 / 6);
    for (turn, cause) in
        [("a1", "must eat 3"), ("a1-a1-a2", "twice"), ("a1-b2-a2", "piece"), ("a1-a2-a4", "off")]
    {
        assert!(position.play(turn).unwrap_err().cause.contains(cause), "{turn}");
    }
    let glutton = Position::parse(&setup("###|.K.|###", "king", u64::MAX)).unwrap();
    assert_eq!(moves(&glutton), ["a2-c2"]);
}

#[test]
fn a_long_slide_on_the_plane_stops_at_a_quad() {
    let rook = Setup { range: Some(1_000_000_000), ..setup("infinite", "rook", 1) };
    let mut position = Position::parse(&rook).unwrap();
    position.play("e999999999").unwrap();
    for blocked in ["e1000000000", "e999999999", "w1000000001", "n1e1", "n0e0"] {
        assert!(position.play(blocked).is_err(), "{blocked}");
    }
    position.play("w1000000000").unwrap();
    assert_eq!(position.setup().moves, ["n0e999999999", "n0w1000000000"]);
    for name in ["", "b3", "n", "n+1", "e1n1", "n1s1", "n1e", "n9999999999999999999999999"] {
        assert!(position.board.point(name).is_err(), "{name}");
    }
}

#[test]
fn random_games_are_legal_and_their_setups_read_back() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..300 {
        let board = ["5x6", "7x7", "3x9", "infinite"][random.usize(..4)];
        let piece = ["king", "duke", "knight", "rook", "bishop", "queen"][random.usize(..6)];
        let range = ["rook", "bishop", "queen"].contains(&piece).then(|| random.u64(1..5));
        let start = Setup { range, ..setup(board, piece, random.u64(1..4)) };
        let mut position = Position::parse(&start).unwrap();
        for _ in 0..12 {
            let again = Position::parse(&position.setup()).unwrap();
            assert_eq!(
                (&again.board, again.runner, again.mover, again.piece, again.quads),
                (&position.board, position.runner, position.mover, position.piece, position.quads)
            );
            let choices: Vec<_> = position.legal_moves().take(40).collect();
            assert_eq!(choices.is_empty(), position.result().is_some());
            let Some(choice) = random.choice(choices) else { break };
            position.make_move(&choice).unwrap();
        }
    }
}

#[test]
fn bad_questions_name_their_fault() {
    let king = || setup("8x8", "king", 1);
    let leap = |leap: &str| Setup { piece: None, leap: Some(leap.into()), ..king() };
    let cases = [
        (setup("...|...|...", "king", 1), "board", "no piece"),
        (setup("...|.#.|...", "king", 1), "board", "no piece"),
        (setup("K..|.K.|...", "king", 1), "board, cell b2", "two pieces"),
        (setup("O..|.K.|...", "king", 1), "board, cell a1", "means nothing"),
        (setup("8x8", "king", 0), "quads", "at least one"),
        (setup("8x8", "knigt", 1), "piece", "knight"),
        (setup("infinite", "rook", 3), "range", "needs a range"),
        (setup("infinite", "king", u64::MAX), "quads", "limit"),
        (Setup { scoring: true, ..setup("infinite", "king", 1) }, "scoring", "no border"),
        (Setup { piece: None, ..king() }, "piece", "name the fleeing"),
        (Setup { leap: Some("1,2".into()), ..king() }, "leap", "two pieces"),
        (Setup { range: Some(2), ..king() }, "range", "has no range"),
        (Setup { range: Some(0), ..setup("8x8", "rook", 1) }, "range", "from 1"),
        (Setup { misere: true, ..king() }, "misere", "does not take"),
        (leap("0,0"), "leap", "not both 0"),
        (leap("4000000000,4000000000"), "leap", "two numbers"),
    ];
    for (setup, place, cause) in cases {
        let error = refusal(setup);
        assert!(
            error.option.unwrap_or(&error.place) == place && error.cause.contains(cause),
            "{error}"
        );
    }
    assert_eq!(Position::parse(&leap("2,1")).unwrap().piece, Piece::KNIGHT);
    let all_moves = Asks { all_moves: true, ..Asks::default() };
    let admits =
        |board, asks| Position::parse(&setup(board, "king", 5)).unwrap().admit(asks).is_ok();
    let analyse = Asks { analyse: true, ..Asks::default() };
    assert!(admits("9x9", all_moves) && admits("5x5", analyse));
    assert!(!admits("infinite", all_moves) && !admits("9x9", analyse));
    assert!(runner_first(setup("8x8", "king", 2)).admit(all_moves).is_ok());
}
