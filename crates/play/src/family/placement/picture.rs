//! Pictures of placement games, with a plus between the boards of a sum.

use rules::placement;

use crate::{
    family::pieces::{board, centres, choice, piece, sum_of_sheets},
    figure::{Choice, Pick, Scene, Style, sheet},
    record::Record,
};

pub fn draw(scene: &mut Scene, start: &placement::Position, record: &Record, style: Style) {
    let sizes: Vec<_> = start.boards.iter().map(|grid| (grid.rows(), grid.cols())).collect();
    let sheets = sum_of_sheets(scene, sizes, style);
    let mut first_spots = Vec::new();
    for (index, (sheet, grid)) in sheets.iter().zip(&start.boards).enumerate() {
        first_spots.push(scene.spots.len());
        let name = |cell| start.name(&placement::Move { board: index, cells: vec![cell] });
        board(scene, *sheet, grid, style, name);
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
