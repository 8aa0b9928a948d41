//! Pictures of the games in which pieces cover cells.
//!
//! One player's pieces are solid and the other's are outlined, so colour is not all that parts them.

use rules::{Cell, Game, Grid, Move, Player, Position, Square, pentominoes, placement};

use super::{
    Choice, Path, Pick, Scene, Style, Tint, Xy,
    sheet::{self, Sheet},
};
use crate::record::Record;

/// How far a piece reaches from the centres of its cells.
const REACH: f32 = 0.42;

pub fn draw(scene: &mut Scene, start: &placement::Position, record: &Record, style: Style) {
    let sizes: Vec<_> = start.boards.iter().map(|grid| (grid.rows(), grid.cols())).collect();
    let sheets = Sheet::arrange(&sizes, style);
    let mut first_spots = Vec::new();
    for (number, (sheet, grid)) in (1..).zip(sheets.iter().zip(&start.boards)) {
        first_spots.push(scene.spots.len());
        let name = |cell| start.name(&placement::Move { board: number - 1, cells: vec![cell] });
        board(scene, *sheet, grid, style, name);
        if sheets.len() > 1 && style.labels {
            sheet.title(scene, format!("#{number}"));
        }
    }

    let mut now = start.clone();
    let side = |now: &placement::Position| now.mover.expect("a record settles who starts");
    for (index, turn) in record.turns().iter().enumerate() {
        let step = now.legal(&turn.step, side(&now)).expect("it was played before");
        piece(scene, &centres(sheets[step.board], &step.cells), index, record, style);
        now.apply(&step);
    }

    scene.pictures = now.boards.iter().map(sheet::picture).collect();
    if style.playable {
        scene.offer(now.moves(side(&now)).map(|step| {
            let (sheet, first_spot) = (sheets[step.board], first_spots[step.board]);
            choice(now.name(&step), sheet, first_spot, &step.cells, record.mover())
        }));
        // Where one move lies within another, no cell can stand for either.
        let single = |choice: &&Choice| choice.spots.len() == 1;
        let singles: Vec<_> = scene.choices.iter().filter(single).map(|it| it.spots[0]).collect();
        let mut longer = scene.choices.iter().filter(|choice| !single(choice));
        if longer.any(|choice| singles.binary_search(&choice.spots[0]).is_ok()) {
            scene.pick = Pick::Ends;
        }
    }
}

pub fn draw_pentominoes(
    scene: &mut Scene,
    start: &pentominoes::Position,
    record: &Record,
    style: Style,
) {
    let Position::Pentominoes(now) = record.now() else { unreachable!("a game keeps its family") };
    let sheet = Sheet::alone(start.board.rows(), start.board.cols());
    board(scene, sheet, &start.board, style, |cell| Move::of_cells([cell]));
    for (index, step) in now.placed.iter().enumerate() {
        piece(scene, &centres(sheet, &step.cells), index, record, style);
    }
    scene.pictures = vec![sheet::picture(&now.board)];
    if style.playable {
        scene.offer(now.moves().map(|step| Choice {
            piece: Some(step.piece.letter()),
            ..choice(step.into(), sheet, 0, &step.cells, record.mover())
        }));
    }
}

fn board(scene: &mut Scene, sheet: Sheet, grid: &Grid, style: Style, name: impl Fn(Cell) -> Move) {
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

fn centres(sheet: Sheet, cells: &[Cell]) -> Vec<Xy> {
    cells.iter().map(|&cell| sheet.centre(cell)).collect()
}

/// Draws the piece of the turn with this index.
fn piece(scene: &mut Scene, centres: &[Xy], turn: usize, record: &Record, style: Style) {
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

fn choice(name: Move, sheet: Sheet, first_spot: usize, cells: &[Cell], mover: Player) -> Choice {
    let spots = cells.iter().map(|cell| first_spot + cell.row * sheet.cols + cell.col).collect();
    let ghost = Path::tile(&centres(sheet, cells), REACH).filled(Tint::of(mover)[0]);
    Choice { name, spots, ghost, piece: None }
}
