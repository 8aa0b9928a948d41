//! The engine against plain minimax over the plain rules.

use fastrand::Rng;
use rules::{
    Cell, Grid, Square,
    placement::{CRAM, Move, Position, Side},
};
use rustc_hash::FxHashMap;

use super::Solver;
use crate::search::{Budget, Stop};

const PLENTY: usize = 1 << 28;

/// Grundy values by the definition, with no splitting, symmetry or simplification.
struct Minimax {
    moves: Vec<(Move, u64)>,
    misere: bool,
    values: FxHashMap<u64, u64>,
}

impl Minimax {
    fn new(boards: &[Grid], misere: bool) -> Self {
        let mut cells = Vec::new();
        let mut bit = |place| {
            if !cells.contains(&place) {
                cells.push(place);
            }
            1 << cells.iter().position(|&other| other == place).unwrap()
        };
        let position = Position::new(&CRAM, boards.to_vec());
        let with_mask = |step: Move| {
            let mask = step.cells.iter().map(|&cell| bit((step.board, cell))).sum();
            (step, mask)
        };
        let moves = position.moves(Side::Vertical).map(with_mask).collect();
        Self { moves, misere, values: FxHashMap::default() }
    }

    fn value(&mut self, filled: u64) -> u64 {
        if let Some(&value) = self.values.get(&filled) {
            return value;
        }
        let mut seen = 0u64;
        for index in 0..self.moves.len() {
            let mask = self.moves[index].1;
            if filled & mask == 0 {
                seen |= 1 << self.value(filled | mask);
            }
        }
        let value = if seen == 0 { self.misere.into() } else { seen.trailing_ones().into() };
        self.values.insert(filled, value);
        value
    }
}

/// Asks all three questions, starting with a random one so that each meets a cold table.
fn compare(solver: &mut Solver, boards: &[Grid], misere: bool, budget: &Budget, random: &mut Rng) {
    let mut plain = Minimax::new(boards, misere);
    let value = plain.value(0);
    let name =
        format!("{:?}, misère {misere}", boards.iter().map(Grid::to_string).collect::<Vec<_>>());
    let first = random.u8(..3);
    for question in first..first + 3 {
        match question % 3 {
            0 => assert_eq!(solver.nimber(boards, misere, budget), Ok(value), "{name}"),
            1 => assert_eq!(solver.wins(boards, misere, budget), Ok(value != 0), "{name}"),
            _ => match solver.winning_move(boards, misere, budget).unwrap() {
                None => assert!(value == 0 || plain.moves.is_empty(), "{name}"),
                Some(step) => {
                    let legal = plain.moves.iter().find(|(legal, _)| *legal == step);
                    assert_eq!(plain.value(legal.expect(&name).1), 0, "{name}");
                }
            },
        }
    }
}

/// A board of at most `cells` cells, a few of them filled.
fn holed(cells: usize, random: &mut Rng) -> Grid {
    let rows = random.usize(1..=cells.min(6));
    let (most, holes) = (cells / rows, random.f32() * 0.3);
    let square =
        |random: &mut Rng| if random.f32() < holes { Square::Filled } else { Square::Free };
    Grid::from_fn(rows, random.usize(most.div_ceil(2)..=most), |_| square(random))
}

/// Compares `count` sums in each convention, on one solver, so that its tables are reused.
fn compare_many(count: usize, budget: &Budget, boards: impl Fn(&mut Rng) -> Vec<Grid>) {
    let (mut solver, mut random) = (Solver::default(), Rng::with_seed(count as u64));
    for misere in [false, true] {
        for _ in 0..count {
            compare(&mut solver, &boards(&mut random), misere, budget, &mut random);
        }
    }
}

#[test]
fn boards_with_holes() {
    compare_many(250, &Budget::new(1, PLENTY), |random| vec![holed(22, random)]);
}

#[test]
fn sums() {
    compare_many(200, &Budget::new(1, PLENTY), |random| {
        let terms = random.usize(2..=4);
        (0..terms).map(|_| holed(28 / terms, random)).collect()
    });
}

#[test]
fn symmetric_boards_and_twins() {
    compare_many(120, &Budget::new(1, PLENTY), |random| {
        if random.bool() {
            let grid = holed(10, random);
            let turned = |cell: Cell| grid[Cell::new(grid.rows() - 1 - cell.col, cell.row)];
            return vec![Grid::from_fn(grid.cols(), grid.rows(), turned), holed(4, random), grid];
        }
        let grid = holed(24, random);
        let image = |cell: Cell| Cell::new(grid.rows() - 1 - cell.row, grid.cols() - 1 - cell.col);
        vec![Grid::from_fn(grid.rows(), grid.cols(), |cell| grid[cell.min(image(cell))])]
    });
}

#[test]
fn several_threads() {
    compare_many(60, &Budget::new(3, PLENTY), |random| vec![holed(22, random), holed(4, random)]);
}

/// Compares a solver whose engines are at least `width` wide, with tables of at most `bytes`.
fn compare_cramped(count: usize, cells: usize, width: u32, bytes: usize) {
    let mut random = Rng::with_seed(width.into());
    for case in 0..count {
        let budget = Budget::new(1 + case % 2, PLENTY);
        let mut solver = Solver::default();
        (solver.engines.least_width, solver.engines.most_table_bytes) = (width, bytes);
        compare(&mut solver, &[holed(cells, &mut random)], case % 4 < 2, &budget, &mut random);
    }
}

#[test]
fn a_table_that_evicts_all_the_time() {
    compare_cramped(120, 18, 64, 400);
}

#[test]
fn each_width() {
    for width in [128, 512] {
        compare_cramped(40, 18, width, PLENTY);
    }
}

/// The misère Grundy value of a sum of strips, by the definition. `lengths` is sorted.
fn misere_strips(lengths: Vec<usize>, values: &mut FxHashMap<Vec<usize>, u64>) -> u64 {
    if let Some(&value) = values.get(&lengths) {
        return value;
    }
    let mut seen = u64::from(lengths.is_empty());
    for (index, &length) in lengths.iter().enumerate() {
        for before in 0..length / 2 {
            let mut left = lengths.clone();
            left.splice(
                index..=index,
                [before, length - 2 - before].into_iter().filter(|&n| n > 1),
            );
            left.sort_unstable();
            seen |= 1 << misere_strips(left, values);
        }
    }
    values.insert(lengths, seen.trailing_ones().into());
    seen.trailing_ones().into()
}

/// Strips are where trees grow tall while plain search can still follow.
#[test]
fn sums_of_long_strips_in_misere_play() {
    let (mut solver, budget) = (Solver::default(), Budget::new(1, PLENTY));
    let (mut values, mut random) = (FxHashMap::default(), Rng::with_seed(3));
    for _ in 0..150 {
        let terms = random.usize(1..=4);
        let mut lengths: Vec<_> = (0..terms).map(|_| random.usize(2..=46 / terms)).collect();
        lengths.sort_unstable();
        let boards: Vec<_> = lengths.iter().map(|&length| Grid::empty(1, length)).collect();
        let expected = misere_strips(lengths.clone(), &mut values);
        assert_eq!(solver.nimber(&boards, true, &budget), Ok(expected), "{lengths:?}");
    }
}

#[test]
fn theorems_need_no_search() {
    let (mut solver, budget) = (Solver::default(), Budget::new(1, PLENTY));
    let mut wins = |sizes: &[(usize, usize)]| {
        let boards: Vec<_> = sizes.iter().map(|&(rows, cols)| Grid::empty(rows, cols)).collect();
        solver.wins(&boards, false, &budget).unwrap()
    };
    assert!(!wins(&[(100, 100)]) && wins(&[(18, 19)]) && !wins(&[(51, 99), (99, 51)]));
    assert!(!wins(&[(1, 5 + 34 * 30_000)]) && wins(&[(1, 1_000_000), (60, 60)]));
    assert_eq!(budget.nodes(), 0);
}

#[test]
fn what_is_too_large_is_refused() {
    let budget = Budget::new(2, PLENTY).renewed(Some(std::time::Duration::from_millis(20)));
    for misere in [false, true] {
        let wins = |side| Solver::default().wins(&[Grid::empty(side, side)], misere, &budget);
        assert_eq!(wins(21), Err(Stop::Time));
        assert!(matches!(
            Solver::default().wins(&[Grid::empty(33, 33)], misere, &Budget::new(1, PLENTY)),
            Err(Stop::Beyond(_))
        ));
    }
}
