//! Proofs for packing games. They have no lemma of their own, only their own regions and shapes.

use std::sync::Arc;

use rules::{
    Cell, Verdict,
    packing::{Boards, Piece, Position, Symmetry, Wrap},
    placement::{Placement, Side},
};

use super::{
    lemma::check_lemmas,
    sum::{Shape, Sum},
};
use crate::{Details, Lemmas, Reader, Rejection};

/// Checks that the lemmas establish every field of `claim`.
pub fn check_packing(
    position: &Position,
    claim: &Verdict,
    details: &Details,
    reader: &mut Reader,
) -> Result<Lemmas, Rejection> {
    reader
        .limits
        .keep(position.lists.pieces.iter().map(|piece| 64 + 8 * piece.cells.len()).sum())?;
    Ok(Lemmas::Packing(Arc::new(check_lemmas(position, claim, details, reader, |_, _| Ok(false))?)))
}

/// A region is its cells, in order.
impl Sum for Position {
    type Region = Vec<usize>;

    fn terms(&self) -> Vec<Vec<usize>> {
        self.regions()
    }

    fn of(&self, regions: Vec<Vec<usize>>) -> Self {
        self.only(regions.into_iter().flatten())
    }

    /// On a grid, the least image; on a graph, the edges between the vertices numbered afresh.
    fn shape(&self, region: &Vec<usize>, side: Side) -> Shape {
        let seen = |Image { symmetry, size: (rows, cols), cells }| {
            // Whether the tiles that he places on the image are Right's.
            let as_right =
                self.is_partisan() && (side == Side::Horizontal) != symmetry.exchanges_sides;
            let mut words = vec![0; 3 + (rows * cols).div_ceil(64)];
            words[..3].copy_from_slice(&[as_right.into(), rows as u64, cols as u64]);
            cells.iter().for_each(|cell| words[3 + cell / 64] |= 1 << (cell % 64));
            words
        };
        let edges = || {
            let ends = within(self, region).flat_map(|piece| &piece.cells);
            ends.map(|end| region.partition_point(|cell| cell < end) as u64).collect()
        };
        Shape(images(self, region).map(seen).min().unwrap_or_else(edges).into())
    }

    fn mirrors_itself(&self, region: &Vec<usize>) -> bool {
        involutions(self, region)
            .any(|image| !within(self, region).any(|piece| meets_its_image(piece, &image)))
    }

    fn fits_a_lemma(&self) -> bool {
        true
    }

    fn spelling(&self) -> String {
        self.free.iter().map(|&free| if free { '.' } else { '#' }).collect()
    }

    fn read(&self, word: &str) -> Result<Self, String> {
        if word.len() != self.free.len() || word.contains(|symbol| !".#".contains(symbol)) {
            return Err(format!(
                "a position is a `.` or `#` for each of {} cells",
                self.free.len()
            ));
        }
        Ok(self.only(word.match_indices('.').map(|(cell, _)| cell)))
    }
}

/// The pieces that fit in `region`.
fn within<'a>(position: &'a Position, region: &'a [usize]) -> impl Iterator<Item = &'a Piece> {
    let pieces = position.pieces().map(|(_, piece)| piece);
    pieces.filter(|piece| region.binary_search(&piece.cells[0]).is_ok())
}

/// Whether `piece` holds a cell and the `image` of that cell.
fn meets_its_image(piece: &Piece, image: &[usize]) -> bool {
    piece.cells.iter().any(|&cell| piece.cells.contains(&image[cell]))
}

/// In an impartial game, the flips and shifts that take `region` to itself and that undo themselves,
/// each as the image of every cell.
fn involutions(position: &Position, region: &[usize]) -> impl Iterator<Item = Vec<usize>> {
    let mut images = images(position, region).filter(|_| !position.is_partisan());
    // Two ways to lay the region on the same cells differ by a way to lay it on itself.
    let first = images.next().map(|Image { size: (rows, cols), cells, .. }| {
        let mut source = vec![None; rows * cols];
        cells.iter().zip(region).for_each(|(&laid, &cell)| source[laid] = Some(cell));
        ((rows, cols), source)
    });
    images.filter_map(move |other| {
        let (_, source) = first.as_ref().filter(|(size, _)| *size == other.size)?;
        let mut image = vec![0; position.free.len()];
        for (&laid, &cell) in other.cells.iter().zip(region) {
            image[cell] = source[laid]?;
        }
        region.iter().all(|&cell| image[image[cell]] == cell).then_some(image)
    })
}

/// A region, flipped and shifted.
struct Image {
    symmetry: Symmetry,
    /// The rows and columns: those of the board where it wraps round, and else of the region.
    size: (usize, usize),
    /// Where each cell of the region lies, numbered in reading order.
    cells: Vec<usize>,
}

/// The images of a region of a grid. Each is pushed against the open edges. Where edges are joined,
/// it is shifted to start at a cell that has none just above it or left of it, if there is one.
fn images(position: &Position, region: &[usize]) -> impl Iterator<Item = Image> {
    let lists = &position.lists;
    let (board, _) = lists.locate(region[0]);
    let (wrap, size) = match &lists.boards {
        Boards::Grids(tiles, sizes) => (tiles.wrap, sizes[board]),
        Boards::Graphs(_) => (Wrap::Flat, (1, 1)),
    };
    let start = lists.cells_of(board).start;
    lists.symmetries.iter().flat_map(move |&symmetry| {
        let place = |cell: &usize| Cell::new((cell - start) / size.1, (cell - start) % size.1);
        let flipped: Vec<_> =
            region.iter().map(|cell| symmetry.flip.cell(place(cell), size)).collect();
        let (rows, cols) = symmetry.flip.size(size);
        let span = |line: fn(&Cell) -> usize| {
            flipped
                .iter()
                .map(line)
                .fold((usize::MAX, 0), |(low, end), at| (low.min(at), end.max(at + 1)))
        };
        let ((top, bottom), (left, right)) = (span(|cell| cell.row), span(|cell| cell.col));
        let (size, origins) = match wrap {
            Wrap::Flat => ((bottom - top, right - left), vec![Cell::new(top, left)]),
            Wrap::Cylinder => {
                let in_top_row = flipped.iter().filter(|cell| cell.row == top);
                (
                    (bottom - top, cols),
                    corners(&Vec::from_iter(in_top_row.copied()), (rows + 1, cols)),
                )
            }
            Wrap::Torus => ((rows, cols), corners(&flipped, (rows, cols))),
        };
        origins.into_iter().map(move |origin| {
            let shifted = |cell: &Cell| {
                (cell.row + rows - origin.row) % rows * size.1
                    + (cell.col + cols - origin.col) % cols
            };
            Image { symmetry, size, cells: flipped.iter().map(shifted).collect() }
        })
    })
}

/// Those of `cells` on a torus that have none just above them or left of them; or failing that, all.
fn corners(cells: &[Cell], (rows, cols): (usize, usize)) -> Vec<Cell> {
    let mut follows = vec![false; rows * cols];
    for Cell { row, col } in cells {
        follows[(row + 1) % rows * cols + col] = true;
        follows[row * cols + (col + 1) % cols] = true;
    }
    let corners =
        Vec::from_iter(cells.iter().copied().filter(|it| !follows[it.row * cols + it.col]));
    if corners.is_empty() { cells.to_vec() } else { corners }
}
