//! The plane: what the engine says is accepted by the checker, and wins when it is played.

use std::{collections::BTreeSet, time::Duration};

use gridproof_engine::{
    Budget, Solution, Solver, Stop,
    achievement::plane::{Paving, pairing},
};
use proof::{Limits, Rejection, Theorem, Writer};
use rules::{
    Asks, Cell, Game, Grid, Player, Position, Setup, Square, Verdict, Winner,
    achievement::{Board, Goal, Point, Rule, Shape, Side},
};

const O_WINS: Winner = Winner::Player(Player::O);
const X_WINS: Winner = Winner::Player(Player::X);

fn budget() -> Budget {
    // With no limit at all, the search would give up on each window after a few seconds.
    Budget::new(1, 64 << 20).renewed(Some(Duration::from_secs(3600)))
}

fn question(shape: &str, weak: bool, moves: &str) -> Setup {
    let moves = moves.split_whitespace().map(String::from).collect();
    Setup { shape: Some(shape.into()), weak, moves, ..Setup::new("animal", "infinite") }
}

fn solve(setup: &Setup, shortest: bool) -> Result<Solution, Stop> {
    let asks = Asks { proof: true, shortest, ..Asks::default() };
    Solver::default().solve(&Position::parse(setup).unwrap(), asks, &budget())
}

/// Solves, checks the proof, and replays it.
fn settled(setup: &Setup, shortest: bool) -> Verdict {
    let solution = solve(setup, shortest).unwrap_or_else(|stop| panic!("{setup}: {stop}"));
    let theorem = proof::check(&solution.proof.unwrap(), Limits::default()).unwrap();
    assert_eq!(theorem.claim, solution.verdict);
    replay(&theorem);
    solution.verdict
}

/// Plays the proof's strategies against an opponent who is mostly greedy.
fn replay(theorem: &Theorem) {
    let Position::Achievement(rules::achievement::Position::Plane(start)) = &theorem.position
    else {
        panic!("not on the plane");
    };
    let (mut random, claim) = (fastrand::Rng::with_seed(3), &theorem.claim);
    for hero in Side::BOTH.into_iter().cycle().take(8).filter(|_| start.result().is_none()) {
        let (player, mut game, mut turns) = (hero.player(), start.clone(), 0);
        let strategy = theorem.evidence.clone().strategy(player, player);
        assert_eq!(strategy.is_none(), claim.winner == Some(player.opponent().into()));
        let Some(mut strategy) = strategy else { continue };
        while game.result().is_none() && turns < 25 {
            if let Some(step) = strategy.play() {
                game.make_move(&step).unwrap();
                turns += 1;
                continue;
            }
            let both = Side::BOTH.into_iter().flat_map(|side| game.residuals(side));
            let fullest = both.min_by_key(|cells| 2 * cells.len() + random.usize(..3));
            let anywhere = Point::new(random.i64(-9..9), random.i64(-9..9));
            let reply =
                fullest.and_then(|cells| random.choice(cells)).filter(|_| random.u8(..5) > 0);
            let reply = reply.unwrap_or(anywhere).into();
            assert_eq!(game.make_move(&reply), strategy.opponent_plays(&reply));
        }
        let blocks = start.rule() == Rule::Weak && hero == Side::X;
        if blocks || claim.winner == Some(Winner::Draw) {
            assert_ne!(game.result(), Some(player.opponent().into()), "{}", game.setup());
        } else {
            assert_eq!(game.result(), claim.winner, "{}", game.setup());
            assert!(claim.length.or(claim.length_at_most).is_none_or(|most| turns <= most));
        }
    }
}

fn check(setup: Setup, claim: Verdict, lines: &[&str]) -> Result<Theorem, Rejection> {
    let mut writer = Writer::default();
    lines.iter().for_each(|line| writer.line(line));
    proof::check(&writer.finish(setup, claim), Limits::default())
}

#[test]
fn pavings_block_the_nonwinners_and_long_rows() {
    let hexominoes = ["#..#|####", "...#|####|#...", "..###|###.."];
    let others = ["fatty", "F", "I", "T", "U", "V", "W", "X", "Z", "row9", "row10", "row64"];
    for shape in hexominoes.into_iter().chain(others) {
        assert_eq!(settled(&question(shape, true, ""), false).winner, Some(X_WINS));
    }
    for moves in ["", "0:0", "0:0 1:0", "0:0 1:0 -7:3"] {
        assert_eq!(settled(&question("fatty", false, moves), true), Verdict::won_by(Winner::Draw));
        assert_eq!(settled(&question("row9", true, moves), false).winner, Some(X_WINS));
    }
}

#[test]
fn every_large_animal_has_a_paving_and_no_winner_has() {
    let (mut random, budget) = (fastrand::Rng::with_seed(5), budget());
    for size in (7..=64).chain([7; 100]) {
        let mut cells = vec![Cell::new(64, 64)];
        while cells.len() < size {
            let (down, right) = random.choice([(0, 1), (1, 0), (0, -1), (-1, 0)]).unwrap();
            let next = random.choice(&cells).unwrap().shifted(down, right);
            cells.extend(next.filter(|cell| !cells.contains(cell)));
        }
        let goal = Goal::Animal(Shape::new(cells).unwrap());
        assert!(Paving::find(&goal, &mut budget.meter()).unwrap().unwrap().blocks(&goal), "{goal}");
    }
    for name in ["elam", "domino", "skinny", "tippy", "L", "Y", "N", "snaky", "row1", "row8"] {
        assert_eq!(Paving::find(&Goal::parse(name).unwrap(), &mut budget.meter()), Ok(None));
    }
}

#[test]
fn a_win_on_a_square_wins_the_plane() {
    for (shape, moves) in [("Y", ""), ("row4", ""), ("knobby", "0:0"), ("tic", "-7:5 -7:6")] {
        assert_eq!(settled(&question(shape, true, moves), false), Verdict::won_by(O_WINS));
    }
    let x_first = Setup { first: Some("X".into()), ..question("elly", true, "") };
    assert_eq!(settled(&x_first, true).length, Some(4));
    assert_eq!(settled(&question("fatty", true, "0:0 9:9 1:0 9:7 0:1 7:9"), true).length, Some(1));
    assert_eq!(settled(&question("domino", true, "0:0 5:5 0:1"), true).length, Some(0));

    let skinny = settled(&question("skinny", true, ""), true);
    assert_eq!((skinny.length, skinny.length_at_most.is_some()), (None, true));
}

#[test]
fn a_copy_of_breakers_ends_nothing() {
    let setup = question("##", true, "0:0 5:5 9:9 5:6 20:20");
    assert_eq!(settled(&setup, false).winner, Some(O_WINS));
}

#[test]
fn the_strong_game_is_won_only_when_the_loser_has_no_time() {
    assert_eq!(settled(&question("knobby", false, ""), false).winner, Some(O_WINS));
    assert_eq!(settled(&question("tic", false, "0:0"), true).length, Some(2));
    assert_eq!(settled(&question("tic", false, "0:0 9:0 0:5 9:1 5:5"), false).winner, Some(X_WINS));
    assert!(matches!(solve(&question("skinny", false, ""), false), Err(Stop::Beyond(_))));
    let avoidance = Setup { avoid: true, ..question("fatty", false, "") };
    assert!(matches!(solve(&avoidance, false), Err(Stop::Beyond(_))));
}

#[test]
fn a_pairing_of_a_board_blocks_every_live_set() {
    let (mut random, budget, mut found) = (fastrand::Rng::with_seed(9), budget(), 0);
    for _ in 0..300 {
        let goal = Goal::parse(random.choice(["fatty", "T", "I", "U", "row12"]).unwrap()).unwrap();
        let (rows, cols) = (random.usize(2..14), random.usize(2..14));
        let rare = [Square::O, Square::X, Square::Filled];
        let square = |_| rare.get(random.usize(..50)).copied().unwrap_or(Square::Free);
        let grid = Grid::from_fn(rows, cols, square);
        let [first, attacker] = [(); 2].map(|()| random.choice(Side::BOTH).unwrap());
        let mut board =
            Board::animal(&grid, goal, Rule::Strong, random.bool(), Some(first)).unwrap();
        let Some(pairing) = pairing(&board, attacker, &mut budget.meter()).unwrap() else {
            continue;
        };
        if let Some(cell) = pairing.opening {
            assert!(first != attacker && board.squares()[cell] == Square::Free);
            board.apply(cell);
        }
        let cells: BTreeSet<usize> = pairing.pairs.iter().flatten().copied().collect();
        assert_eq!(cells.len(), 2 * pairing.pairs.len());
        assert!(cells.iter().all(|&cell| board.squares()[cell] == Square::Free));
        for set in board.sets(attacker) {
            let paired =
                pairing.pairs.iter().any(|pair| pair.iter().all(|cell| set.contains(cell)));
            assert!(paired || board.stones(attacker.opponent()).any(|cell| set.contains(&cell)));
        }
        found += 1;
    }
    assert!(found > 100, "{found}");
}

#[test]
fn a_wrong_paving_is_rejected_with_its_place() {
    const BRICKS: &str = "paving X - 2 1 1 1:0 -1:0";
    let blocked = || Verdict::won_by(X_WINS);
    let fatty = |moves| question("fatty", true, moves);
    assert!(check(fatty(""), blocked(), &[BRICKS]).is_ok());
    assert!(check(fatty("0:0"), blocked(), &["paving X 1:0 2 1 1 1:0 -1:0"]).is_ok());
    for (setup, line, cause) in [
        (question("tippy", true, ""), BRICKS, "no pair blocks"),
        (fatty(""), "paving X - 2 1 0 1:0 -1:0", "no pair blocks"),
        (fatty(""), "paving X - 2 1 1 0:0 0:0", "no pair blocks"),
        (fatty(""), "paving X - 1 1 0 1:0", "another partner"),
        (fatty(""), "paving X - 2 1 1 1:0 0:0", "another partner"),
        (fatty(""), "paving X - 2 1 1 1:0", "a step is missing"),
        (fatty(""), "paving X - 2 1 1 1:0 -1:0 0:0", "left over"),
        (fatty(""), "paving X - 0 1 0", "sides run"),
        (fatty(""), "paving X - 2 0 1", "sides run"),
        (fatty(""), "paving X - 2 9999999999 1", "sides run"),
        (fatty(""), "paving O - 2 1 1 1:0 -1:0", "must begin"),
        (fatty("0:0"), BRICKS, "no pair blocks"),
        (fatty("0:0"), "paving X 5:5 2 1 1 1:0 -1:0", "no pair blocks"),
        (fatty("0:0 5:5"), "paving X 1:0 2 1 1 1:0 -1:0", "no legal move"),
        (fatty("0:0"), "paving X 0:0 2 1 1 1:0 -1:0", "no legal move"),
    ] {
        let fault = check(setup, blocked(), &[line]).err().expect(line);
        assert!(fault.place == "line 2" && fault.cause.contains(cause), "{line}: {fault}");
    }
    let strong = || question("fatty", false, "");
    let (draw, for_o) = (Verdict::won_by(Winner::Draw), "paving O - 2 1 1 1:0 -1:0");
    assert!(check(strong(), draw.clone(), &[for_o, BRICKS]).is_ok());
    for (setup, claim, lines) in [
        (strong(), draw.clone(), &[for_o][..]),
        (strong(), blocked(), &[BRICKS]),
        (Setup { avoid: true, ..strong() }, draw.clone(), &[for_o, BRICKS]),
        (fatty(""), draw, &[for_o, BRICKS]),
        (fatty(""), blocked(), &[]),
        (fatty(""), blocked(), &[BRICKS, BRICKS]),
        (fatty(""), Verdict::won_by(O_WINS), &[BRICKS]),
        (fatty(""), Verdict { length: Some(0), ..blocked() }, &[BRICKS]),
        (question("elam", true, "0:0"), blocked(), &[]),
    ] {
        assert!(check(setup.clone(), claim, lines).is_err(), "{setup}: {lines:?}");
    }
}

#[test]
fn a_random_paving_that_is_accepted_blocks_in_play() {
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(11), 0);
    for _ in 0..3000 {
        let (width, height) = random.choice([(2, 1), (1, 2), (2, 2), (1, 1)]).unwrap();
        let opening = random.choice(["-", "-", "1:0", "0:1", "-1:0"]).unwrap();
        let mut line = format!("paving X {opening} {width} {height} {}", random.u8(..2));
        for _ in 0..width * height {
            line += random.choice([" 1:0", " -1:0", " 0:1", " 0:-1", " -2147483648:0"]).unwrap();
        }
        let shape = random.choice(["fatty", "T", "X", "el"]).unwrap();
        let setup = question(shape, true, random.choice(["", "0:0"]).unwrap());
        if let Ok(theorem) = check(setup, Verdict::won_by(X_WINS), &[&line]) {
            assert_ne!(shape, "el");
            replay(&theorem);
            accepted += 1;
        }
    }
    assert!(accepted > 10, "{accepted}");
}

#[test]
fn a_window_shows_no_more_than_its_board() {
    let lemmas = |shape| {
        let file = solve(&question(shape, true, ""), true).unwrap().proof.unwrap();
        proof::lemma_lines(&file).unwrap()
    };
    let accepts = |setup, claim, first: &str, lines: &[String]| {
        let lines = [first].into_iter().chain(lines[1..].iter().map(String::as_str));
        check(setup, claim, &lines.collect::<Vec<_>>()).is_ok()
    };
    let won = || Verdict::won_by(O_WINS);
    let exactly = |turns| Verdict { length: Some(turns), ..won() };
    let at_most = |turns| Verdict { length_at_most: Some(turns), ..won() };

    let (tic, window) = (lemmas("tic"), "window 8 - 3");
    assert!(accepts(question("tic", false, ""), exactly(3), window, &tic));
    assert!(accepts(question("tic", true, "0:0"), at_most(3), window, &tic));
    for (setup, claim, first) in [
        (question("tic", true, "0:0"), exactly(3), window),
        (question("tic", true, ""), at_most(2), window),
        (question("tic", true, ""), at_most(2), "window 8 - 2"),
        (question("tic", true, ""), at_most(3), "window 8 -"),
        (question("tic", true, ""), Verdict { nimber: Some(1), ..won() }, window),
        (question("tic", true, ""), won(), "window 0 -"),
        (question("tic", true, ""), won(), "window 3 -"),
        (question("tic", true, ""), Verdict::won_by(X_WINS), window),
        (question("fatty", true, ""), won(), "window 8 -"),
        (question("tic", false, ""), won(), "window 8 -"),
        (question("tic", false, ""), Verdict::won_by(X_WINS), window),
        (question("tic", false, "90:90 50:50"), won(), window),
        (Setup { avoid: true, ..question("tic", false, "") }, won(), window),
    ] {
        assert!(!accepts(setup.clone(), claim, first, &tic), "{setup}: {first}");
    }
    assert!(!accepts(question("tic", true, ""), won(), window, &tic[..1]));

    let skinny = lemmas("skinny");
    let turns = skinny[0].rsplit(' ').next().unwrap().parse().unwrap();
    assert!(accepts(question("skinny", true, ""), at_most(turns), &skinny[0], &skinny));
    assert!(!accepts(question("skinny", true, ""), exactly(turns), &skinny[0], &skinny));
    assert!(!accepts(question("skinny", false, ""), won(), &skinny[0], &skinny));
}
