//! A grid, drawn and in words.

use std::fmt::Write;

use rules::{Cell, Grid, Square};

use crate::picture::STAR;

/// The longest side of a board that is drawn.
pub const LARGEST_SIDE: usize = 64;

/// The board with its labels, and a star on each free cell in `marked`. A board too large for a
/// screen draws as nothing.
pub fn draw_grid(grid: &Grid, marked: &[Cell]) -> String {
    if grid.rows().max(grid.cols()) > LARGEST_SIDE {
        return String::new();
    }
    let (margin, width) = (grid.rows().to_string().len(), Cell::column_name(grid.cols() - 1).len());
    let mut text = " ".repeat(margin);
    for col in 0..grid.cols() {
        _ = write!(text, " {:>width$}", Cell::column_name(col));
    }
    for cell in grid.cells() {
        if cell.col == 0 {
            _ = write!(text, "\n{:>margin$}", cell.row + 1);
        }
        text += &"  "[..width];
        text.push(if grid.is_free(cell) && marked.contains(&cell) {
            STAR
        } else {
            grid[cell].symbol()
        });
    }
    text + "\n"
}

/// Whether something stands on `grid` that its diagram does not show.
pub fn is_hidden(grid: &Grid) -> bool {
    grid.rows().max(grid.cols()) > LARGEST_SIDE && !grid.is_empty()
}

/// `2x3`, or `2x3 (1 filled)`.
pub fn size(grid: &Grid) -> String {
    match grid.squares().iter().filter(|&&square| square == Square::Filled).count() {
        0 => format!("{}x{}", grid.rows(), grid.cols()),
        filled => format!("{}x{} ({filled} filled)", grid.rows(), grid.cols()),
    }
}
