//! A grid, drawn and in words.

use std::fmt::Write;

use rules::{Cell, Grid, Move, Square};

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

/// The boards of a sum, with the move `marked` starred.
pub fn draw_sum(boards: &[Grid], marked: Option<&Move>) -> String {
    let draw = |(index, grid)| match marked {
        Some(Move::Cells { board, cells }) if board.unwrap_or(0) == index => draw_grid(grid, cells),
        _ => draw_grid(grid, &[]),
    };
    numbered(boards.iter().enumerate().map(draw).collect())
}

/// The pictures of several boards, each under its number. Empty ones are left out.
pub fn numbered(mut pictures: Vec<String>) -> String {
    if pictures.len() == 1 {
        return pictures.swap_remove(0);
    }
    let drawn = (1..).zip(pictures).filter(|(_, picture)| !picture.is_empty());
    Vec::from_iter(drawn.map(|(board, picture)| format!("Board {board}\n{picture}"))).join("\n")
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
