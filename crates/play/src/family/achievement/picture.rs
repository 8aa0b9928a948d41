//! Pictures of the games in which stones are placed: O's are rings, and X's are crosses.

use std::{cmp::Reverse, collections::HashMap};

use proof::Plan;
use rules::{
    Cell, Game, Grid, Move, Player, Square,
    achievement::{Board, Layout, Plane, Point, Position, Side},
};

use crate::{
    figure::{
        Mark, Path, Scene, Spot, Style, Tint, Xy,
        sheet::{self, Sheet},
    },
    record::Record,
};

const STONES: [Square; 2] = [Square::O, Square::X];

pub fn draw(scene: &mut Scene, now: &Position, record: &Record, style: Style, plan: Option<&Plan>) {
    let Stones { squares, played, completed } = match now {
        Position::Finite(now) => {
            lay_board(scene, now, style);
            stones_on_board(now, record)
        }
        Position::Plane(now) => lay_plane(scene, now, style, plan),
    };

    for &spot in &completed {
        let side = if squares[spot] == Square::O { Player::O } else { Player::X };
        let ([strong, soft], at) = (Tint::of(side), scene.spots[spot].at);
        let pad = Path::pad(at, at, 0.46, 0.1);
        scene.pieces.extend([pad.clone().filled(soft), pad.stroked(strong, 0.05)]);
    }
    let turn_of: HashMap<usize, usize> =
        played.iter().enumerate().filter_map(|(turn, spot)| Some(((*spot)?, turn))).collect();
    for (spot, square) in squares.iter().enumerate() {
        let (at, turn) = (scene.spots[spot].at, turn_of.get(&spot).copied());
        let player = match square {
            Square::O => Player::O,
            Square::X => Player::X,
            _ => continue,
        };
        scene.pieces.push(stone(player, at));
        let last = turn.is_some_and(|turn| turn + 1 == played.len());
        if player == Player::X && turn.is_some() && (style.numbers || style.playable && last) {
            let radius = if style.numbers { 0.25 } else { 0.15 };
            scene.pieces.push(Path::circle(at, radius).filled(Tint::Cell));
        }
        turn.inspect(|&turn| scene.number(turn, record, style, at, Tint::of(player)[0]));
    }

    if style.playable && record.result().is_none() {
        let open: Vec<usize> = match now {
            Position::Finite(board) => board.moves().collect(),
            _ => (0..squares.len()).filter(|&spot| squares[spot] == Square::Free).collect(),
        };
        scene.offer_spots(|spot, at| {
            open.binary_search(&spot).ok().map(|_| stone(record.mover(), at))
        });
    }
}

/// The animal that the players of `position` try to make, if they have one.
pub fn goal(position: &Position) -> Option<Scene> {
    let goal = match position {
        Position::Plane(plane) => plane.goal(),
        Position::Finite(board) => match board.layout() {
            Layout::Grid { goal, .. } => goal,
            Layout::Cube { .. } | Layout::Listed { .. } => return None,
        },
    };
    let mut scene = Scene { title: goal.title(), ..Scene::default() };
    let width = |form: &Vec<Cell>| Reverse(form.iter().map(|cell| cell.col).max());
    for cell in goal.forms().into_iter().min_by_key(width)? {
        let at = (cell.col as f32 + 0.5, cell.row as f32 + 0.5);
        scene.pieces.push(Path::pad(at, at, 0.45, 0.12).filled(Tint::Ink));
        scene.include((at.0 + 0.5, at.1 + 0.5));
    }
    Some(scene)
}

/// The stones of a scene, by the indices of its spots.
struct Stones {
    squares: Vec<Square>,
    /// Each move's spot, if it is in view.
    played: Vec<Option<usize>>,
    /// The set that ended the game.
    completed: Vec<usize>,
}

fn stone(player: Player, at: Xy) -> Mark {
    match Tint::of(player)[0] {
        Tint::One => Path::circle(at, 0.32).stroked(Tint::One, 0.11),
        tint => Path::cross(at, 0.29).stroked(tint, 0.12),
    }
}

/// Draws an empty board, whose spots are numbered as its cells are.
fn lay_board(scene: &mut Scene, board: &Board, style: Style) {
    match *board.layout() {
        Layout::Grid { rows, cols, torus, .. } => {
            let sheet = Sheet::alone(rows, cols);
            let grid = Grid::from_fn(rows, cols, |at| board.squares()[at.row * cols + at.col]);
            let holes = sheet.squares(grid.cells_with(Square::Filled)).filled(Tint::Hole);
            sheet.rule(scene, Some(holes), |cell| Move::of_cells([cell]));
            sheet.frame(scene, torus);
            style.labels.then(|| sheet.label(scene));
            scene.pictures = vec![sheet::picture(&grid)];
        }
        Layout::Cube { side } => {
            for (layer, sheet) in
                Sheet::arrange(&vec![(side, side); side], style).iter().enumerate()
            {
                sheet.rule(scene, None, |at| board.name((layer * side + at.row) * side + at.col));
                sheet.frame(scene, false);
                if style.labels {
                    sheet.label(scene);
                    sheet.title(scene, format!("Layer {}", layer + 1));
                }
            }
        }
        Layout::Listed { ref names, .. } => lay_names(scene, names, style),
    }
}

/// Draws the cells of a `.pg` file, which have names but no places, as tiles in a square.
fn lay_names(scene: &mut Scene, names: &[std::sync::Arc<str>], style: Style) {
    const LONGEST: usize = 8;
    let cols = (names.len() as f32).sqrt().ceil() as usize;
    for (index, name) in names.iter().enumerate() {
        let pitch = if style.labels { 1.45 } else { 1.2 };
        let at = ((index % cols) as f32 * 1.3 + 0.5, (index / cols) as f32 * pitch + 0.5);
        let tile = Path::pad(at, at, 0.5, 0.12);
        scene.ground.extend([tile.clone().filled(Tint::Cell), tile.stroked(Tint::Label, 0.03)]);
        let shown: String = name.chars().take(LONGEST).collect();
        let label = Mark::text(shown, (at.0, at.1 + 0.69), 0.24, Tint::Label);
        scene.ground.extend(style.labels.then_some(label));
        scene.spots.push(Spot { name: Move::Named(vec![name.clone()]), at });
        scene.include((at.0 - 0.5, at.1 - 0.5));
        scene.include((at.0 + 0.5, at.1 + pitch - 0.7));
    }
}

fn stones_on_board(now: &Board, record: &Record) -> Stones {
    let played = record.turns().iter().map(|turn| now.cell(&turn.step)).collect();
    let whole_set = |side: Side| {
        let own: Vec<usize> = now.stones(side).collect();
        now.sets(side).iter().find(|set| set.iter().all(|cell| own.contains(cell))).cloned()
    };
    let completed = now.completed().and_then(whole_set).unwrap_or_default();
    Stones { squares: now.squares().to_vec(), played, completed }
}

/// Draws the part of the plane that holds the stones and the zone, as far as they lie near the last
/// stone.
fn lay_plane(scene: &mut Scene, plane: &Plane, style: Style, plan: Option<&Plan>) -> Stones {
    const ROOM: Point = Point::new(2, 2);
    const FARTHEST: i64 = 20;
    let last = plane.played().last().copied().unwrap_or_default();
    let zone = plan.into_iter().flat_map(|plan| &plan.zone).filter_map(Point::of_move);
    let near = |point: &Point| (point.x - last.x).abs().max((point.y - last.y).abs()) <= FARTHEST;
    let shown: Vec<Point> = plane.played().iter().copied().chain(zone).filter(near).collect();
    let middle = plane.played().iter().copied().find(near).unwrap_or_default();
    let radius = Point::new(style.radius() as i64, style.radius() as i64);
    let reach = shown.iter().flat_map(|&point| [point - ROOM, point + ROOM]);
    let [low, high] =
        Point::bounds(reach.chain([middle - radius, middle + radius])).expect("it has points");

    let sheet = Sheet::alone((high.y - low.y + 1) as usize, (high.x - low.x + 1) as usize);
    let points: Vec<Point> = sheet.cells().map(|cell| low + cell.into()).collect();
    sheet.rule(scene, None, |cell| (low + cell.into()).into());
    sheet.frame(scene, true);
    if style.labels {
        let brief =
            |x: i64| if x.abs() < 100 { x.to_string() } else { format!("…{}", x.abs() % 10) };
        sheet.label_with(
            scene,
            |row| (low.y + row as i64).to_string(),
            |col| brief(low.x + col as i64),
        );
    }

    let spot = |point: Point| {
        let cell =
            (point - low).cell().filter(|cell| cell.row < sheet.rows && cell.col < sheet.cols)?;
        Some(cell.row * sheet.cols + cell.col)
    };
    let copy = |form: &[Point], on_last: Point| {
        let cells = form.iter().map(|&cell| last - on_last + cell);
        let whole = cells.clone().all(|cell| plane.owner(cell) == plane.owner(last));
        whole.then(|| cells.filter_map(spot).collect())
    };
    let forms = if plane.result().is_some() { plane.forms() } else { &[] };
    let completed = forms.iter().find_map(|form| form.iter().find_map(|&cell| copy(form, cell)));
    let square =
        |&point: &Point| plane.owner(point).map_or(Square::Free, |side| STONES[side as usize]);
    Stones {
        squares: points.iter().map(square).collect(),
        played: plane.played().iter().map(|&point| spot(point)).collect(),
        completed: completed.unwrap_or_default(),
    }
}
