//! The regions of a ruleset's grids, up to symmetry.
//!
//! Every ruleset plays the same on a board's mirror images, and a quarter turn exchanges its sides.

use rules::{
    Cell, Grid, Square,
    placement::{Offset, Piece, Ruleset, Side, region_bounds},
};

use super::sum::Shape;

/// A connected set of free cells, in its bounding box.
pub enum Region {
    /// One of a small board.
    Bits {
        /// The bit of each cell is its row times the stride, plus its column.
        cells: u128,
        /// More than the columns.
        stride: usize,
        /// The rows and the columns.
        size: (usize, usize),
    },
    /// One of any board.
    Grid(Grid),
}

impl Region {
    /// Adds to `regions` those of `board` that have at least `least` cells.
    pub(super) fn find(board: &Grid, least: usize, regions: &mut Vec<Self>) {
        // A spare column keeps the end of a row from the start of the next.
        let stride = board.cols() + 1;
        if board.rows() * stride >= 128 {
            let large = region_bounds(board).filter(|bounds| bounds.cells >= least);
            return regions.extend(large.map(|bounds| Self::Grid(bounds.region(board).grid)));
        }
        let push = |bits: u128, square: &Square| bits << 1 | u128::from(*square == Square::Free);
        let rows = board.squares().chunks(board.cols());
        let mut free = rows.rfold(0, |bits, row| row.iter().rfold(bits << 1, push));
        while free != 0 {
            let (mut cells, mut grown) = (0, 1 << free.trailing_zeros());
            while grown != cells {
                cells = grown;
                grown |= free & (cells << 1 | cells >> 1 | cells << stride | cells >> stride);
            }
            free ^= cells;
            if cells.count_ones() as usize >= least {
                cells >>= cells.trailing_zeros() as usize / stride * stride;
                let rows = cells.ilog2() as usize / stride + 1;
                let columns = (0..rows).fold(0, |all, row| all | cells >> (row * stride));
                let columns = columns & ((1 << stride) - 1);
                let (cells, size) =
                    (cells >> columns.trailing_zeros(), (rows, columns.count_ones() as usize));
                regions.push(Self::Bits { cells, stride, size });
            }
        }
    }

    pub(super) const fn size(&self) -> (usize, usize) {
        match self {
            Self::Bits { size, .. } => *size,
            Self::Grid(grid) => (grid.rows(), grid.cols()),
        }
    }

    pub(super) fn into_grid(self) -> Grid {
        let Self::Grid(grid) = self else { return self.drawn() };
        grid
    }

    fn drawn(&self) -> Grid {
        let mut grid = Grid::from_fn(self.size().0, self.size().1, |_| Square::Filled);
        self.for_each_cell(|cell| grid[cell] = Square::Free);
        grid
    }

    fn for_each_cell(&self, mut visit: impl FnMut(Cell)) {
        match *self {
            Self::Grid(ref grid) => grid.cells_with(Square::Free).for_each(visit),
            Self::Bits { cells, stride, size: (rows, cols) } => {
                for row in 0..rows {
                    let mut bits = cells >> (row * stride) & ((1 << cols) - 1);
                    while bits != 0 {
                        visit(Cell::new(row, bits.trailing_zeros() as usize));
                        bits &= bits - 1;
                    }
                }
            }
        }
    }

    /// Its height, width and cells, in the least of its images, as `side` sees it: Horizontal sees
    /// it transposed, so that he too plays as Vertical.
    pub(super) fn shape(&self, ruleset: &Ruleset, side: Side) -> Shape {
        let (rows, cols) = self.size();
        let transposed: &[bool] = match ruleset.partisan {
            true => &[side == Side::Horizontal],
            false if rows == cols => &[false, true],
            false => &[rows > cols],
        };
        let (height, width) = if transposed[0] { (cols, rows) } else { (rows, cols) };
        let (words, mut least) = (1 + (rows * cols).div_ceil(64), None::<Box<[u64]>>);
        for &transposed in transposed {
            let mut images = vec![0; 4 * words];
            self.for_each_cell(|Cell { row, col }| {
                let (row, col) = if transposed { (col, row) } else { (row, col) };
                let (up, back) = (height - 1 - row, width - 1 - col);
                let flips = [(row, col), (row, back), (up, col), (up, back)];
                for (flip, bit) in flips.map(|(row, col)| row * width + col).into_iter().enumerate()
                {
                    images[flip * words + 1 + bit / 64] |= 1 << (bit % 64);
                }
            });
            least = least.into_iter().chain(images.chunks_exact(words).min().map(Box::from)).min();
        }
        let mut least = least.unwrap_or_default();
        least[0] = (height as u64) << 32 | width as u64;
        Shape(least)
    }

    /// See [`mirrors_itself`].
    pub(super) fn mirrors_itself(&self, ruleset: &Ruleset) -> bool {
        match self {
            Self::Grid(grid) => mirrors_itself(ruleset, grid),
            Self::Bits { cells, .. } => {
                cells.reverse_bits() >> cells.leading_zeros() == cells >> cells.trailing_zeros()
                    && mirrors_itself(ruleset, &self.drawn())
            }
        }
    }
}

/// Whether the second player wins `region` in normal play by answering each move with its
/// half-turn image: the game is impartial, the region is its own image, and no piece that fits
/// meets its own image. The answer is then legal, and all this holds again of what is left.
fn mirrors_itself(ruleset: &Ruleset, region: &Grid) -> bool {
    if ruleset.partisan || !region.squares().iter().eq(region.squares().iter().rev()) {
        return false;
    }
    let image = |cell: &Cell| Cell::new(region.rows() - 1 - cell.row, region.cols() - 1 - cell.col);
    let meets_its_image = |piece: Piece| {
        // Stops are left out, because later moves may provide them.
        let piece = Piece { stops: Vec::new(), ..piece };
        // A piece that holds a cell and its image spans the middle of each side, so it starts there.
        let starts = |length: usize, along: fn(&Offset) -> isize| {
            let offsets = || piece.covers.iter().map(along);
            let (least, most) = (offsets().min().unwrap_or(0), offsets().max().unwrap_or(0));
            (length / 2).saturating_sub(most.unsigned_abs())
                ..=(length - 1) / 2 + least.unsigned_abs()
        };
        let cols = starts(region.cols(), |at| at.1);
        starts(region.rows(), |at| at.0)
            .flat_map(|row| cols.clone().map(move |col| Cell::new(row, col)))
            .filter_map(|first| piece.placed(region, first))
            .any(|cells| cells.iter().any(|cell| cells.binary_search(&image(cell)).is_ok()))
    };
    !ruleset.pieces_for(Side::Vertical, region.rows(), region.cols()).any(meets_its_image)
}
