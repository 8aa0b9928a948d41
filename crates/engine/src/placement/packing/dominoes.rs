//! A game of tiles that is Cram or Domineering under another name.

use rules::{
    Cell, Grid,
    packing::{self, Tiles, Wrap},
    placement::{CRAM, DOMINEERING, Move, Position, Side},
};

/// The same position in the game's own terms. Left is Vertical.
pub struct Dominoes {
    pub position: Position,
    /// Whether rows became columns, because Left's dominoes lay across.
    transposed: bool,
}

impl Dominoes {
    /// `position`, if its boards are flat and its tiles are those of Cram or of Domineering.
    pub fn of(position: &packing::Position) -> Option<Self> {
        let tiles = position.lists.tiles().filter(|tiles| tiles.wrap == Wrap::Flat)?;
        let shapes = |tiles: &Tiles| Side::BOTH.map(|side| tiles.of(side));
        let (own, mut wanted) =
            (shapes(tiles), shapes(&Tiles::dominoes(tiles.is_partisan(), Wrap::Flat)));
        let transposed = own != wanted;
        wanted.reverse();
        if transposed && own != wanted {
            return None;
        }
        let turn = |grid: Grid| match transposed {
            true => {
                Grid::from_fn(grid.cols(), grid.rows(), |cell| grid[Cell::new(cell.col, cell.row)])
            }
            false => grid,
        };
        let ruleset = if tiles.is_partisan() { &DOMINEERING } else { &CRAM };
        let boards = position.grids().into_iter().map(turn).collect();
        let (misere, mover) = (position.misere, position.mover);
        Some(Self {
            position: Position { misere, mover, ..Position::new(ruleset, boards) },
            transposed,
        })
    }

    /// The piece of `original` that `step` stands for.
    pub fn piece(&self, original: &packing::Position, step: &Move) -> Option<usize> {
        let turn =
            |&cell: &Cell| if self.transposed { Cell::new(cell.col, cell.row) } else { cell };
        let step = rules::Move::Cells {
            board: Some(step.board),
            cells: step.cells.iter().map(turn).collect(),
        };
        original.lists.piece(&original.lists.cells(&step).ok()?)
    }
}
