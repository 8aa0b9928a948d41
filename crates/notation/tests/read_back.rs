//! Random positions of every game read back from every style, and different ones never print alike.

use std::collections::HashMap;

use fastrand::Rng;
use gridproof_notation::{Describe, draw_grid, games, read, read_goal, read_shape};
use rules::{Cell, Grid, Position, Setup, Square, achievement::Goal};

const PG: &str = "#positions a b c d e\n#times 1 2 3 4\n#blackturns 1 3 4\n#blackwins\nc d e\n";

fn pick<T: Clone>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())].clone()
}

/// A size or a picture, now and then too long to draw.
fn board(random: &mut Rng) -> String {
    let (rows, cols) = (random.usize(1..5), pick(random, &[1, 2, 3, 3, 4, 5, 5, 6, 28, 70]));
    let (rows, cols) = if random.bool() { (rows, cols) } else { (cols, rows) };
    let holes = pick(random, &[0.0, 0.0, 0.02, 0.3]);
    Grid::from_fn(rows, cols, |_| if random.f64() < holes { Square::Filled } else { Square::Free })
        .to_string()
}

/// Any game with any of its options, which need not make sense together.
fn question(random: &mut Rng) -> Setup {
    let game = &games()[random.usize(..games().len())];
    let size = format!("{}x{}", random.usize(1..8), pick(random, &[1, 2, 3, 5, 7, 9, 70]));
    let boards = match game.rules_name() {
        "nim" => Vec::from_iter(
            (0..random.usize(1..5)).map(|_| pick(random, &[0, 1, 3, 10, 1000]).to_string()),
        ),
        "qubic" => vec![
            pick(random, &["1x1x1", "2x2x2", "3x3x3", "4x4x4", "4x4x4", "3x3x3", "10x10x10"])
                .into(),
        ],
        "arc-kayles" => vec![pick(random, &["1-2 2-3 3-4 4-5", "a-b b-c c-a c-d", "DQc"]).into()],
        "positional" => vec![format!("{PG}{}", pick(random, &["a b", "a c", "b\n#whitewins e"]))],
        "animal" | "quadraphage" if random.u8(..4) == 0 => vec!["infinite".into()],
        "quadraphage" | "dots-and-boxes" => vec![size],
        _ => (0..pick(random, &[1, 1, 2, 3])).map(|_| board(random)).collect(),
    };
    let mut setup = Setup { game: game.name().into(), boards, ..Setup::default() };
    for &option in &game.options {
        let arguments: &[&str] = match option {
            "moves" => continue,
            "first" => &["", "left", "right", "O", "X", "runner"],
            "pieces" => &["", "FILN", "X", "TUV", "none"],
            "shape" => &["elam", "el", "snaky", "Z", "X", "row3", "###|###", "#.#|###|#.#"],
            "piece" => &["", "king", "duke", "knight", "rook", "queen"],
            "leap" => &["", "", "", "1,3"],
            "tile" | "left" | "right" => &["", "##", "#|#", "##|#."],
            "bias" => &["", "", "2,1", "(1:3)"],
            "opening" => &["", "", "", "2"],
            "k" | "quads" | "range" => &["", "1", "2", "3"],
            _ => &["", "", "", "true"],
        };
        if let argument = pick(random, arguments)
            && !argument.is_empty()
        {
            setup.set(option, argument).unwrap();
        }
    }
    setup
}

/// Legal positions after some moves, with whoever is to move as the first player.
fn positions(seed: u64) -> impl Iterator<Item = (Position, Rng)> {
    let mut random = Rng::with_seed(seed);
    let position = move |_| {
        let mut position = read(&question(&mut random)).ok()?.position;
        for _ in 0..pick(&mut random, &[0, 1, 2, 5, 30]) {
            let moves: Vec<_> = position.game().legal_moves().take(30).collect();
            let Some(step) = random.choice(moves) else { break };
            position.game_mut().make_move(&step).unwrap();
        }
        position.game_mut().call_mover_first();
        Some((position, random.fork()))
    };
    (0..).filter_map(position)
}

/// The same for two spellings of one question: a shape may be turned, stones played in any order,
/// and a centre denied where no move lies in it.
fn identity(position: &Position) -> String {
    let mut setup = position.game().setup();
    if setup.no_centre {
        let free = Position::parse(&Setup { no_centre: false, ..setup.clone() }).unwrap();
        setup.no_centre = free.game().legal_moves().ne(position.game().legal_moves());
    }
    if let Some(Ok(Goal::Animal(shape))) = setup.shape.as_deref().map(read_goal) {
        setup.shape = Some(shape.canonical().to_string());
    }
    for tile in &mut setup.tile {
        *tile = read_shape(tile).unwrap().canonical().to_string();
    }
    if setup.game == "qubic" {
        let mut stones: Vec<_> = setup
            .moves
            .iter()
            .enumerate()
            .map(|(turn, cell)| format!("{}{cell}", turn % 2))
            .collect();
        stones.sort();
        setup.moves = stones;
    }
    setup.to_string()
}

#[test]
fn what_gridproof_prints_reads_back() {
    let mut read_back = HashMap::new();
    for (position, mut random) in positions(1).take(1500) {
        let game = position.game().setup().game;
        let (title, star) = (position.description(), position.game().legal_moves().next());
        let answer = "O wins.\nNimber: 0\nValue: *\nA winning move: 1:1 (starred)\nWith X to move, it is another matter.";
        let text = format!(
            "{title}\n\n{}\n{}",
            position.diagram(star.as_ref()),
            pick(&mut random, &["", answer])
        );
        let text = text.replace('\n', pick(&mut random, &["\n", "\r\n", " \n"]));
        match read(&Setup::new(&game, &text)) {
            Ok(reading) => {
                assert_eq!(identity(&reading.position), identity(&position), "{text}");
                assert_eq!(reading.notes, [""; 0], "{text}");
                *read_back.entry(game).or_insert(0) += 1;
            }
            Err(error) => assert!(
                title.contains("fingerprint") && error.cause.contains("too large"),
                "{text}\n{error}"
            ),
        }
    }
    assert!(games().iter().all(|game| read_back[game.rules_name()] > 10), "{read_back:?}");
}

#[test]
fn the_spelling_of_rules_reads_back() {
    for (position, _) in positions(2).take(1000) {
        let setup = position.game().setup();
        assert_eq!(Position::parse(&setup).unwrap().game().setup(), setup);
        assert_eq!(read(&setup).unwrap().position.game().setup(), setup);
    }
}

#[test]
fn different_questions_never_print_alike() {
    let (mut seen, mut repeats) = (HashMap::new(), 0);
    for (position, _) in positions(3).take(3000) {
        let (text, identity) =
            (position.description() + &position.diagram(None), identity(&position));
        if let Some(other) = seen.insert(text.clone(), identity.clone()) {
            assert_eq!(other, identity, "{text}");
            repeats += 1;
        }
    }
    assert!(repeats > 100);
}

/// `grid` in each style.
fn styles(grid: &Grid) -> Vec<String> {
    let rows = |free: &str, filled: &str, between: &str| -> Vec<String> {
        let symbol = |square: &Square| match square {
            Square::Free => free.to_owned(),
            Square::Filled => filled.to_owned(),
            stone => stone.symbol().to_string(),
        };
        grid.squares()
            .chunks(grid.cols())
            .map(|row| Vec::from_iter(row.iter().map(symbol)).join(between))
            .collect()
    };
    let wrapped = |rows: Vec<String>, left: &str, right: &str| {
        Vec::from_iter(rows.iter().map(|row| format!("{left}{row}{right}")))
    };
    let rule = |left: &str, stroke: &str, joint: &str, right: &str| {
        format!("\n{left}{}{right}\n", vec![stroke; grid.cols()].join(joint))
    };
    let boxed = |bar: &str, rule: String| {
        format!(
            "{rule}{}{rule}",
            wrapped(rows(" ", "#", &format!(" {bar} ")), &format!("{bar} "), &format!(" {bar}"))
                .join(&rule)
        )
    };
    let numbered = |first: usize, between: &str, free: &str| {
        let header: String =
            (first..first + grid.cols()).map(|col| format!("{between}{col}")).collect();
        let rows = (first..)
            .zip(rows(free, "#", between))
            .map(|(number, row)| format!("\n{number}{between}{row}"));
        header + &rows.collect::<String>()
    };
    let mut texts = vec![
        rows(".", "#", "").join("|"),
        rows(".", "#", "").join(" / "),
        rows("_", "#", " ").join("\n").to_lowercase(),
        rows("·", "■", "").join("\n\n"),
        rows(".", "#", ";").join("\n"),
        rows("", "#", ",").join("\n"),
        rows("", "#", "\t").join("\n"),
        wrapped(rows(".", "#", ""), "    ", " // a row").join("\n"),
        wrapped(rows(".", "#", " | "), "| ", " |").join("\n").replacen(
            '\n',
            &rule("|", "---", "|", "|"),
            1,
        ),
        wrapped(rows(" ", "#", " | "), " ", " ").join(&rule("", "---", "+", "")),
        boxed("|", rule("+", "---", "+", "+")),
        boxed("│", rule("├", "───", "┼", "┤")),
        numbered(1, ",", ""),
        numbered(0, "\t", "."),
        draw_grid(grid, &[Cell::new(0, 0)]),
        format!("[{}]", wrapped(rows(".", "#", ""), "'", "'").join(", ")),
        format!("[{}]", wrapped(rows(" ", "#", "', '"), "['", "']").join(",\n ")),
        format!("Grid(\"{}\")", rows(".", "#", "").join("|")),
    ];
    if !grid.squares().iter().any(|square| matches!(square, Square::O | Square::X)) {
        texts.extend([
            rows("0", "1", "").join("\n"),
            rows("0", "1", ",").join("\n"),
            format!("array([{}])", wrapped(rows("0.", "1.", " "), "[", "]").join("\n       ")),
        ]);
    }
    texts
}

/// A game, and a board for it of at least `least` rows and columns.
fn drawn(random: &mut Rng, least: usize) -> (Setup, Grid) {
    let game = pick(random, &["domineering", "pentominoes", "animal", "quadraphage"]);
    let squares = match game {
        "animal" => vec![Square::Free, Square::Free, Square::Filled, Square::O, Square::X],
        _ => vec![Square::Free, pick(random, &[Square::Free, Square::Filled])],
    };
    let mut grid =
        Grid::from_fn(random.usize(least..12), random.usize(least..12), |_| pick(random, &squares));
    let mut setup = Setup::new(game, "");
    if game == "animal" {
        (setup.shape, setup.first) = (Some("row12".into()), Some("X".into()));
    } else if game == "quadraphage" {
        let cell = Cell::new(random.usize(..grid.rows()), random.usize(..grid.cols()));
        (grid[cell], setup.piece) = (Square::Piece, Some("king".into()));
    }
    (setup, grid)
}

fn on(setup: &Setup, board: &str) -> Result<Setup, rules::InputError> {
    read(&Setup { boards: vec![board.into()], ..setup.clone() })
        .map(|reading| reading.position.game().setup())
}

#[test]
fn random_boards_read_back_in_every_style() {
    let mut random = Rng::with_seed(4);
    for _ in 0..100 {
        let (setup, grid) = drawn(&mut random, 2);
        let expected = on(&setup, &grid.to_string());
        for text in styles(&grid).into_iter().filter(|_| grid.squares().contains(&Square::Free)) {
            let (above, below) = pick(
                &mut random,
                &[
                    ("", ""),
                    ("\u{feff}", "\n\n"),
                    ("Puzzle number 7\n\n", "\nWho wins this one?"),
                    ("# from my notes\n```\n", "\n```"),
                ],
            );
            let text =
                format!("{above}{text}{below}").replace('\n', pick(&mut random, &["\n", "\r\n"]));
            assert_eq!(on(&setup, &text), expected, "{text}");
        }
    }
}

/// One row or one column is ambiguous in some styles. One cell is left out: with its labels, as
/// `,1` over `1,`, it is a matrix too.
#[test]
fn narrow_boards_are_read_rightly_or_refused() {
    let (mut random, mut accepted) = (Rng::with_seed(5), 0);
    for _ in 0..1000 {
        let (setup, grid) = drawn(&mut random, 1);
        let has_blank_line =
            |text: &String| text.is_empty() || text.split('\n').any(|line| line.trim().is_empty());
        let is_narrow = grid.rows().min(grid.cols()) == 1 && grid.squares().len() > 1;
        for text in styles(&grid)
            .into_iter()
            .filter(|text| is_narrow && !(grid.cols() == 1 && has_blank_line(text)))
        {
            if let Ok(found) = on(&setup, &text) {
                assert_eq!(Ok(found), on(&setup, &grid.to_string()), "{text}");
                accepted += 1;
            }
        }
    }
    assert!(accepted > 1500, "{accepted}");
}

#[test]
fn a_row_with_a_slip_or_with_words_beside_it_is_never_dropped() {
    let mut random = Rng::with_seed(6);
    for _ in 0..1500 {
        let (setup, grid) = drawn(&mut random, 2);
        let between = pick(&mut random, &["", " ", ","]);
        let mut rows: Vec<Vec<String>> = grid
            .squares()
            .chunks(grid.cols())
            .map(|row| row.iter().map(|square| square.symbol().into()).collect())
            .collect();
        let edge = pick(&mut random, &[0, grid.rows() - 1]);
        let is_slip = random.bool();
        for _ in (0..random.usize(1..9)).filter(|_| is_slip) {
            rows[edge][random.usize(..grid.cols())] =
                pick(&mut random, &["B", "W", "?", "V", "H", "@"]).into();
        }
        let mut rows: Vec<String> = rows.iter().map(|row| row.join(between)).collect();
        if !is_slip {
            let (before, after) = pick(
                &mut random,
                &[
                    ("", " top row"),
                    ("", " <- here"),
                    ("", "  # here"),
                    ("", " (top)"),
                    ("start ", ""),
                    ("Board: ", ""),
                    ("> ", ""),
                ],
            );
            rows[edge] = format!("{before}{}{after}", rows[edge]);
        }
        let text = rows.join("\n");
        if let Ok(found) = on(&setup, &text) {
            assert!(!is_slip && Ok(found) == on(&setup, &grid.to_string()), "{text}");
        }
    }
}

#[test]
fn no_text_causes_a_panic() {
    let scraps = [
        " ",
        "\n",
        "\t",
        "|",
        ",",
        "/",
        "[",
        "]",
        "(",
        ")",
        "'",
        "\"",
        "+",
        "-",
        ".",
        "#",
        "0",
        "1",
        "x",
        "é",
        "…",
        ":",
        "=",
        "a ",
        "layer 1",
        "Board 2\n",
        " on ",
        "99999999999999999999",
        "// ",
    ];
    let mut accepted = 0;
    for (position, mut random) in positions(7).take(700) {
        let grid = drawn(&mut random, 1).1;
        let printed = format!("{}\n\n{}", position.description(), position.diagram(None));
        let styled = random.choice(styles(&grid)).unwrap();
        for text in [&printed, &position.diagram(None), &styled, ""] {
            let mut chars: Vec<String> = text.chars().map(String::from).collect();
            for _ in 0..random.usize(1..7) {
                let at = random.usize(..=chars.len());
                chars.splice(
                    at..chars.len().min(at + random.usize(..3)),
                    [pick(&mut random, &scraps).into()],
                );
            }
            let (text, setup) = (chars.concat(), position.game().setup());
            accepted +=
                usize::from(on(&Setup { moves: Vec::new(), ..setup.clone() }, &text).is_ok());
            _ = (read_goal(&text), read(&Setup { moves: vec![text], ..setup }));
        }
    }
    assert!(accepted > 100);
}
