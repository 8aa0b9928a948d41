//! Playing the two strategies against a slider.

#[cfg(test)]
mod tests;

use check::pursuit::{Pen, SliderTrap};
use rules::pursuit::{Board, Piece, Point, Position};

/// The cells to eat first, after `spent` quads of this strategy.
pub fn targets(trap: SliderTrap, position: &Position, spent: u64) -> Vec<Point> {
    match trap {
        SliderTrap::Chase(_) => chase(position),
        SliderTrap::Box(pen) => box_targets(pen, position, spent.into()),
    }
}

/// The strategy in a sentence.
pub fn summary(trap: SliderTrap) -> String {
    match trap {
        SliderTrap::Chase(turns) => format!(
            "The eater keeps the piece to one line and halves its room, which traps it within \
                 {turns} turns; the arithmetic was checked."
        ),
        SliderTrap::Box(Pen { radius, wall, .. }) => format!(
            "The eater keeps the piece inside a box of side {} with a wall of {wall} at each \
                 corner; the arithmetic was checked.",
            2 * radius + 1
        ),
    }
}

/// Every cell next to the piece but one, which is on its line, on the side with less room.
fn chase(position: &Position) -> Vec<Point> {
    let directions = position.piece.directions();
    let room = |direction: Point| {
        let Board::Plane(eaten) = &position.board else { return i128::MAX };
        let steps = eaten.iter().map(|&stone| (stone, position.runner.distance(stone)));
        let ahead = steps.filter(|&(stone, steps)| position.runner + direction * steps == stone);
        ahead.map(|(_, steps)| steps).min().unwrap_or(i128::MAX)
    };
    let open =
        std::cmp::min_by_key(directions[0], directions[0] * -1, |&direction| room(direction));
    directions.iter().filter(|&&step| step != open).map(|&step| position.runner + step).collect()
}

/// The cell with the box's coordinates `own`.
fn cell(pen: Pen, own: Point) -> Point {
    pen.centre + if pen.turned { Point::new(own.row + own.col, own.col - own.row) } else { own }
}

/// The box's coordinates of a step, or of a cell less the centre.
fn in_box(pen: Pen, step: Point) -> Point {
    let turned = Point::new((step.row - step.col) / 2, (step.row + step.col) / 2);
    if pen.turned { turned } else { step }
}

/// The stones of the four walls, numbered from 0.
fn stone(pen: Pen, number: i128) -> Point {
    let (row, col) = [(-1, -1), (-1, 1), (1, -1), (1, 1)][(number % 4) as usize];
    cell(pen, Point::new(row * pen.radius, col * (pen.radius - 1 - number / 4)))
}

/// The cells of the border that a piece on `from` attacks, leaving out the walls.
fn attacked(pen: Pen, piece: Piece, from: Point) -> Vec<Point> {
    let from = in_box(pen, from - pen.centre);
    let to_side = |at: i128, step: i128| if step == 0 { i128::MAX } else { pen.radius - at * step };
    let mut cells = Vec::new();
    for step in piece.directions().into_iter().map(|step| in_box(pen, step)) {
        let steps = to_side(from.row, step.row).min(to_side(from.col, step.col));
        let to = from + step * steps;
        let from_corner = pen.radius - to.col.abs();
        let is_wall = to.row.abs() == pen.radius && (1..=pen.wall).contains(&from_corner);
        if steps <= piece.range().into() && !is_wall {
            cells.push(cell(pen, to));
        }
    }
    cells
}

/// The next stones of the walls, and once those stand, what the piece attacks.
fn box_targets(pen: Pen, position: &Position, spent: i128) -> Vec<Point> {
    let unbuilt = spent..(4 * pen.wall).min(spent + i128::from(position.quads));
    if unbuilt.is_empty() {
        attacked(pen, position.piece, position.runner)
    } else {
        unbuilt.map(|number| stone(pen, number)).collect()
    }
}
