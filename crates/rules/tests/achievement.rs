//! The rules of the achievement games, and their readers.

use gridproof_rules::{
    Game, InputError, Player, Setup, Winner,
    achievement::{Board, Position, Side},
};

const PG: &str = "% two stones a turn\n#version\n1.0\n#times\nt3 t4 t5 t6\n#blackturns\nt4 t5\n\
                  #positions\na b c\nd e % more\n#blackwins\na b\nc d e\n#whitewins\n\
                  #blackinitials\n#firstmoves\nc d\n";

fn animal(board: &str, shape: &str) -> Setup {
    Setup { shape: Some(shape.into()), ..Setup::new("animal", board) }
}

fn board(setup: &Setup) -> Result<Board, InputError> {
    match Position::parse(setup)? {
        Position::Finite(board) => Ok(board),
        Position::Plane(_) => panic!("{setup} is finite"),
    }
}

fn after(setup: Setup, moves: &str) -> Setup {
    Setup { moves: moves.split(' ').map(String::from).collect(), ..setup }
}

#[test]
fn sets_are_counted_as_in_the_literature() {
    let torus = |setup| Setup { torus: true, ..setup };
    for (setup, count) in [
        (animal("3x3", "row3"), 8),
        (animal("6x7", "row4"), 69),
        (animal("7x7", "L"), 8 * 4 * 6),
        (animal("...|.#.|...", "tic"), 4),
        (torus(animal("3x3", "tic")), 6),
        (torus(animal("3x3", "skinny")), 0),
        (torus(animal("5x5", "Y")), 8 * 25),
        (Setup::new("qubic", "3x3x3"), 49),
        (Setup::new("qubic", "4x4x4"), 76),
    ] {
        assert_eq!(board(&setup).unwrap().sets(Side::O).len(), count, "{setup}");
    }
}

#[test]
fn each_rule_ends_the_game_in_its_own_way() {
    let x_completes = after(animal("3x3", "tic"), "a1 a2 b1 b2 a3 c2");
    let full = animal("OXO", "domino");
    let result = |setup: &Setup, weak, avoid| {
        board(&Setup { weak, avoid, ..setup.clone() }).unwrap().result()
    };
    assert_eq!(result(&x_completes, false, false), Some(Player::X.into()));
    assert_eq!(result(&x_completes, true, false), None);
    assert_eq!(result(&x_completes, false, true), Some(Player::O.into()));
    assert_eq!(result(&full, false, false), Some(Winner::Draw));
    assert_eq!(result(&full, true, false), Some(Player::X.into()));
    assert_eq!(result(&full, false, true), Some(Winner::Draw));
}

#[test]
fn the_canonical_setup_gives_the_same_position() {
    let x_first = |setup| Setup { first: Some("X".into()), ..setup };
    for setup in [
        after(x_first(animal("OO.|#..|...", "row3")), "c3"),
        after(x_first(Setup::new("qubic", "4x4x4")), "b3:2 a1:4"),
        after(Setup::new("positional", PG), "c a"),
    ] {
        let first = board(&setup).unwrap();
        let second = board(&first.setup()).unwrap();
        assert_eq!((first.squares(), first.mover()), (second.squares(), second.mover()));
        assert_eq!(first.setup(), second.setup());
    }
}

#[test]
fn a_pg_file_lists_its_turns() {
    let game = Setup::new("positional", PG);
    assert_eq!(Vec::from_iter(board(&game).unwrap().legal_moves()), ["c", "d"]);
    let result = |moves| board(&after(game.clone(), moves)).unwrap().result();
    assert_eq!(result("c a b"), Some(Player::Black.into()));
    assert_eq!(result("c a d"), None);
    assert_eq!(result("c a d e"), Some(Player::White.into()));
    let saved = format!("\u{feff}{}", PG.replace('\n', " \r\n").replace("#times", "#TIMES"));
    assert_eq!(
        board(&Setup::new("positional", &saved)).unwrap().setup(),
        board(&game).unwrap().setup()
    );
}

#[test]
fn bad_questions_name_the_place_and_the_cause() {
    let pg = |from, to| Setup::new("positional", &PG.replace(from, to));
    for (setup, message) in [
        (animal("OO.|...", "tic"), "first: the stones (2 of O's, 0 of X's) do not say whose turn"),
        (animal("OO|XX", "domino"), "board: both players have already won: O has a1-b1, and X has"),
        (animal("65x65", "tic"), "board: an achievement game may have at most 4096"),
        (animal("3x3", "row0"), "shape: `row` takes a length"),
        (Setup::new("animal", "3x3"), "shape: an animal game needs a shape"),
        (Setup { weak: true, avoid: true, ..animal("3x3", "el") }, "choose one"),
        (after(animal("3x3", "el"), "a1 a1"), "number 2, move `a1`: the cell is not free"),
        (after(animal("3x3", "el"), "d1"), "they run from a1 to c3"),
        (after(animal("3x3", "elam"), "a1 a2"), "the game is over"),
        (Setup::new("qubic", "4x4x5"), "three equal sides"),
        (pg("c d e", "c d f"), "line 13: `f` is not in #positions"),
        (pg("#whitewins", "#neighbours"), "line 14: unknown section `#neighbours`"),
        (pg("#blackturns\nt4 t5", ""), "#blackturns is missing"),
        (pg("#blackinitials", "#blackinitials a\n#whiteinitials a"), "line 16: `a` is among both"),
        (pg("#blackinitials", "#blackinitials c d"), "none of the #firstmoves is free"),
        (Setup::new("positional", "game.pg"), "write @ before a file's name"),
    ] {
        let error = board(&setup).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_mangled_pg_file_is_refused_or_is_a_game_that_ends() {
    let mut random = fastrand::Rng::with_seed(3);
    let words: Vec<&str> =
        PG.split_inclusive([' ', '\n']).chain(["\0", "é", "#", "\r", "%"]).collect();
    let mut accepted = 0;
    for _ in 0..5000 {
        let mut text: Vec<&str> = PG.split_inclusive([' ', '\n']).collect();
        for _ in 0..random.usize(1..4) {
            let (at, word) = (random.usize(..text.len()), words[random.usize(..words.len())]);
            text.splice(at..at + random.usize(..2), random.bool().then_some(word));
        }
        let Ok(mut game) = board(&Setup::new("positional", &text.concat())) else { continue };
        accepted += 1;
        assert_eq!(board(&game.setup()).unwrap().setup(), game.setup());
        while game.result().is_none() {
            let step = game.legal_moves().last().unwrap();
            game.make_move(&step).unwrap();
        }
    }
    assert!((500..4500).contains(&accepted), "{accepted}");
}

#[test]
fn a_bias_gives_turns_of_several_stones() {
    let game = |board, bias: &str, opening, first: Option<&str>| {
        let (shape, first) = (Some("skinny".into()), first.map(Into::into));
        let setup =
            Setup { shape, first, opening, bias: Some(bias.into()), ..Setup::new("animal", board) };
        Position::parse(&setup)
    };
    let movers = |mut position: Position| -> String {
        let next = |_| {
            let (mover, step) =
                (position.to_move().unwrap(), position.legal_moves().next().unwrap());
            position.make_move(&step).unwrap();
            mover.name()
        };
        (0..6).map(next).collect()
    };
    for (board, bias, opening, first, order) in [
        ("3x3", "2,1", None, None, "OOXOOX"),
        ("3x3", "2,2", Some(1), None, "OXXOOX"),
        ("3x3", "1,2", Some(3), Some("X"), "XXOOOX"),
        // The counts say that O is in mid-turn, and naming him changes nothing.
        ("O..|...|...", "2,1", None, None, "OXOOXO"),
        ("O..|...|...", "2,1", None, Some("O"), "OXOOXO"),
        ("X..|...|...", "2,1", None, Some("O"), "OOXOOX"),
    ] {
        assert_eq!(movers(game(board, bias, opening, first).unwrap()), order, "{board} {bias}");
    }
    for (board, bias, opening, option) in [
        ("3x3", "0,1", None, "bias"),
        ("3x3", "2", None, "bias"),
        ("3x3", "1,101", None, "bias"),
        ("3x3", "1,1", Some(0), "opening"),
        ("infinite", "2,1", None, "bias"),
        ("OX.|...|...", "2,1", None, "first"),
    ] {
        assert_eq!(game(board, bias, opening, None).unwrap_err().option, Some(option), "{bias}");
    }
}
