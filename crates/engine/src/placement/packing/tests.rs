//! Packing games against plain minimax, and each geometry against the others.

use std::time::Duration;

use fastrand::Rng;
use rules::{
    Asks, Grid, Player, Setup, Square,
    packing::Position,
    placement::{Placement, Side},
};

use super::solver::Solver;
use crate::{
    Solution, Solve,
    placement::tests::{Plain, judge, roomy},
    search::{Budget, Stop},
};

const SHAPES: [&str; 12] = [
    "#", "##", "#|#", "###", "#|#|#", "##|#.", ".#|##", "##|##", "###|.#.", "##.|.##", ".##|##.",
    "###|#..",
];

/// Any packing game, with about so many free cells. Some have a filled board in front, which moves
/// the others into a wider bitboard.
pub(in crate::placement) fn random_setup(rng: &mut Rng, cells: usize) -> Setup {
    let count = [1, 1, 1, 2, 3][rng.usize(..5)];
    let setup = Setup { misere: rng.u8(..3) == 0, ..Setup::default() };
    if rng.u8(..4) == 0 {
        let boards = (0..count).map(|_| random_graph(rng, cells / count)).collect();
        return Setup { game: "arc-kayles".into(), boards, ..setup };
    }
    let (game, wrap) = (["cram", "domineering", "tiles"][rng.usize(..8).min(2)], rng.u8(..3));
    let counts = match rng.u8(..4) {
        _ if game != "tiles" => [0; 3],
        0 | 1 => [rng.usize(1..=2), 0, 0],
        2 => [rng.usize(..2), 1, 1],
        _ => [rng.usize(..2), rng.usize(1..=2), rng.usize(..2)],
    };
    let [tile, left, right]: [Vec<String>; 3] =
        counts.map(|count| (0..count).map(|_| rng.choice(SHAPES).unwrap().into()).collect());
    let has_monomino = [&tile, &left, &right].iter().any(|shapes| shapes.contains(&"#".into()));
    let each = (if has_monomino { cells * 2 / 3 } else { cells } / count).max(1);
    let (rows, holes) = (rng.usize(1..=4), rng.u8(..3));
    let mut board = |_| {
        let (rows, cols) =
            if rng.bool() { (rows, each.div_ceil(rows)) } else { (each.div_ceil(rows), rows) };
        let square = |_| if rng.u8(..12) < holes { Square::Filled } else { Square::Free };
        Grid::from_fn(rows, cols, square).to_string()
    };
    let mut boards: Vec<_> = (0..count).map(&mut board).collect();
    if rng.u8(..4) == 0 {
        boards.insert(0, "#".repeat(rng.choice([50, 100, 180]).unwrap()));
    }
    let (cylinder, torus) = (wrap == 1 || wrap == 0 && game != "tiles", wrap == 2);
    Setup { game: game.into(), boards, cylinder, torus, tile, left, right, ..setup }
}

fn random_graph(rng: &mut Rng, vertices: usize) -> String {
    let edges = rng.usize(vertices - 1..2 * vertices);
    let edge = |_| {
        let from = rng.usize(..vertices);
        format!("{from}-{}", (from + rng.usize(1..vertices)) % vertices)
    };
    (0..edges).map(edge).collect::<Vec<_>>().join(" ")
}

fn solved(setup: &Setup, asks: Asks) -> (Solution, u64) {
    let (position, budget) = (rules::Position::parse(setup).unwrap(), roomy(1));
    (crate::Solver::default().solve(&position, asks, &budget).unwrap(), budget.nodes())
}

fn nimber(setup: &Setup) -> u64 {
    solved(setup, Asks { value: true, ..Asks::WINNER }).0.verdict.nimber.unwrap()
}

fn tiles(board: &str, tile: &str) -> Setup {
    Setup { tile: vec![tile.into()], ..Setup::new("tiles", board) }
}

fn graph(edges: impl Iterator<Item = (usize, usize)>) -> Setup {
    Setup::new(
        "arc-kayles",
        &Vec::from_iter(edges.map(|(from, to)| format!("{from}-{to}"))).join(" "),
    )
}

#[test]
fn every_answer_agrees_with_plain_minimax() {
    let (mut rng, budget, mut solver) = (Rng::with_seed(1), roomy(2), Solver::default());
    for round in 0..500 {
        let position = Position::parse(&random_setup(&mut rng, 6 + round % 10)).unwrap();
        let side = if position.is_partisan() { Side::BOTH[round / 10 % 2] } else { Side::Vertical };
        judge(&mut solver, &position.with_mover(side), round % 3 == 0, &budget);
    }
}

#[test]
fn the_genus_agrees_with_plain_minimax() {
    let mut rng = Rng::with_seed(2);
    for round in 0..150 {
        let setup = random_setup(&mut rng, 6 + round % 7);
        let position = Position::parse(&setup).unwrap();
        if !position.is_partisan() {
            let (solution, _) = solved(&setup, Asks { genus: true, ..Asks::WINNER });
            assert_eq!(solution.genus, Some(Plain::genus(&position)), "{setup}");
        }
    }
}

/// The shifts of a torus, the isomorphisms of graphs and the tuned engine have nothing in common.
#[test]
fn cram_is_arc_kayles_on_the_graph_of_its_board() {
    for (rows, cols, wrap) in [
        (3, 7, 0),
        (4, 5, 0),
        (1, 70, 0),
        (3, 6, 1),
        (4, 5, 1),
        (5, 4, 1),
        (3, 7, 2),
        (5, 5, 2),
        (4, 5, 2),
    ] {
        for misere in [false, true].into_iter().filter(|&misere| !misere || rows * cols < 22) {
            let across = (0..rows * cols).filter(|at| wrap > 0 || at % cols < cols - 1);
            let down = (0..rows * cols).filter(|at| wrap > 1 || at / cols < rows - 1);
            let edges = across.map(|at| (at, at / cols * cols + (at + 1) % cols));
            let edges = edges.chain(down.map(|at| (at, (at + cols) % (rows * cols))));
            let cram = Setup::new("cram", &format!("{rows}x{cols}"));
            let cram = Setup { misere, cylinder: wrap == 1, torus: wrap == 2, ..cram };
            assert_eq!(nimber(&cram), nimber(&Setup { misere, ..graph(edges) }), "{cram}");
        }
    }
}

#[test]
fn a_complete_graph_lasts_half_its_vertices() {
    for order in [24, 27] {
        let complete = graph((0..order).flat_map(|to| (0..to).map(move |from| (from, to))));
        let (solution, nodes) = solved(&complete, Asks { value: true, ..Asks::WINNER });
        assert_eq!(solution.verdict.nimber, Some(order as u64 / 2 % 2));
        assert!(nodes < 1 << 20, "{nodes}");
    }
}

#[test]
fn plain_dominoes_cost_what_they_cost_the_tuned_engines() {
    let own = |left: &str, right: &str| Setup {
        left: vec![left.into()],
        right: vec![right.into()],
        ..Setup::new("tiles", "5x6")
    };
    for (setup, tuned, winner) in [
        (tiles("5x5", "##"), Setup::new("cram", "5x5"), Player::Second),
        (own("#|#", "##"), Setup::new("domineering", "5x6"), Player::Right),
        (own("##", "#|#"), Setup::new("domineering", "6x5"), Player::Left),
    ] {
        let ((solution, nodes), (_, tuned_nodes)) =
            (solved(&setup, Asks::WINNER), solved(&tuned, Asks::WINNER));
        assert_eq!((solution.verdict.winner, nodes), (Some(winner.into()), tuned_nodes), "{setup}");
    }
}

#[test]
fn the_mirror_settles_large_boards_and_is_named() {
    let torus = |board| Setup { torus: true, ..Setup::new("cram", board) };
    for (setup, winner) in [
        (torus("20x20"), Player::Second),
        (torus("9x12"), Player::Second),
        (tiles("30x30", "###"), Player::Second),
        (tiles("12x12", "##|##"), Player::First),
    ] {
        let (solution, nodes) = solved(&setup, Asks::WINNER);
        assert_eq!((solution.verdict.winner, nodes), (Some(winner.into()), 0), "{setup}");
        assert!(solution.notes[0].contains("image"), "{setup}");
    }
}

#[test]
fn an_explanation_values_the_regions_that_no_piece_joins() {
    let (solution, _) =
        solved(&tiles("...#..|.####.|.####.", "###"), Asks { explain: true, ..Asks::WINNER });
    let regions = solution.regions.iter().map(|region| (region.cells.len(), region.nimber));
    assert_eq!(Vec::from_iter(regions), [(5, Some(1)), (3, Some(1))]);
}

#[test]
fn a_question_past_a_limit_is_unknown() {
    let hard = Position::parse(&Setup { misere: true, ..tiles("30x30", "##|#.") }).unwrap();
    let stop = |budget: &Budget| hard.solve(&mut Solver::default(), Asks::WINNER, budget).err();
    assert_eq!(stop(&roomy(2).renewed(Some(Duration::from_millis(20)))), Some(Stop::Time));
    assert_eq!(stop(&Budget::new(1, 1 << 16)), Some(Stop::Memory));
}
