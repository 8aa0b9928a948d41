//! The regions of a ruleset's grids, up to symmetry.
//!
//! Every ruleset plays the same on a board's mirror images, and a quarter turn exchanges its sides.

use rules::{
    Cell, Grid, Square,
    placement::{Offset, Piece, Ruleset, Side},
};

use super::sum::Shape;

/// The height, width and cells of `region`, in the least of its images, as `side` sees it:
/// Horizontal sees it transposed, so that he too plays as Vertical.
pub fn least_image(ruleset: &Ruleset, region: &Grid, side: Side) -> Shape {
    let (rows, cols) = (region.rows(), region.cols());
    let transposed: &[bool] = match ruleset.partisan {
        true => &[side == Side::Horizontal],
        false if rows == cols => &[false, true],
        false => &[rows > cols],
    };
    let (height, width) = if transposed[0] { (cols, rows) } else { (rows, cols) };
    let words = 2 + (rows * cols).div_ceil(32);
    let mut images = vec![0; 4 * transposed.len() * words];
    for cell in region.cells_with(Square::Free) {
        for (images, &transposed) in images.chunks_exact_mut(4 * words).zip(transposed) {
            let (row, col) = if transposed { (cell.col, cell.row) } else { (cell.row, cell.col) };
            let (up, back) = (height - 1 - row, width - 1 - col);
            for (flip, (row, col)) in
                [(row, col), (row, back), (up, col), (up, back)].into_iter().enumerate()
            {
                let bit = row * width + col;
                images[flip * words + 2 + bit / 32] |= 1 << (bit % 32);
            }
        }
    }
    let mut least: Box<[u32]> = images.chunks_exact(words).min().unwrap_or_default().into();
    least[..2].copy_from_slice(&[height as u32, width as u32]);
    Shape(least)
}

/// Whether the second player wins `region` in normal play by answering each move with its
/// half-turn image: the game is impartial, the region is its own image, and no piece that fits
/// meets its own image. The answer is then legal, and all this holds again of what is left.
pub fn mirrors_itself(ruleset: &Ruleset, region: &Grid) -> bool {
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
