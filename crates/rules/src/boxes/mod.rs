//! Dots and boxes: the players take turns to join two neighbouring dots. Whoever draws the fourth
//! side of a box takes it, and must move again. When every line is drawn, the most boxes win.

mod line;
mod picture;

use std::collections::{BTreeMap, BTreeSet};

pub use line::Line;

use crate::{Asks, Cell, Flip, Game, InputError, Move, Player, Setup, Winner};

/// The game's name.
pub const NAME: &str = "dots-and-boxes";
/// The options that it takes.
pub const OPTIONS: &[&str] = &["moves"];

const A_MOVE_IS: &str = "a move is two neighbouring dots, joined by `-`";

/// A legal position of dots and boxes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The height, in boxes.
    pub rows: usize,
    /// The width, in boxes.
    pub cols: usize,
    /// The lines drawn so far.
    pub drawn: BTreeSet<Line>,
    /// Who took each closed box. A picture may also show closed boxes that are nobody's.
    pub owners: BTreeMap<Cell, Player>,
    /// [`Player::First`] or [`Player::Second`].
    pub mover: Player,
}

impl Position {
    /// The most boxes along a side.
    pub const MAX_SIDE: usize = 25;

    /// The board of `rows` by `cols` boxes, with no line drawn.
    pub const fn empty(rows: usize, cols: usize) -> Self {
        Self { rows, cols, drawn: BTreeSet::new(), owners: BTreeMap::new(), mover: Player::First }
    }

    /// Reads a size or a picture, and plays the moves. Whoever is then to move is the first player.
    pub fn parse(setup: &Setup) -> Result<Self, InputError> {
        setup.allow_only(OPTIONS)?;
        let mut position = Self::parse_board(setup.single_board("2x3")?)?;
        position.play_all(&setup.moves)?;
        position.call_mover_first();
        Ok(position)
    }

    /// Every box, in reading order.
    pub fn boxes(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
    }

    /// Every line of the board, drawn or not, in order.
    pub fn lines(&self) -> impl Iterator<Item = Line> {
        let dots = Self::empty(self.rows + 1, self.cols + 1).boxes();
        dots.flat_map(|from| [false, true].map(|down| Line { from, down }))
            .filter(|&line| self.holds(line))
    }

    /// The legal moves: the lines not yet drawn, in order.
    pub fn moves(&self) -> impl Iterator<Item = Line> {
        self.lines().filter(|line| !self.drawn.contains(line))
    }

    /// The one or two boxes that `line` is a side of.
    pub fn beside(&self, line: Line) -> impl Iterator<Item = Cell> {
        let before = if line.down { line.from.shifted(0, -1) } else { line.from.shifted(-1, 0) };
        let on_board = |square: &Cell| square.row < self.rows && square.col < self.cols;
        before.into_iter().chain([line.from]).filter(on_board)
    }

    /// The turns and mirrorings of the board, other than the identity, that keep the undrawn lines.
    /// Each gives, for every line of [`Self::moves`], the place of its image in that list.
    pub fn symmetries(&self) -> Vec<Vec<usize>> {
        let lines: Vec<Line> = self.moves().collect();
        let map = |flip: Flip| {
            let dot = |dot| flip.cell(dot, (self.rows + 1, self.cols + 1));
            let image = |line: &Line| Line::between(dot(line.from), dot(line.to()));
            lines.iter().map(|line| lines.binary_search(&image(line)?).ok()).collect()
        };
        let fits = |flip: &Flip| !flip.transposes || self.rows == self.cols;
        Flip::all().skip(1).filter(fits).filter_map(map).collect()
    }

    /// Whether all four sides of a box are drawn.
    pub fn is_closed(&self, square: Cell) -> bool {
        Line::around(square).iter().all(|side| self.drawn.contains(side))
    }

    /// How many boxes `player` has taken.
    pub fn taken_by(&self, player: Player) -> usize {
        self.owners.values().filter(|&&owner| owner == player).count()
    }

    /// The mover's boxes less the other's, so far.
    pub fn lead(&self) -> i64 {
        self.taken_by(self.mover) as i64 - self.taken_by(self.mover.opponent()) as i64
    }

    /// Who wins if the mover ends with `score` boxes more than the other.
    pub fn winner_by(&self, score: i64) -> Winner {
        match score {
            1.. => self.mover.into(),
            0 => Winner::Draw,
            _ => self.mover.opponent().into(),
        }
    }

    /// Draws a line that is known to be legal.
    pub fn apply(&mut self, line: Line) {
        self.drawn.insert(line);
        let closed: Vec<Cell> =
            self.beside(line).filter(|&square| self.is_closed(square)).collect();
        self.owners.extend(closed.iter().map(|&square| (square, self.mover)));
        if closed.is_empty() {
            self.mover = self.mover.opponent();
        }
    }

    /// `step` as a line, if it is legal.
    pub fn legal(&self, step: &Move) -> Result<Line, InputError> {
        let cause = match *step.cells() {
            [a, b] => match Line::between(a, b) {
                None => format!("{a} and {b} are not neighbours in a row or column"),
                Some(line) if self.drawn.contains(&line) => "that line is drawn already".into(),
                Some(line) if self.holds(line) => return Ok(line),
                Some(_) => format!("the dots run from a1 to {}", Cell::new(self.rows, self.cols)),
            },
            _ => A_MOVE_IS.into(),
        };
        Err(InputError::illegal(step, cause, self.moves().next()))
    }

    const fn holds(&self, line: Line) -> bool {
        line.to().row <= self.rows && line.to().col <= self.cols
    }
}

impl Game for Position {
    fn setup(&self) -> Setup {
        let mut renamed = self.clone();
        renamed.call_mover_first();
        Setup::new(NAME, &renamed.compact())
    }

    fn to_move(&self) -> Option<Player> {
        Some(self.mover)
    }

    fn legal_moves(&self) -> Box<dyn Iterator<Item = Move> + '_> {
        Box::new(self.moves().map(Move::from))
    }

    fn read_move(&self, text: &str) -> Result<Move, InputError> {
        let illegal = |_| InputError::illegal(text, A_MOVE_IS, self.moves().next());
        Cell::split(text).map(Move::of_cells).map_err(illegal)
    }

    fn make_move(&mut self, step: &Move) -> Result<(), InputError> {
        self.legal(step).map(|line| self.apply(line))
    }

    fn call_mover_first(&mut self) {
        if std::mem::replace(&mut self.mover, Player::First) == Player::Second {
            self.owners.values_mut().for_each(|owner| *owner = owner.opponent());
        }
    }

    fn result(&self) -> Option<Winner> {
        self.moves().next().is_none().then(|| self.winner_by(self.lead()))
    }

    fn admit(&self, asks: Asks) -> Result<(), InputError> {
        asks.refuse_genus()?;
        if asks.shortest {
            let cause = "dots and boxes has no quickest win: it lasts until every line is drawn";
            return Err(InputError::about("shortest", cause, ""));
        }
        Ok(())
    }
}
