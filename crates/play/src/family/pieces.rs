//! Boards, pieces and a rule of thumb, for the games in which pieces cover cells.
//!
//! One player's pieces are solid and the other's are outlined, so colour is not all that parts them.

use rules::{Cell, Grid, Move, Player, Square, placement::Placement};

use super::seam::{MAX_MOVES, by_merit};
use crate::{
    deadline::Deadline,
    figure::{Choice, Mark, Path, Scene, Style, Tint, Xy, sheet::Sheet},
    record::Record,
};

/// How far a piece reaches from the centres of its cells.
pub const REACH: f32 = 0.42;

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
    outlined_piece(
        scene,
        |reach| Path::tile(centres, reach),
        &[middle(centres)],
        turn,
        record,
        style,
    );
}

/// The same for a piece that has this `outline` at each reach, with its number at each of `middles`.
pub fn outlined_piece(
    scene: &mut Scene,
    outline: impl Fn(f32) -> Path,
    middles: &[Xy],
    turn: usize,
    record: &Record,
    style: Style,
) {
    let [strong, soft] = Tint::of(record.turns()[turn].player);
    let outlined = strong == Tint::Two;
    scene.pieces.push(outline(REACH).filled(strong));
    scene.pieces.extend(outlined.then(|| outline(REACH - 0.07).filled(soft)));
    for &middle in middles {
        scene.number(turn, record, style, middle, if outlined { strong } else { Tint::Paper });
    }
}

/// A point in the middle of the piece on these cells.
pub fn middle(centres: &[Xy]) -> Xy {
    let (first, last) = (centres[0], centres[centres.len() - 1]);
    match centres.iter().all(|at| at.0 == first.0 || first.1 == last.1) {
        true => (first.0.midpoint(last.0), first.1.midpoint(last.1)),
        false => centres[centres.len() / 2],
    }
}

/// Sheets of these sizes for the boards of a sum, numbered, and with a plus between them.
pub fn sum_of_sheets(scene: &mut Scene, sizes: Vec<(usize, usize)>, style: Style) -> Vec<Sheet> {
    let sheets = Sheet::arrange(&sizes, style);
    for (number, sheet) in (1..).zip(&sheets) {
        if sheets.len() > 1 && style.labels {
            sheet.title(scene, format!("#{number}"));
        }
        if let Some(next) = sheets.get(number) {
            let height = sheet.rows.min(next.rows) as f32;
            let at = (sheet.far().0 + 0.4, sheet.corner.1 + height / 2.0);
            scene.ground.push(Mark::text('+', at, 0.55, Tint::Ink));
            scene.include((at.0 + 0.2, at.1));
        }
    }
    sheets
}

/// The legal moves, best first: keep moves for oneself, and take them from the opponent. In an impartial
/// game it is better still to leave a position that `is_symmetric`.
pub fn ranked_by_moves_left<P: Placement>(
    position: &P,
    deadline: Deadline,
    is_symmetric: impl Fn(&P) -> bool,
) -> Vec<Move> {
    /// Counting moves beyond this many would take longer than it is worth.
    const MAX_COUNT: usize = 4 * MAX_MOVES;
    let side = position.mover().expect("a record settles who starts");
    let merit = |step: &P::Move| {
        let next = position.after(step);
        let count = |side| next.moves(side).take(MAX_COUNT).count() as f64;
        let replies = count(side.opponent());
        let own = if position.is_partisan() { count(side) } else { 0.0 };
        let can_mirror = !position.is_partisan() && is_symmetric(&next);
        match position.is_misere() {
            true if replies == 0.0 => f64::MIN,
            true => replies - own,
            false if replies == 0.0 => f64::MAX,
            false => own - replies + if can_mirror { MAX_COUNT as f64 } else { 0.0 },
        }
    };
    by_merit(position.moves(side), deadline, merit).iter().map(|step| position.name(step)).collect()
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
