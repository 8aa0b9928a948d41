//! Harary's game on a rectangle or a torus.

use super::{Bias, Board, Goal, Layout, Plane, Position, Rule, Side, board::Terms};
use crate::{Cell, Grid, InputError, Setup, Square};

/// The options that an animal game takes.
pub const OPTIONS: &[&str] =
    &["shape", "weak", "avoid", "torus", "bias", "opening", "first", "moves"];

pub(super) fn parse(setup: &Setup) -> Result<Position, InputError> {
    setup.allow_only(OPTIONS)?;
    let no_shape = || InputError::about("shape", "an animal game needs a shape", "knobby");
    let goal = Goal::parse(setup.shape.as_deref().ok_or_else(no_shape)?)?;
    let (rule, first) = (Rule::of(setup)?, Side::named_first(setup)?);
    let text = setup.single_board("5x5")?;
    let (bias, is_plane) = (Bias::of(setup)?, text == "infinite");
    if bias != Bias::NONE && (is_plane || rule == Rule::Avoid) {
        let option = if bias.stones == [1, 1] { "opening" } else { "bias" };
        let cause =
            "turns of several stones are for the strong and the weak game on a finite board";
        return Err(InputError::about(option, cause, ""));
    } else if is_plane {
        if setup.torus {
            return Err(InputError::about("torus", "the plane has no edges to join", ""));
        }
        return Ok(Position::Plane(Plane::new(goal, rule, first.unwrap_or(Side::O))));
    }
    let grid = Grid::parse(text)?;
    grid.allow_only(&[Square::Free, Square::Filled, Square::O, Square::X], "'.O.|.X.|..#'")?;
    Board::biased_animal(&grid, goal, rule, setup.torus, first, bias).map(Position::Finite)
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
        Self::biased_animal(grid, goal, rule, torus, first, Bias::NONE)
    }

    /// Where the stone counts fit the bias, and `first` agrees, the game goes on from there,
    /// perhaps in mid-turn. Otherwise it starts on this board, with a whole turn of `first`.
    fn biased_animal(
        grid: &Grid,
        goal: Goal,
        rule: Rule,
        torus: bool,
        first: Option<Side>,
        bias: Bias,
    ) -> Result<Self, InputError> {
        Self::admit_size(grid.squares().len(), "19x19")?;
        // The list outlasts the free cells, wherever a deadline cuts it.
        let count = grid.cells_with(Square::Free).count() + bias.longest_turn();
        let counted =
            bias.plies_after(grid.squares()).map(|plies| Vec::from_iter(plies.take(count)));
        let plies = match (counted, first) {
            (Some(plies), _) if first.is_none_or(|first| first == plies[0]) => plies,
            (_, Some(first)) => bias.plies(first).take(count).collect(),
            (_, None) => return Err(unclear_turn(grid, bias)),
        };
        let sets = copies(grid, &goal, torus);
        let layout = Layout::Grid { rows: grid.rows(), cols: grid.cols(), goal, torus };
        let terms = Terms::alternating(layout, rule, sets, plies[0]);
        let plies = (bias != Bias::NONE).then_some(plies);
        Self::new(Terms { bias, plies, ..terms }, grid.squares().to_vec())
    }
}

fn unclear_turn(grid: &Grid, bias: Bias) -> InputError {
    let [o, x] = Side::BOTH.map(|side| grid.cells_with(side.stone()).count());
    let rule = match bias {
        Bias::NONE => "O moves when the counts are equal, and X when O has one more",
        _ => "no game that O began with such turns has these counts",
    };
    let cause = format!("the stones ({o} of O's, {x} of X's) do not say whose turn it is: {rule}");
    InputError::about("first", cause, "O")
}

/// Every copy of `goal` whose cells are distinct and none a hole.
fn copies(grid: &Grid, goal: &Goal, torus: bool) -> Vec<Vec<usize>> {
    let (rows, cols) = (grid.rows(), grid.cols());
    let (mut copies, mut copy) = (Vec::new(), Vec::new());
    for form in goal.forms() {
        for corner in grid.cells() {
            let place = |cell: &Cell| {
                let (row, col) = (corner.row + cell.row, corner.col + cell.col);
                let cell =
                    if torus { Cell::new(row % rows, col % cols) } else { Cell::new(row, col) };
                (grid.get(cell)? != Square::Filled).then_some(cell.row * cols + cell.col)
            };
            copy.clear();
            copy.extend(form.iter().map_while(place));
            copy.sort_unstable();
            copy.dedup();
            if copy.len() == form.len() {
                copies.push(copy.clone());
            }
        }
    }
    copies.sort_unstable();
    copies.dedup();
    copies
}
