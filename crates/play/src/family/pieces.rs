//! Boards and pieces, for the games in which pieces cover cells.
//!
//! One player's pieces are solid and the other's are outlined, so colour is not all that parts them.

use rules::{Cell, Grid, Move, Player, Square};

use crate::{
    figure::{Choice, Path, Scene, Style, Tint, Xy, sheet::Sheet},
    record::Record,
};

/// How far a piece reaches from the centres of its cells.
const REACH: f32 = 0.42;

pub fn board(
    scene: &mut Scene,
    sheet: Sheet,
    grid: &Grid,
    style: Style,
    name: impl Fn(Cell) -> Move,
) {
    sheet.rule(
        scene,
        Some(sheet.squares(grid.cells_with(Square::Filled)).filled(Tint::Hole)),
        name,
    );
    sheet.frame(scene, false);
    if style.labels {
        sheet.label(scene);
    }
}

pub fn centres(sheet: Sheet, cells: &[Cell]) -> Vec<Xy> {
    cells.iter().map(|&cell| sheet.centre(cell)).collect()
}

/// Draws the piece of the turn with this index.
pub fn piece(scene: &mut Scene, centres: &[Xy], turn: usize, record: &Record, style: Style) {
    let [strong, soft] = Tint::of(record.turns()[turn].player);
    let outlined = strong == Tint::Two;
    scene.pieces.push(Path::tile(centres, REACH).filled(strong));
    scene.pieces.extend(outlined.then(|| Path::tile(centres, REACH - 0.07).filled(soft)));
    let (first, last) = (centres[0], centres[centres.len() - 1]);
    let middle = match centres.iter().all(|at| at.0 == first.0 || first.1 == last.1) {
        true => (first.0.midpoint(last.0), first.1.midpoint(last.1)),
        false => centres[centres.len() / 2],
    };
    scene.number(turn, record, style, middle, if outlined { strong } else { Tint::Paper });
}

pub fn choice(
    name: Move,
    sheet: Sheet,
    first_spot: usize,
    cells: &[Cell],
    mover: Player,
) -> Choice {
    let spots = cells.iter().map(|cell| first_spot + cell.row * sheet.cols + cell.col).collect();
    let ghost = Path::tile(&centres(sheet, cells), REACH).filled(Tint::of(mover)[0]);
    Choice { name, spots, ghost, piece: None }
}
