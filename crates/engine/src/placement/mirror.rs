//! Mirror play, which settles positions of any size in normal play.
//!
//! - Two regions that are each other's negative cancel: answer each move by its image in the other.
//!   In an impartial game any congruent regions are; in a partisan game, those a quarter turn apart.
//! - In an impartial game, a region that is its own half-turn image is zero if no move can touch
//!   its own image, for then the image of every move is a legal answer.

use std::borrow::Cow;

use rules::{
    Cell, Grid, Square,
    placement::{Move, NIMBI, Offset, Piece, Position, Region, Ruleset, Side, regions},
};
use rustc_hash::FxHashMap;

use crate::{Budget, Stop, memory::Reservation};

/// `position` with the regions filled in that mirror play shows to be worth nothing.
pub fn essence<'a>(position: &'a Position, budget: &Budget) -> Result<Cow<'a, Position>, Stop> {
    let mut essence = Cow::Borrowed(position);
    if position.misere {
        return Ok(essence);
    }
    let _held = room_to_split(position, budget)?;
    let ruleset = position.ruleset;
    let mut fill = |board: usize, region: &Region| {
        let grid = &mut essence.to_mut().boards[board];
        region
            .grid
            .cells_with(Square::Free)
            .for_each(|cell| grid[region.on_board(cell)] = Square::Filled);
    };
    let mut unpaired: FxHashMap<Grid, Vec<(usize, Region)>> = FxHashMap::default();
    for (board, grid) in position.boards.iter().enumerate() {
        let regions = regions(grid);
        let alone = position.boards.len() == 1 && regions.len() == 1;
        for region in regions {
            budget.check()?;
            let grid = &region.grid;
            if !ruleset.partisan && is_own_image(grid) && !can_touch_image(ruleset, grid) {
                fill(board, &region);
                continue;
            } else if alone {
                break;
            }
            let (mut own, mut negative) = (least_flip(grid), least_flip(&transposed(grid)));
            if !ruleset.partisan {
                own = own.min(negative);
                negative = own.clone();
            }
            match unpaired.get_mut(&negative).and_then(Vec::pop) {
                Some((other_board, other)) => {
                    fill(board, &region);
                    fill(other_board, &other);
                }
                None => unpaired.entry(own).or_default().push((board, region)),
            }
        }
    }
    Ok(essence)
}

/// Reserves memory for the regions of boards that are large enough to matter.
pub fn room_to_split(position: &Position, budget: &Budget) -> Result<Reservation, Stop> {
    const BYTES_A_CELL: usize = 64;
    let cells: usize = position.boards.iter().map(|grid| grid.squares().len()).sum();
    budget.memory().reserve(BYTES_A_CELL * cells.saturating_sub(1 << 14))
}

/// The regions of all the boards.
pub fn all_regions(position: &Position) -> Vec<Grid> {
    position.boards.iter().flat_map(regions).map(|region| region.grid).collect()
}

/// A move in the centre of a board after which mirror play wins, in an impartial game.
pub fn opening(position: &Position, budget: &Budget) -> Result<Option<Move>, Stop> {
    if position.misere || position.ruleset.partisan {
        return Ok(None);
    }
    for (board, grid) in position.boards.iter().enumerate().filter(|(_, grid)| is_own_image(grid)) {
        // Either a line cuts the board in two, or a small piece takes the cells that spoil the mirror.
        let allowed = (position.ruleset.sizes)(grid.rows().max(grid.cols()));
        let sizes = [grid.rows(), grid.cols(), *allowed.start()]
            .into_iter()
            .filter(|size| allowed.contains(size));
        let pieces = sizes.flat_map(|size| (position.ruleset.pieces)(Side::Vertical, size));
        for cells in pieces.filter_map(|piece| centred(&piece, grid)) {
            let step = Move { board, cells };
            if essence(&position.after(&step), budget)?.boards.iter().all(is_full) {
                return Ok(Some(step));
            }
        }
    }
    Ok(None)
}

/// The cells of `piece` when its first and last are each other's image, if it may go there.
fn centred(piece: &Piece, grid: &Grid) -> Option<Vec<Cell>> {
    let &(down, right) = piece.covers.last()?;
    let twice = Cell::new(grid.rows() - 1, grid.cols() - 1).shifted(-down, -right)?;
    let even = twice.row % 2 == 0 && twice.col % 2 == 0;
    piece.placed(grid, even.then_some(Cell::new(twice.row / 2, twice.col / 2))?)
}

fn is_full(grid: &Grid) -> bool {
    !grid.squares().contains(&Square::Free)
}

fn is_own_image(grid: &Grid) -> bool {
    grid.squares().iter().eq(grid.squares().iter().rev())
}

/// A cell and its image are as far apart, modulo 2, as opposite corners are. A move can touch its
/// image only if two of the cells that it depends on are so too.
fn can_touch_image(ruleset: &Ruleset, grid: &Grid) -> bool {
    let class = |(down, right): Offset| 2 * (down & 1) + (right & 1);
    let apart = class((grid.rows() as isize - 1, grid.cols() as isize - 1));
    // Nimbi's runs meet the same classes whatever their length, so two cells speak for them all.
    let longest = if *ruleset == NIMBI { 2 } else { grid.rows().max(grid.cols()) };
    ruleset.pieces_for(Side::Vertical, longest, longest).any(|piece| {
        let classes =
            piece.covers.iter().chain(&piece.stops).fold(0, |set, &at| set | 1 << class(at));
        (0..4).any(|one| classes >> one & classes >> (one ^ apart) & 1 != 0)
    })
}

pub fn transposed(grid: &Grid) -> Grid {
    Grid::from_fn(grid.cols(), grid.rows(), |cell| grid[Cell::new(cell.col, cell.row)])
}

pub fn least_flip(grid: &Grid) -> Grid {
    if grid.is_empty() {
        return grid.clone();
    }
    let (rows, cols) = (grid.rows(), grid.cols());
    let flip = |(over, across): (bool, bool)| -> Grid {
        Grid::from_fn(rows, cols, |Cell { row, col }| -> Square {
            grid[Cell::new(
                if over { rows - 1 - row } else { row },
                if across { cols - 1 - col } else { col },
            )]
        })
    };
    [(false, true), (true, false), (true, true)].into_iter().map(flip).fold(grid.clone(), Grid::min)
}
