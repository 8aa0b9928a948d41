//! Splitting a board into the parts that are played independently.

use std::{collections::VecDeque, iter, mem, ops::Range};

use crate::{Cell, Grid, Square};

/// A connected set of free cells, cut out of its board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    /// Where the top left corner of `grid` lies on the board.
    pub corner: Cell,
    /// The region's bounding box, with every cell outside the region filled.
    pub grid: Grid,
}

impl Region {
    /// Where a cell of `grid` lies on the board.
    pub const fn on_board(&self, cell: Cell) -> Cell {
        Cell::new(self.corner.row + cell.row, self.corner.col + cell.col)
    }
}

/// Where a region lies and how large it is, which takes no memory to speak of.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    /// The top left corner of its bounding box.
    pub corner: Cell,
    /// The height of that box.
    pub rows: usize,
    /// Its width.
    pub cols: usize,
    /// How many cells the region has.
    pub cells: usize,
    first: Cell,
}

impl Bounds {
    /// The region that has these bounds on `board`.
    pub fn region(self, board: &Grid) -> Region {
        let Self { corner, rows, cols, .. } = self;
        if self.cells == rows * cols {
            return Region { corner, grid: Grid::empty(rows, cols) };
        }
        let mut grid = Grid::from_fn(rows, cols, |_| Square::Filled);
        flood(board, self.first, &mut VecDeque::new(), |Cell { row, col }| {
            let inside = &mut grid[Cell::new(row - corner.row, col - corner.col)];
            mem::replace(inside, Square::Free) == Square::Filled
        });
        Region { corner, grid }
    }
}

/// The regions of `board`, in the reading order of their first cells.
pub fn regions(board: &Grid) -> Vec<Region> {
    region_bounds(board).map(|bounds| bounds.region(board)).collect()
}

/// The cells of all the regions' bounding boxes. Nested regions make it far more than the board's.
pub fn spread(board: &Grid) -> usize {
    region_bounds(board).map(|bounds| bounds.rows * bounds.cols).sum()
}

/// The bounds of each region of `board`, lazily.
pub fn region_bounds(board: &Grid) -> impl Iterator<Item = Bounds> {
    let (squares, rows, cols, corner) =
        (board.squares(), board.rows(), board.cols(), Cell::new(0, 0));
    let whole = Bounds { corner, rows, cols, cells: squares.len(), first: corner };
    let whole = board.is_empty().then_some(whole);
    let mut unvisited = 0..if whole.is_some() { 0 } else { squares.len() };
    let (mut seen, mut queue) = (vec![0_u64; unvisited.len().div_ceil(64)], VecDeque::new());
    let is_seen = |seen: &[u64], at: usize| seen[at / 64] >> (at % 64) & 1 != 0;
    whole.into_iter().chain(iter::from_fn(move || {
        let at = unvisited.find(|&at| squares[at] == Square::Free && !is_seen(&seen, at))?;
        let first = Cell::new(at / cols, at % cols);
        let (mut corner, mut far, mut cells) = (first, first, 0);
        flood(board, first, &mut queue, |Cell { row, col }| {
            let at = row * cols + col;
            let is_new = !is_seen(&seen, at);
            seen[at / 64] |= 1 << (at % 64);
            (corner.col, far) =
                (corner.col.min(col), Cell::new(far.row.max(row), far.col.max(col)));
            cells += usize::from(is_new);
            is_new
        });
        let (rows, cols) = (far.row - corner.row + 1, far.col - corner.col + 1);
        Some(Bounds { corner, rows, cols, cells, first })
    }))
}

/// Offers `visit` each free cell that is connected to `first`. It says whether the cell is new to it.
/// The queue holds the stretches of rows that are still to be looked at, so it stays short.
fn flood(
    board: &Grid,
    first: Cell,
    queue: &mut VecDeque<(usize, Range<usize>)>,
    mut visit: impl FnMut(Cell) -> bool,
) {
    queue.push_back((first.row, first.col..first.col + 1));
    while let Some((row, mut stretch)) = queue.pop_front() {
        let line = &board.squares()[row * board.cols()..][..board.cols()];
        let mut is_new = |&col: &usize| line[col] == Square::Free && visit(Cell::new(row, col));
        while let Some(col) = stretch.find(&mut is_new) {
            let start = col - (0..col).rev().take_while(&mut is_new).count();
            let end = col + 1 + (col + 1..line.len()).take_while(&mut is_new).count();
            let next_rows = [row.wrapping_sub(1), row + 1].into_iter();
            queue.extend(
                next_rows.filter(|&next| next < board.rows()).map(|next| (next, start..end)),
            );
            stretch.start = end;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn regions_are_connected_apart_and_cover_the_free_cells() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let (rows, cols, holes) = (random.usize(1..9), random.usize(1..12), random.u8(..7));
            let square = |_| if random.u8(..10) < holes { Square::Filled } else { Square::Free };
            let board = Grid::from_fn(rows, cols, square);
            // Plainly: merge the labels of every two neighbours.
            let free: Vec<_> = board.cells_with(Square::Free).collect();
            let mut labels = free.clone();
            for (one, other) in (0..free.len()).flat_map(|one| (0..one).map(move |it| (one, it))) {
                let (a, b) = (free[one], free[other]);
                if a.row.abs_diff(b.row) + a.col.abs_diff(b.col) == 1 {
                    let (old, new) =
                        (labels[one].max(labels[other]), labels[one].min(labels[other]));
                    labels.iter_mut().filter(|label| **label == old).for_each(|label| *label = new);
                }
            }
            let mut expected: Vec<_> = labels.into_iter().zip(free).collect();
            expected.sort();
            let found = region_bounds(&board).flat_map(|bounds| {
                let region = bounds.region(&board);
                let cells = region.grid.cells_with(Square::Free).map(|cell| region.on_board(cell));
                let cells: Vec<_> = cells.map(|cell| (bounds.first, cell)).collect();
                assert_eq!(cells.len(), bounds.cells);
                assert!(
                    cells.iter().any(|(_, cell)| cell.col == bounds.corner.col + bounds.cols - 1)
                );
                cells
            });
            assert_eq!(found.collect::<Vec<_>>(), expected, "{board}");
        }
    }
}
