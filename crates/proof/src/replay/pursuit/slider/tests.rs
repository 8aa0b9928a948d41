use std::collections::{BTreeSet, HashSet};

use check::{Line, Rejection};
use rules::{Game, Player, Setup};

use super::*;

const BILLION: u64 = 1_000_000_000;

fn position(piece: &str, range: u64, quads: u64, first: &str) -> Position {
    let (piece, first) = (Some(piece.into()), Some(first.into()));
    let plane = Setup::new("quadraphage", "infinite");
    Position::parse(&Setup { piece, first, range: Some(range), quads: Some(quads), ..plane })
        .unwrap()
}

fn read(position: &Position, text: String) -> Result<SliderTrap, Rejection> {
    SliderTrap::read(position, &Line { number: 2, text })
}

/// Each piece with the quads and the walls, in ranges, that its box needs.
const BOXES: [(&str, u64, u64); 3] = [("rook", 1, 1), ("bishop", 1, 1), ("queen", 3, 2)];

/// The smallest box that the checker should accept, after seeing that it accepts no smaller.
fn tightest_pen(position: &Position, wall: u64) -> Pen {
    let moves = (4 * wall).div_ceil(position.quads) + u64::from(position.mover == Player::Runner);
    let radius = moves * u64::from(position.piece.range()) + 1;
    assert!(read(position, format!("box {} {wall}", radius - 1)).is_err());
    assert!(read(position, format!("box {radius} {}", wall - 1)).is_err());
    let mut weaker = position.clone();
    weaker.quads -= 1;
    assert!(read(&weaker, format!("box {} {wall}", u64::MAX)).is_err());
    let Ok(SliderTrap::Box(pen)) = read(position, format!("box {radius} {wall}")) else { panic!() };
    pen
}

fn is_inside(pen: Pen, cell: Point) -> bool {
    in_box(pen, cell - pen.centre).distance(Point::default()) < pen.radius
}

/// The most turns that the chase takes against any runner.
fn longest_chase(position: &Position, left: u64) -> u64 {
    assert!(left > 0, "the chase goes on too long");
    let mut position = position.clone();
    position.make_move(&position.board.join(&position.complete_turn(chase(&position)))).unwrap();
    let replies = position.destinations().map(|runner| {
        let mut next = position.clone();
        next.make_move(&next.board.name(runner)).unwrap();
        longest_chase(&next, left - 1)
    });
    1 + replies.max().unwrap_or(0)
}

#[test]
fn the_chase_traps_every_runner_within_the_turns_checked() {
    for (piece, quads) in [("rook", 3), ("bishop", 3), ("queen", 7)] {
        for range in 1..=16 {
            let start = position(piece, range, quads, "eater");
            let turns = longest_chase(&start, 10);
            assert!(read(&start, format!("chase {}", 3 + range.ilog2())).is_ok());
            assert!(read(&start, format!("chase {}", turns - 1)).is_err());
            assert!(read(&position(piece, range, quads - 1, "eater"), "chase 99".into()).is_err());
        }
    }
}

#[test]
fn the_chase_traps_random_runners_of_range_a_billion() {
    let mut random = fastrand::Rng::with_seed(7);
    for game in 0..60 {
        let (piece, quads) = [("rook", 3), ("bishop", 3), ("queen", 7)][game % 3];
        let mut now = position(piece, BILLION, quads, "eater");
        for _ in 0..32 {
            now.make_move(&now.board.join(&now.complete_turn(chase(&now)))).unwrap();
            let Some(step) = now.destinations().next().map(|to| to - now.runner) else { break };
            let mut steps = random.i128(1..=BILLION.into());
            while now.make_move(&now.board.name(now.runner + step * steps)).is_err() {
                steps = random.i128(steps / 2..steps);
            }
        }
        assert_eq!(now.victor(), Some(Player::Eater));
    }
}

/// Follows every runner at once. Forgetting all but the walls and the last reply only helps him.
#[test]
fn no_runner_leaves_the_box() {
    for (piece, quads, walls) in BOXES {
        for (range, first) in
            [(1, "eater"), (1, "runner"), (2, "eater"), (2, "runner"), (3, "eater")]
        {
            let mut now = position(piece, range, quads, first);
            let pen = tightest_pen(&now, walls * range);
            let mut places: HashSet<_> = HashSet::from([now.runner]);
            if first == "runner" {
                places = now.destinations().collect();
            }
            let (mut built, mut seen) = (BTreeSet::new(), HashSet::new());
            for spent in (0..).step_by(quads as usize) {
                let building = spent < 4 * pen.wall;
                let (before, mut reached) = (built.clone(), HashSet::new());
                for place in places.into_iter().filter(|&place| building || seen.insert(place)) {
                    assert!(is_inside(pen, place), "{piece} {range} {place:?}");
                    now.runner = place;
                    let reply = box_targets(pen, &now, spent);
                    assert!(reply.len() as u64 <= quads && !reply.contains(&place));
                    built.extend(reply.iter().filter(|_| building));
                    now.board = Board::Plane(before.iter().chain(&reply).copied().collect());
                    reached.extend(now.destinations());
                }
                places = reached;
                if places.is_empty() {
                    break;
                }
            }
            assert_eq!(seen.len() as i128, (2 * pen.radius - 1).pow(2));
        }
    }
}

#[test]
fn the_box_keeps_its_invariant_at_range_a_billion() {
    let mut random = fastrand::Rng::with_seed(8);
    for (piece, quads, walls) in BOXES {
        let mut now = position(piece, BILLION, quads, "eater");
        let (pen, range) = (tightest_pen(&now, walls * BILLION), i128::from(BILLION));
        let is_wall = |cell: Point| {
            let own = in_box(pen, cell);
            let first = 4 * (pen.radius - 1 - own.col.abs());
            (0..4 * pen.wall).contains(&first) && (first..first + 4).any(|n| stone(pen, n) == cell)
        };
        let turns = (4 * pen.wall + i128::from(quads) - 1) / i128::from(quads);
        for _ in 0..3000 {
            // While the walls go up, the fastest runner stays inside.
            let turn = [random.i128(0..turns), turns - 1][random.usize(..2)];
            let step = random.choice(now.piece.directions()).unwrap();
            now.runner = step * (turn * range);
            assert!(is_inside(pen, now.runner + step * range));
            let reply = box_targets(pen, &now, turn * i128::from(quads));
            assert!(!reply.is_empty() && reply.into_iter().all(is_wall));

            // Afterwards each line that leaves the box meets a wall or this turn's reply.
            let mut coordinate = || {
                let gap = [1, range, range + 1, random.i128(1..=3 * range), pen.radius];
                (pen.radius - gap[random.usize(..5)]) * [-1, 1][random.usize(..2)]
            };
            now.runner = super::cell(pen, Point::new(coordinate(), coordinate()));
            let reply = box_targets(pen, &now, turns * i128::from(quads));
            assert!(reply.len() as u64 <= quads);
            for step in now.piece.directions() {
                let (mut inside, mut outside) = (0, range);
                if is_inside(pen, now.runner + step * outside) {
                    continue;
                }
                while outside - inside > 1 {
                    let middle = (inside + outside) / 2;
                    *(if is_inside(pen, now.runner + step * middle) {
                        &mut inside
                    } else {
                        &mut outside
                    }) = middle;
                }
                let exit = now.runner + step * outside;
                assert!(is_wall(exit) || reply.contains(&exit));
            }
        }
    }
}
