//! Pictures of quadraphage. On the plane the view follows the piece.

use std::collections::HashMap;

use rules::{
    Cell, Player,
    pursuit::{self, Board, Piece, Point, Slider},
};

use crate::{
    figure::{
        Anchor, Mark, Path, Pick, Scene, Spot, Style, Tint, Xy, glyph,
        sheet::{self, LABEL, Sheet},
    },
    record::Record,
};

/// The cells in view.
#[derive(Clone, Copy)]
struct Window {
    sheet: Sheet,
    /// The point at the top left.
    origin: Point,
}

impl Window {
    fn point(self, cell: Cell) -> Point {
        self.origin + cell.into()
    }

    fn centre(self, point: Point) -> Option<Xy> {
        let in_view = |cell: &Cell| cell.row < self.sheet.rows && cell.col < self.sheet.cols;
        (point - self.origin).cell().filter(in_view).map(|cell| self.sheet.centre(cell))
    }
}

pub fn draw(scene: &mut Scene, start: &pursuit::Position, record: &Record, style: Style) {
    let now = &record.replayed(start);
    // The description says where the piece began, which the picture may have left behind.
    scene.title =
        scene.title.replace(&format!(" on {} against", start.board.name(start.runner)), " against");
    let window = lay(scene, now, style);
    let mut points: Vec<Point> = window.sheet.cells().map(|cell| window.point(cell)).collect();

    let (mut trail, mut turn_of) = (vec![start.runner], HashMap::new());
    for (index, turn) in record.turns().iter().enumerate() {
        let cells = now.board.points(&turn.step).into_iter().flatten();
        match turn.player {
            Player::Runner => trail.extend(cells),
            _ => turn_of.extend(cells.map(|cell| (cell, index))),
        }
    }
    let leg =
        |ends: &[Point]| Some(Path::through([window.centre(ends[0])?, window.centre(ends[1])?]));
    let stops = trail.iter().filter_map(|&point| window.centre(point));
    scene.pieces.push(trail.windows(2).filter_map(leg).collect::<Path>().dashed(Tint::One, 0.05));
    scene.pieces.push(stops.map(|at| Path::circle(at, 0.09)).collect::<Path>().filled(Tint::One));
    for (cell, point) in
        window.sheet.cells().zip(&points).filter(|(_, at)| !now.board.is_free(**at))
    {
        let at = window.sheet.centre(cell);
        scene.pieces.push(quad(at));
        turn_of.get(point).inspect(|&&turn| scene.number(turn, record, style, at, Tint::Paper));
    }
    let home = window.centre(now.runner).expect("the view holds the piece");
    scene.pieces.push(Path::circle(home, 0.46).filled(Tint::OneSoft));
    scene.pieces.push(figure(now.piece, home));

    if let Board::Plane(eaten) = &now.board {
        let unseen = eaten.iter().filter(|&&point| window.centre(point).is_none()).count();
        if style.labels {
            let beyond =
                if unseen > 0 { format!(", {unseen} eaten out of view") } else { String::new() };
            let (place, far) = (now.board.name(now.runner), window.sheet.far());
            let at = (far.0 / 2.0, far.1 + 1.3);
            scene.ground.push(Mark::text(
                format!("At {place}{beyond}"),
                at,
                1.3 * LABEL,
                Tint::Ink,
            ));
            scene.include((at.0, at.1 + 0.1));
        }
        if style.playable && matches!(now.piece, Piece::Slider(..)) {
            points.extend(long_slides(scene, now, window, style));
        }
    }
    if style.playable && now.victor().is_none() {
        offer(scene, now, &points);
    }
}

/// Draws the empty board, with the cells of escape shaded.
fn lay(scene: &mut Scene, now: &pursuit::Position, style: Style) -> Window {
    let radius = style.radius();
    let window = match &now.board {
        Board::Finite(grid) => {
            scene.pictures = Vec::from_iter(now.grid().map(|grid| sheet::picture(&grid)));
            Window { sheet: Sheet::alone(grid.rows(), grid.cols()), origin: Point::default() }
        }
        Board::Plane(_) => Window {
            sheet: Sheet::alone(2 * radius + 1, 2 * radius + 1),
            origin: now.runner - Point::new(1, 1) * radius as i128,
        },
    };
    let (sheet, on_plane) = (window.sheet, matches!(now.board, Board::Plane(_)));
    let goals = sheet.squares(sheet.cells().filter(|&cell| now.is_goal(window.point(cell))));
    sheet.rule(scene, Some(goals.filled(Tint::Goal)), |cell| now.board.name(window.point(cell)));
    sheet.frame(scene, on_plane);
    let rim = now.piece.stride() as usize;
    if !on_plane && 2 * rim < sheet.rows.min(sheet.cols) {
        let (rim, far) = (rim as f32, sheet.far());
        let inside = Path::rectangle((rim, rim), (far.0 - rim, far.1 - rim));
        scene.ground.push(inside.stroked(Tint::Label, 0.04));
    }
    if style.labels && !on_plane {
        sheet.label(scene);
    }
    window
}

/// Puts an arrow outside the view for each slide that leaves it. Each is a spot that stands for the
/// longest such slide, and these cells are returned.
fn long_slides(
    scene: &mut Scene,
    now: &pursuit::Position,
    window: Window,
    style: Style,
) -> Vec<Point> {
    let (Board::Plane(eaten), Some(home)) = (&now.board, window.centre(now.runner)) else {
        return Vec::new();
    };
    let out = style.radius() as f32 + 1.0;
    scene.include((home.0 - out - 0.3, home.1 - out - 0.3));
    scene.include((home.0 + out + 0.3, home.1 + out + 0.3));
    let mut ends = Vec::new();
    for direction in now.piece.directions() {
        let steps_to = |&point: &Point| {
            let steps = now.runner.distance(point);
            (now.runner + direction * steps == point).then_some(steps - 1)
        };
        let steps = eaten.iter().filter_map(steps_to).fold(now.piece.range().into(), i128::min);
        let end = now.runner + direction * steps;
        if window.centre(end).is_none() {
            let (dx, dy) = (direction.col as f32, direction.row as f32);
            let at = (home.0 + dx * out, home.1 + dy * out);
            let unit = 0.2 / dx.hypot(dy);
            let barb = |side: f32| (at.0 - (dx + side * dy) * unit, at.1 - (dy - side * dx) * unit);
            let arrow = [barb(1.2), (at.0 + dx * unit, at.1 + dy * unit), barb(-1.2)];
            scene.ground.push(Path::through(arrow).stroked(Tint::One, 0.08));
            scene.spots.push(Spot { name: now.board.name(end), at });
            ends.push(end);
        }
    }
    ends
}

fn offer(scene: &mut Scene, now: &pursuit::Position, points: &[Point]) {
    if now.mover == Player::Runner {
        let reachable = |spot: usize| now.path(now.runner, points[spot]).is_some();
        scene.offer_spots(|spot, at| reachable(spot).then(|| figure(now.piece, at)));
        let rings = scene.choices.iter().map(|to| Path::circle(scene.spots[to.spots[0]].at, 0.16));
        let rings = rings.collect::<Path>().stroked(Tint::One, 0.04);
        scene.ground.push(rings);
    } else {
        let edible = |point: Point| point != now.runner && now.board.is_free(point);
        scene.offer_spots(|spot, at| edible(points[spot]).then(|| quad(at)));
        if now.quads_due() > 1 {
            scene.pick = Pick::Several { count: now.quads_due() };
        }
    }
}

fn quad(at: Xy) -> Mark {
    Path::pad(at, at, 0.39, 0.1).filled(Tint::Two)
}

fn figure(piece: Piece, at: Xy) -> Mark {
    let symbol = match piece {
        Piece::King => "♚",
        Piece::DUKE => "♔",
        Piece::Leaper(..) => "♞",
        Piece::Slider(Slider::Rook, _) => "♜",
        Piece::Slider(Slider::Bishop, _) => "♝",
        Piece::Slider(Slider::Queen, _) => "♛",
    };
    glyph::outline(symbol, Anchor::Middle, (at.0, at.1 + 0.31), 0.88).filled(Tint::One)
}
