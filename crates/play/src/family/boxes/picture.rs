//! Pictures of dots and boxes. A box is two units wide, so that each line has a unit of its own.

use rules::{
    Cell, Player,
    boxes::{self, Line},
};

use crate::{
    figure::{Anchor, Mark, Path, Scene, Spot, Style, Tint, Xy},
    record::Record,
};

const BOX: f32 = 2.0;
const LINE: f32 = 0.2;

pub fn draw(scene: &mut Scene, start: &boxes::Position, record: &Record, style: Style) {
    let now = &record.replayed(start);
    let far = dot(Cell::new(now.rows, now.cols));
    let table = Path::pad((0.0, 0.0), far, 0.5, 0.3);
    scene.ground.extend([table.clone().filled(Tint::Cell), table.stroked(Tint::Rule, 0.03)]);
    scene.include((-0.5, -0.5));
    scene.include((far.0 + 0.5, far.1 + 0.5));
    for (&square, &owner) in &now.owners {
        let ((x, y), [strong, soft]) = (dot(square), Tint::of(owner));
        let (middle, letter) = ((x + 1.0, y + 1.0), if owner == Player::First { 'A' } else { 'B' });
        scene.ground.push(Path::pad(middle, middle, 0.78, 0.15).filled(soft));
        scene.ground.push(Mark::text(letter, middle, 0.8, strong));
    }
    scene.ground.push(now.moves().map(path).collect::<Path>().stroked(Tint::Rule, 0.04));
    if style.labels {
        label(scene, now);
    }

    scene
        .pieces
        .push(start.drawn.iter().copied().map(path).collect::<Path>().stroked(Tint::Ink, LINE));
    for (index, turn) in record.turns().iter().enumerate() {
        let line = start.legal(&turn.step).expect("it was played before");
        let tint = Tint::of(turn.player)[0];
        scene.pieces.push(path(line).stroked(tint, LINE));
        if style.numbers || style.playable && index + 1 == record.turns().len() {
            let radius = if style.numbers { 0.34 } else { 0.2 };
            scene.pieces.push(Path::circle(middle(line), radius).filled(tint));
            scene.number(index, record, style, middle(line), Tint::Paper);
        }
    }
    let dots = boxes::Position::empty(now.rows + 1, now.cols + 1).boxes();
    scene
        .pieces
        .push(dots.map(|at| Path::circle(dot(at), 0.17)).collect::<Path>().filled(Tint::Ink));

    let lines: Vec<Line> = now.lines().collect();
    scene.spots = lines.iter().map(|&line| Spot { name: line.into(), at: middle(line) }).collect();
    if style.playable {
        let ghost = |line| path(line).stroked(Tint::of(record.mover())[0], LINE);
        scene.offer_spots(|index, _| {
            (!now.drawn.contains(&lines[index])).then(|| ghost(lines[index]))
        });
    }
}

fn label(scene: &mut Scene, position: &boxes::Position) {
    const SIZE: f32 = 0.4;
    for row in 0..=position.rows {
        let at = (-0.7, dot(Cell::new(row, 0)).1);
        scene.ground.push(Mark::anchored(row + 1, Anchor::End, at, SIZE, Tint::Label));
    }
    for col in 0..=position.cols {
        let at = (dot(Cell::new(0, col)).0, -0.9);
        scene.ground.push(Mark::text(Cell::column_name(col), at, SIZE, Tint::Label));
    }
    let [a, b] = [Player::First, Player::Second].map(|player| position.taken_by(player));
    let (x, y) = dot(Cell::new(position.rows, position.cols));
    // The score keeps its size on a screen, however far the board is shrunk.
    let size = (x.max(y) / 16.0).max(SIZE);
    let at = (x / 2.0, y + 0.7 + 0.7 * size);
    scene.ground.push(Mark::text(format!("A {a} : {b} B"), at, size, Tint::Ink));
    scene.include((at.0 - 3.0 * size, at.1));
    scene.include((at.0 + 3.0 * size, at.1 + 0.3 * size));
    scene.include((-1.1, -1.05));
}

fn dot(at: Cell) -> Xy {
    (at.col as f32 * BOX, at.row as f32 * BOX)
}

fn path(line: Line) -> Path {
    Path::through([dot(line.from), dot(line.to())])
}

fn middle(line: Line) -> Xy {
    let (from, to) = (dot(line.from), dot(line.to()));
    (from.0.midpoint(to.0), from.1.midpoint(to.1))
}
