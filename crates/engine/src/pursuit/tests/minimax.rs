//! Tiny random positions, and plain minimax to judge them.

use fastrand::Rng;
use rules::{
    Game, Grid, Player, Setup, Square, Verdict,
    pursuit::{Point, Position},
};
use rustc_hash::FxHashMap;

use super::{super::graph::Fence, position};

/// A board with a few free cells, all within the piece's reach. Half of them have a tree of ways
/// out, without which long escapes are rare.
pub fn random_position(random: &mut Rng) -> Position {
    let piece = ["king", "king", "duke", "knight", "rook", "bishop", "queen"][random.usize(..7)];
    let side = if piece == "knight" { 7 } else { 5 };
    let size = format!("{}x{}", side + random.usize(..3), side + random.usize(..3));
    let open = position(&size, piece, 1, "eater");
    let (mut free, outwards) = (vec![open.runner], random.bool());
    for _ in 0..random.usize(10..200) {
        let from = random.choice(free.clone()).filter(|&from| !open.is_goal(from));
        let to = from.map(|from| from + random.choice(open.piece.directions()).unwrap());
        let depth = |point: Option<Point>| open.board.depth(point?);
        let wanted = free.len() < 13 && (!outwards || depth(to) < depth(from));
        free.extend(to.filter(|to| wanted && !free.contains(to)));
    }
    let (quads, first) =
        ([1, 1, 1, 2, 3][random.usize(..5)], ["eater", "runner"][random.usize(..2)]);
    let mut setup = position(&picture(&open, &free), piece, quads, first).setup();
    setup.range = [None, Some(1), Some(2)][random.usize(..3)].filter(|_| open.piece.range() > 1);
    Position::parse(&setup).unwrap()
}

/// The same on an odd square, with free cells that are symmetric in some or all of its mirrors.
pub fn symmetric_position(random: &mut Rng) -> Position {
    let piece = ["king", "king", "duke", "rook", "queen"][random.usize(..5)];
    let last = [4, 6][random.usize(..2)];
    let open = position(&format!("{0}x{0}", last + 1), piece, 1, "eater");
    let whole = Fence::whole(&open).unwrap();
    let groups: [&[usize]; 6] =
        [&[0, 1], &[0, 2], &[0, 3], &[0, 4], &[0, 7], &[0, 1, 2, 3, 4, 5, 6, 7]];
    let (mut free, mirrors) = (vec![open.runner], groups[random.usize(..6)]);
    for _ in 0..200 {
        let from = random.choice(free.clone()).unwrap();
        let to = from + random.choice(open.piece.directions()).unwrap();
        let is_outward = !open.is_goal(from) && open.board.depth(to) < open.board.depth(from);
        let image = |&mirror: &usize| whole.image(whole.flips().nth(mirror).unwrap(), to);
        let mut images: Vec<_> = mirrors.iter().filter(|_| is_outward).map(image).collect();
        images.sort();
        images.dedup();
        if is_outward && free.len() + images.len() <= 13 && !free.contains(&to) {
            free.extend(images);
        }
    }
    let first = ["eater", "runner"][random.usize(..2)];
    position(&picture(&open, &free), piece, 1, first)
}

/// Any piece, anywhere on a board that may be tiny, narrow or nearly eaten, against any quads. Few
/// cells are free, and they need not be within the piece's reach.
pub fn odd_position(random: &mut Rng) -> Position {
    let (rows, cols) = (random.usize(1..=7), random.usize(1..=9));
    let mut open = any_piece(&format!("{rows}x{cols}"), random);
    if random.bool() {
        open.runner = Point::new(random.i128(0..rows as i128), random.i128(0..cols as i128));
    }
    let (mut free, directions) = (vec![open.runner], open.piece.directions());
    for _ in 0..random.usize(..40) {
        let step = random.choice(&directions).copied().filter(|_| random.u8(..8) > 0);
        let to = *random.choice(&free).unwrap() + step.unwrap_or(Point::new(0, 1));
        free.extend(Some(to).filter(|to| free.len() < 10 && !free.contains(to)));
    }
    Position::parse(&Setup { boards: vec![picture(&open, &free)], ..open.setup() }).unwrap()
}

/// A random piece, range, number of quads and first player on `board`.
pub fn any_piece(board: &str, random: &mut Rng) -> Position {
    let names =
        ["king", "duke", "knight", "knight", "rook", "bishop", "queen", "0,2", "2,2", "1,3"];
    let name = random.choice(names).map(String::from);
    let slides = matches!(name.as_deref(), Some("rook" | "bishop" | "queen"));
    let leaps = name.as_ref().is_some_and(|name| name.contains(','));
    let setup = Setup {
        piece: name.clone().filter(|_| !leaps),
        leap: name.filter(|_| leaps),
        range: random.choice([1, 2, 9]).filter(|_| slides && random.bool()),
        quads: random.choice([1, 1, 2, 3, 8, 100]),
        first: random.choice(["eater", "runner"]).map(String::from),
        ..Setup::new("quadraphage", board)
    };
    Position::parse(&setup).unwrap()
}

/// The board of `open` with only these cells left.
fn picture(open: &Position, free: &[Point]) -> String {
    let last = open.board.last().unwrap().cell().unwrap();
    let grid = Grid::from_fn(last.row + 1, last.col + 1, |cell| match Point::from(cell) {
        point if point == open.runner => Square::Piece,
        point if free.contains(&point) => Square::Free,
        _ => Square::Filled,
    });
    grid.to_string()
}

/// The whole game tree below one position, with no pruning. The runner wants a high value.
pub struct Minimax {
    root: Position,
    cells: Vec<Point>,
    /// From each cell, the moves with the cells that they need.
    moves: Vec<Vec<(usize, u32)>>,
    values: FxHashMap<(u32, usize, u64), i64>,
}

impl Minimax {
    const WIN: i64 = 1000;

    pub fn new(root: &Position) -> Self {
        let cells: Vec<_> = root.board.free_around(root.runner).chain([root.runner]).collect();
        let bit = |cell| 1 << cells.iter().position(|&other| other == cell).unwrap();
        let moves_from = |&from: &Point| {
            let needs = |to: usize| Some((to, root.path(from, cells[to])?.map(bit).sum::<u32>()));
            (0..cells.len()).filter_map(needs).collect()
        };
        let moves = cells.iter().map(moves_from).collect();
        Self { root: root.clone(), cells, moves, values: FxHashMap::default() }
    }

    /// For an escape `WIN` plus the score, or else `WIN` less the winner's turns; negated for a
    /// trap.
    pub fn value(&mut self, position: &Position) -> i64 {
        let numbers = 0..self.cells.len();
        let eaten = numbers.filter(|&i| !position.board.is_free(self.cells[i])).map(|i| 1 << i);
        let at = self.cells.iter().position(|&cell| cell == position.runner).unwrap();
        let quads = if position.mover == Player::Eater { position.quads } else { 0 };
        if position.victor() == Some(Player::Eater) {
            -Self::WIN
        } else {
            self.search(eaten.sum(), at, quads)
        }
    }

    pub fn verdict(&mut self, position: &Position) -> Verdict {
        let value = self.value(position);
        let winner = Verdict::won_by(if value > 0 { Player::Runner } else { Player::Eater });
        if position.scoring {
            Verdict { score: Some((value - Self::WIN).max(0)), ..winner }
        } else {
            Verdict { length: Some((Self::WIN - value.abs()) as u64), ..winner }
        }
    }

    /// The eater has `quads` left in this turn, and then the runner moves.
    fn search(&mut self, eaten: u32, at: usize, quads: u64) -> i64 {
        let (scoring, all_quads) = (self.root.scoring, self.root.quads);
        if self.root.is_goal(self.cells[at]) {
            let score = self.root.eaten as i64 + i64::from(eaten.count_ones());
            return Self::WIN + if scoring { score } else { 0 };
        } else if let Some(&value) = self.values.get(&(eaten, at, quads)) {
            return value;
        }
        let value = if quads == 0 {
            let moves = self.moves[at].clone().into_iter().filter(|(_, needs)| needs & eaten == 0);
            let best = moves.map(|(to, _)| self.search(eaten, to, all_quads)).max();
            best.map_or(-Self::WIN, |best| best - i64::from(best > 0 && !scoring))
        } else {
            let edible = (0..self.cells.len()).filter(|&i| i != at && eaten >> i & 1 == 0);
            let best = edible.map(|i| self.search(eaten | 1 << i, at, quads - 1)).min();
            let best = best.unwrap_or(-Self::WIN);
            best + i64::from(best < 0 && !scoring && quads == all_quads)
        };
        self.values.insert((eaten, at, quads), value);
        value
    }
}
