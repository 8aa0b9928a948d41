//! Domineering by its rules alone, and random boards to try it on.

use std::collections::HashMap;

use fastrand::Rng;
use rules::{
    Cell, Grid, Square,
    placement::{DOMINEERING, Move, Side},
};
use values::{Value, Values};

/// A board on which about one cell in `holes` is filled.
pub fn random_grid(rng: &mut Rng, rows: usize, cols: usize, holes: u32) -> Grid {
    Grid::from_fn(rows, cols, |_| if rng.u32(..holes) == 0 { Square::Filled } else { Square::Free })
}

/// A board of at most `most` cells, of any proportions.
pub fn random_board(rng: &mut Rng, most: usize) -> Grid {
    let short = rng.usize(2..=most.isqrt());
    let long = rng.usize((most / short - 1).max(short)..=most / short);
    let holes = rng.u32(4..16);
    let (rows, cols) = if rng.bool() { (short, long) } else { (long, short) };
    random_grid(rng, rows, cols, holes)
}

/// `grid` somewhere on a filled board of the given size.
pub fn embedded(rng: &mut Rng, grid: &Grid, rows: usize, cols: usize) -> Grid {
    let (down, right) = (rng.usize(..=rows - grid.rows()), rng.usize(..=cols - grid.cols()));
    let inside = |cell: Cell| grid.get(cell.shifted(-(down as isize), -(right as isize))?);
    Grid::from_fn(rows, cols, |cell| inside(cell).unwrap_or(Square::Filled))
}

/// Minimax on a sum of boards with at most 64 free cells.
pub struct Plain {
    /// For each side: her moves, and the cells that they take as bits.
    moves: [Vec<(Move, u64)>; 2],
    wins: HashMap<(u64, Side), bool>,
    values: HashMap<u64, Value>,
}

impl Plain {
    pub fn new(boards: &[Grid]) -> Self {
        let free: Vec<_> = (0..boards.len())
            .flat_map(|board| boards[board].cells_with(Square::Free).map(move |cell| (board, cell)))
            .collect();
        let moves = Side::BOTH.map(|side| {
            let mut moves = Vec::new();
            for (board, grid) in boards.iter().enumerate() {
                for cells in DOMINEERING.moves(grid, side) {
                    let bits = cells
                        .iter()
                        .map(|&cell| 1u64 << free.binary_search(&(board, cell)).unwrap())
                        .sum();
                    moves.push((Move { board, cells }, bits));
                }
            }
            moves
        });
        Self { moves, wins: HashMap::new(), values: HashMap::new() }
    }

    fn options(&self, taken: u64, side: Side) -> Vec<u64> {
        let legal = self.moves[side as usize].iter().filter(|(_, bits)| bits & taken == 0);
        legal.map(|(_, bits)| bits | taken).collect()
    }

    pub fn wins(&mut self, side: Side) -> bool {
        self.wins_after(0, side)
    }

    /// Whether `step` is a legal move of `side`, and wins.
    pub fn wins_by(&mut self, side: Side, step: &Move) -> bool {
        let legal = self.moves[side as usize].iter().find(|(legal, _)| legal == step);
        legal.map(|&(_, bits)| bits).is_some_and(|bits| !self.wins_after(bits, side.opponent()))
    }

    fn wins_after(&mut self, taken: u64, side: Side) -> bool {
        if let Some(&wins) = self.wins.get(&(taken, side)) {
            return wins;
        }
        let mut options = self.options(taken, side);
        options.sort_by_cached_key(|&next| {
            self.options(next, side.opponent()).len() as isize
                - self.options(next, side).len() as isize
        });
        let wins = options.into_iter().any(|next| !self.wins_after(next, side.opponent()));
        self.wins.insert((taken, side), wins);
        wins
    }

    /// The value, with Vertical as Left. Every call must be given the same store.
    pub fn value(&mut self, taken: u64, values: &mut Values) -> Value {
        if let Some(&value) = self.values.get(&taken) {
            return value;
        }
        let [left, right] = Side::BOTH.map(|side| -> Vec<_> {
            self.options(taken, side).into_iter().map(|next| self.value(next, values)).collect()
        });
        let value = values.game(&left, &right).unwrap();
        self.values.insert(taken, value);
        value
    }
}
