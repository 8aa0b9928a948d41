//! Harary's game on a rectangle or a torus.

use std::collections::BTreeSet;

use super::{Board, Goal, Layout, Plane, Position, Rule, Side, board::Terms};
use crate::{Cell, Grid, InputError, Setup, Square};

/// The options that an animal game takes.
pub const OPTIONS: &[&str] = &["shape", "weak", "avoid", "torus", "first", "moves"];

pub(super) fn parse(setup: &Setup) -> Result<Position, InputError> {
    setup.allow_only(OPTIONS)?;
    let no_shape = || InputError::about("shape", "an animal game needs a shape", "knobby");
    let goal = Goal::parse(setup.shape.as_deref().ok_or_else(no_shape)?)?;
    let (rule, first) = (Rule::of(setup)?, Side::named_first(setup)?);
    let text = setup.single_board("5x5")?;
    if text == "infinite" {
        if setup.torus {
            return Err(InputError::about("torus", "the plane has no edges to join", ""));
        }
        return Ok(Position::Plane(Plane::new(goal, rule, first.unwrap_or(Side::O))));
    }
    let grid = Grid::parse(text)?;
    grid.allow_only(&[Square::Free, Square::Filled, Square::O, Square::X], "'.O.|.X.|..#'")?;
    Board::animal(&grid, goal, rule, setup.torus, first).map(Position::Finite)
}

impl Board {
    /// An animal game on `grid`. Unless `first` says who is to move, the stone counts must.
    pub fn animal(
        grid: &Grid,
        goal: Goal,
        rule: Rule,
        torus: bool,
        first: Option<Side>,
    ) -> Result<Self, InputError> {
        Self::admit_size(grid.squares().len(), "19x19")?;
        let Some(first) = first.or(mover_by_count(grid.squares())) else {
            let [o, x] = [Square::O, Square::X].map(|stone| grid.cells_with(stone).count());
            let cause = format!(
                "the stones ({o} of O's, {x} of X's) do not say whose turn it is: O moves when the \
                 counts are equal, and X when O has one more"
            );
            return Err(InputError::about("first", cause, "O"));
        };
        let sets = copies(grid, &goal, torus);
        let layout = Layout::Grid { rows: grid.rows(), cols: grid.cols(), goal, torus };
        Self::new(Terms::alternating(layout, rule, sets, first), grid.squares().to_vec())
    }
}

/// Whose turn the stone counts say it is.
pub(super) fn mover_by_count(squares: &[Square]) -> Option<Side> {
    let count = |stone| squares.iter().filter(|&&square| square == stone).count();
    Side::BOTH.get(count(Square::O).checked_sub(count(Square::X))?).copied()
}

/// Every copy of `goal` whose cells are distinct and none a hole.
fn copies(grid: &Grid, goal: &Goal, torus: bool) -> Vec<Vec<usize>> {
    let (rows, cols) = (grid.rows(), grid.cols());
    let mut copies = BTreeSet::new();
    for form in goal.forms() {
        for corner in grid.cells() {
            let place = |cell: &Cell| {
                let (row, col) = (corner.row + cell.row, corner.col + cell.col);
                let cell =
                    if torus { Cell::new(row % rows, col % cols) } else { Cell::new(row, col) };
                (grid.get(cell)? != Square::Filled).then_some(cell.row * cols + cell.col)
            };
            let copy: BTreeSet<usize> = form.iter().filter_map(place).collect();
            if copy.len() == form.len() {
                copies.insert(Vec::from_iter(copy));
            }
        }
    }
    Vec::from_iter(copies)
}
