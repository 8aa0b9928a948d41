//! Pictures of placement games, with a plus between the boards of a sum.

use rules::placement;

use crate::{
    family::pieces::{board, centres, choice, piece},
    figure::{
        Choice, Mark, Pick, Scene, Style, Tint,
        sheet::{self, Sheet},
    },
    record::Record,
};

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
        if let Some(next) = sheets.get(number) {
            let height = sheet.rows.min(next.rows) as f32;
            let at = (sheet.far().0 + 0.4, sheet.corner.1 + height / 2.0);
            scene.ground.push(Mark::text('+', at, 0.55, Tint::Ink));
            scene.include((at.0 + 0.2, at.1));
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
