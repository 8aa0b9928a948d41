//! Games to test on.

use fastrand::Rng;
use rules::{
    Game, Setup,
    achievement::{Board, Position, Rule},
};

const SHAPES: [&str; 12] =
    ["domino", "tic", "el", "skinny", "elly", "knobby", "tippy", "fatty", "L", "N", "row3", "row4"];

pub fn parse(setup: &Setup) -> Option<Board> {
    match Position::parse(setup).ok()? {
        Position::Finite(board) => Some(board),
        Position::Plane(_) => None,
    }
}

pub fn animal_setup(board: &str, shape: &str, rule: Rule, torus: bool) -> Setup {
    let (weak, avoid) = (rule == Rule::Weak, rule == Rule::Avoid);
    Setup { shape: Some(shape.into()), weak, avoid, torus, ..Setup::new("animal", board) }
}

pub fn animal(board: &str, shape: &str, rule: Rule) -> Board {
    parse(&animal_setup(board, shape, rule, false)).unwrap()
}

/// A position with at most `free` free cells, on a plane or a torus, with either side to move. It
/// is seldom over, or about to be.
pub fn random_animal(random: &mut Rng, rule: Rule, sides: [usize; 2], free: usize) -> Board {
    loop {
        let [rows, cols] = [0; 2].map(|_| random.usize(sides[0]..=sides[1]));
        let mut cells = vec!['.'; free.min(rows * cols)];
        cells.resize_with(rows * cols, || {
            random.choice(['O', 'O', 'O', 'X', 'X', 'X', '#']).unwrap()
        });
        random.shuffle(&mut cells);
        let lines: Vec<String> = cells.chunks(cols).map(String::from_iter).collect();
        let shape = random.choice(SHAPES).unwrap();
        let setup = animal_setup(&lines.join("|"), shape, rule, random.u8(..4) == 0);
        let first = random.choice(["O", "X"]).map(String::from);
        let Some(board) = parse(&Setup { first, ..setup }) else { continue };
        let ends = |cell| after(&board, cell).result().is_some();
        let is_dull = board.result().is_some() || rule != Rule::Avoid && board.moves().any(ends);
        if !is_dull || random.u8(..50) == 0 {
            return board;
        }
    }
}

/// Any game on a board of up to nine cells that may be one cell wide, full, or too small for the shape.
pub fn odd_animal(random: &mut Rng) -> Board {
    loop {
        let rule = random.choice([Rule::Strong, Rule::Weak, Rule::Avoid]).unwrap();
        let (rows, cols) = random
            .choice([(1, 1), (1, 2), (2, 1), (2, 2), (1, 5), (7, 1), (2, 3), (4, 2)])
            .unwrap();
        let mut cell = |_| random.choice(['.', '.', '.', '.', '.', 'O', 'X', '#']).unwrap();
        let lines: Vec<String> = (0..rows).map(|_| (0..cols).map(&mut cell).collect()).collect();
        let shape = random
            .choice(["elam", "domino", "domino", "tic", "el", "fatty", "row1", "row2", "row3"])
            .unwrap();
        let setup = animal_setup(&lines.join("|"), shape, rule, random.bool());
        let setup = Setup {
            first: random.choice([None, Some("O"), Some("X")]).unwrap().map(String::from),
            ..setup
        };
        let setup = if random.u8(..3) == 0 { with_bias(setup, random) } else { setup };
        if let Some(board) = parse(&setup) {
            return board;
        }
    }
}

/// A strong or weak game with turns of several stones, which may be in mid-turn.
pub fn biased_animal(random: &mut Rng, sides: [usize; 2], free: usize) -> Board {
    let rule = random.choice([Rule::Strong, Rule::Strong, Rule::Weak]).unwrap();
    let plain = random_animal(random, rule, sides, free);
    let setup = Setup { first: random.choice(["O", "X"]).map(String::from), ..plain.setup() };
    let mut board = parse(&with_bias(setup, random)).unwrap();
    for _ in 0..random.u8(..3) {
        random.choice(Vec::from_iter(board.moves())).inspect(|&cell| board.apply(cell));
    }
    board
}

fn with_bias(setup: Setup, random: &mut Rng) -> Setup {
    let bias = random.choice(["1,1", "2,1", "1,2", "2,2", "3,2", "1,3"]).map(String::from);
    Setup { bias, opening: random.bool().then(|| random.u64(1..4)), ..setup }
}

/// A `.pg` game with unequal sets, and perhaps uneven turns, stones and first moves.
pub fn random_pg(random: &mut Rng) -> Board {
    loop {
        let (cells, plies, alternates) = (random.usize(4..10), random.usize(2..11), random.bool());
        let names = |count| (0..count).map(|at| format!("{at} ")).collect::<String>();
        let (positions, times) = (names(cells), names(plies));
        let phase = random.usize(..2);
        let is_blacks = |ply: &usize| if alternates { ply % 2 == phase } else { random.bool() };
        let turns: String = (0..plies).filter(is_blacks).map(|ply| format!("{ply} ")).collect();
        let mut lines = |most_lines, words| -> String {
            let line = |random: &mut Rng| -> String {
                (0..words).map(|_| format!("{} ", random.usize(..cells))).collect()
            };
            (0..random.usize(..=most_lines)).map(|_| line(random) + "\n").collect()
        };
        let text = format!(
            "#positions\n{positions}\n#times\n{times}\n#blackturns\n{turns}\n#blackwins\n{}{}\
             #whitewins\n{}#blackinitials\n{}#whiteinitials\n{}#firstmoves\n{}",
            lines(10, 3),
            lines(6, 4),
            lines(4, 3),
            lines(1, 1),
            lines(1, 1),
            lines(1, 3),
        );
        if let Some(board) = parse(&Setup::new("positional", &text)) {
            return board;
        }
    }
}

pub fn after(board: &Board, cell: usize) -> Board {
    let mut board = board.clone();
    board.apply(cell);
    board
}
