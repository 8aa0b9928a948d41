//! Playing Domineering on past a cut, by the values of its pieces.

use std::collections::BTreeMap;

use check::{
    Limits,
    placement::{Cut, Goal, Values, simplified},
};
use rules::{
    Cell, Grid, Square,
    placement::{Move, Position, Side, regions},
};

/// A cut, laid over a game in which the victim is to move.
pub struct Overlay {
    cut: Cut,
    /// The board and cell of the cut that each cell of the game stands for. The game's other
    /// regions are twins, which cancel.
    places: BTreeMap<(usize, Cell), (usize, Cell)>,
    values: Values,
}

impl Overlay {
    /// Matches each region of `cut` with an image of it in `game`.
    pub fn new(cut: Cut, game: &Position) -> Option<Self> {
        let all_regions = |position: &Position| -> Vec<_> {
            let of_board =
                |(board, grid)| regions(grid).into_iter().map(move |region| (board, region));
            position
                .boards
                .iter()
                .enumerate()
                .flat_map(of_board)
                .filter(|(_, it)| it.grid.squares().len() > 1)
                .collect()
        };
        let (mut unmatched, mut places) = (all_regions(game), BTreeMap::new());
        let turned = game.mover == Some(Side::Vertical);
        for (board, region) in all_regions(&cut.position) {
            let (rows, cols) = (region.grid.rows(), region.grid.cols());
            // The cell of `region` that a cell of one of its images comes from.
            let source = |flip: usize, cell: Cell| {
                let (row, col) = if turned { (cell.col, cell.row) } else { (cell.row, cell.col) };
                Cell::new([row, rows - 1 - row][flip / 2], [col, cols - 1 - col][flip % 2])
            };
            let (height, width) = if turned { (cols, rows) } else { (rows, cols) };
            let (flip, index) = (0..4).find_map(|flip| {
                let image = Grid::from_fn(height, width, |cell| region.grid[source(flip, cell)]);
                Some((flip, unmatched.iter().position(|(_, other)| other.grid == image)?))
            })?;
            let (game_board, image) = unmatched.swap_remove(index);
            for cell in image.grid.cells_with(Square::Free) {
                places.insert(
                    (game_board, image.on_board(cell)),
                    (board, region.on_board(source(flip, cell))),
                );
            }
        }
        Some(Self { cut, places, values: Values::by_search() })
    }

    /// Whether the victim, to move after `step` in `game`, still loses both the pieces and the twins.
    pub fn survives(&mut self, game: &Position, step: &Move) -> bool {
        let mut twins = game.after(step);
        for (&(board, cell), &(cut_board, cut_cell)) in &self.places {
            self.cut.position.boards[cut_board][cut_cell] = twins.boards[board][cell];
            twins.boards[board][cell] = Square::Filled;
        }
        let unlimited = Limits::new(usize::MAX, None, Default::default());
        simplified(&twins, Goal::Loses).boards.is_empty()
            && self.cut.holds(&mut self.values, &unlimited).is_ok_and(|holds| holds)
    }
}
