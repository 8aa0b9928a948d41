//! A cut as a proof draws it: a letter for each piece, turned so that Vertical is the winner.

use rules::{Cell, Grid, placement::Side};

use super::{
    Solver,
    packing::Packing,
    workshop::{Task, Widest},
};
use crate::{Budget, Stop, bits::Bits, placement::mirror::transposed};

impl Solver {
    /// The picture of a cut by which `loser`, to move, loses the sum of `boards`, if the bound finds one.
    pub fn cut(
        &mut self,
        boards: &[Grid],
        loser: Side,
        budget: &Budget,
    ) -> Result<Option<String>, Stop> {
        let turned =
            |grid: &Grid| if loser == Side::Horizontal { grid.clone() } else { transposed(grid) };
        let boards: Vec<_> = boards.iter().map(turned).collect();
        let boards: Vec<_> = boards.iter().collect();
        let packing = Packing::new(&boards);
        if packing.bits() > Widest::WIDTH as usize {
            return Ok(None);
        }
        let grid = &packing.grid(&boards);
        let task = Task { grid, number: 0, mover: Side::Horizontal, patience: u64::MAX };
        let Some(pieces) = self.workshop(budget)?.refutation(task, budget)? else {
            return Ok(None);
        };

        // Cells that the pieces leave out are on their own, and keep the last letter. Pieces that
        // share a letter and touch become one, which does Vertical no harm.
        let row = |grid: &Grid, row| {
            (0..grid.cols())
                .map(|col| if grid.is_free(Cell::new(row, col)) { 'z' } else { '#' })
                .collect()
        };
        let mut pictures: Vec<Vec<Vec<char>>> = boards
            .iter()
            .map(|grid| (0..grid.rows()).map(|index| row(grid, index)).collect())
            .collect();
        for (piece, letter) in pieces.iter().zip(('a'..='y').chain('A'..='Z').cycle()) {
            for (board, cell) in piece.iter().filter_map(|&cell| packing.locate(&boards, cell)) {
                pictures[board][cell.row][cell.col] = letter;
            }
        }
        let text =
            |rows: Vec<Vec<char>>| rows.iter().map(String::from_iter).collect::<Vec<_>>().join("|");
        Ok(Some(pictures.into_iter().map(text).collect::<Vec<_>>().join("+")))
    }
}
