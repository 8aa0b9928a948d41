//! A game of winning sets on finitely many cells.

use std::sync::Arc;

use super::{Bias, Goal, Rule, Side};
use crate::{Asks, Cell, Game, Grid, InputError, Move, Player, Setup, Square, Winner};

/// Where the cells lie, and how they are numbered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layout {
    /// A rectangle, numbered in reading order, holes included.
    Grid {
        /// The height.
        rows: usize,
        /// The width.
        cols: usize,
        /// What the sets are copies of.
        goal: Goal,
        /// Whether opposite edges are joined.
        torus: bool,
    },
    /// A cube, numbered layer by layer, each in reading order.
    Cube {
        /// The cells along an edge.
        side: usize,
    },
    /// The cells of a `.pg` file, numbered in the order of `#positions`.
    Listed {
        /// Their names.
        names: Vec<Arc<str>>,
        /// The file, without its comments.
        text: String,
    },
}

/// All that stays the same throughout a game.
#[derive(Debug)]
pub(super) struct Terms {
    pub layout: Layout,
    pub rule: Rule,
    /// Each side's sets. None is empty or has a hole, and each is in rising order, and so is the
    /// list.
    pub sets: [Vec<Vec<usize>>; 2],
    /// Who moves first.
    pub first: Side,
    /// The bias that `plies` follow, in an animal game.
    pub bias: Bias,
    /// Who plays each ply, if that is listed. The game ends with the list.
    pub plies: Option<Vec<Side>>,
    /// The cells allowed on the first ply, unless this is empty.
    pub openings: Vec<usize>,
}

impl Terms {
    /// A game of single stones in turn. X has O's sets, unless he only blocks.
    pub fn alternating(layout: Layout, rule: Rule, sets: Vec<Vec<usize>>, first: Side) -> Self {
        let of_x = if rule == Rule::Weak { Vec::new() } else { sets.clone() };
        Self {
            layout,
            rule,
            sets: [sets, of_x],
            first,
            bias: Bias::NONE,
            plies: None,
            openings: Vec::new(),
        }
    }
}

/// A position on a finite board. A move places one stone; a ply is the time of one move.
#[derive(Clone, Debug)]
pub struct Board {
    terms: Arc<Terms>,
    squares: Vec<Square>,
    played: Vec<usize>,
    completed: Option<Side>,
}

impl Board {
    /// The most cells of a board.
    pub const MAX_CELLS: usize = 4096;

    pub(super) fn admit_size(cells: usize, example: &str) -> Result<(), InputError> {
        let cause = format!("an achievement game may have at most {} cells", Self::MAX_CELLS);
        if cells > Self::MAX_CELLS { Err(InputError::new("board", cause, example)) } else { Ok(()) }
    }

    pub(super) fn new(terms: Terms, squares: Vec<Square>) -> Result<Self, InputError> {
        let mut board = Self { terms: terms.into(), squares, played: Vec::new(), completed: None };
        match Side::BOTH.map(|side| board.sets(side).iter().find(|set| board.owns(side, set))) {
            [Some(of_o), Some(of_x)] => {
                let [o, x] = Side::BOTH.map(|side| board.player(side));
                let [of_o, of_x] = [of_o, of_x].map(|set| {
                    set.iter()
                        .map(|&cell| board.name(cell).to_string())
                        .collect::<Vec<_>>()
                        .join("-")
                });
                let verb = if board.rule() == Rule::Avoid { "lost" } else { "won" };
                let cause =
                    format!("both players have already {verb}: {o} has {of_o}, and {x} has {of_x}");
                return Err(InputError::new("board", cause, "the same board without one of these"));
            }
            [Some(_), None] => board.completed = Some(Side::O),
            [None, Some(_)] => board.completed = Some(Side::X),
            [None, None] => {}
        }
        Ok(board)
    }

    /// Where the cells lie.
    pub fn layout(&self) -> &Layout {
        &self.terms.layout
    }

    /// What completing a set does.
    pub fn rule(&self) -> Rule {
        self.terms.rule
    }

    /// The sets of `side`. None is empty or has a hole, and each is in rising order, and so is the
    /// list.
    pub fn sets(&self, side: Side) -> &[Vec<usize>] {
        &self.terms.sets[side as usize]
    }

    /// What stands on each cell.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The cells that `side` has marked, in rising order.
    pub fn stones(&self, side: Side) -> impl Iterator<Item = usize> {
        (0..self.squares.len()).filter(move |&cell| self.squares[cell] == side.stone())
    }

    /// The side that owns a whole set, which ends the game.
    pub const fn completed(&self) -> Option<Side> {
        self.completed
    }

    /// How many stones the turns of an animal game have.
    pub fn bias(&self) -> Bias {
        self.terms.bias
    }

    /// How many stones the mover has still to place in this turn, if there is room.
    pub fn stones_in_turn(&self) -> usize {
        self.plies()
            .map_or(1, |plies| plies.iter().take_while(|&&side| side == self.mover()).count())
    }

    /// Who plays each ply from now on, if a `.pg` file or a bias lists that. Otherwise turns
    /// alternate.
    pub fn plies(&self) -> Option<&[Side]> {
        self.terms.plies.as_ref().map(|plies| &plies[self.played.len()..])
    }

    /// Whose turn it is, or would be if the game went on.
    pub fn mover(&self) -> Side {
        match self.plies() {
            Some(plies) => plies.first().copied().unwrap_or(Side::X),
            None if self.played.len().is_multiple_of(2) => self.terms.first,
            None => self.terms.first.opponent(),
        }
    }

    /// Whether `#firstmoves` restricts the next move.
    pub fn is_restricted(&self) -> bool {
        self.played.is_empty() && !self.terms.openings.is_empty()
    }

    /// The cells that the mover may take, in rising order.
    pub fn moves(&self) -> impl Iterator<Item = usize> {
        let cells = if self.result().is_some() { 0 } else { self.squares.len() };
        (0..cells).filter(|&cell| self.objection(cell).is_none())
    }

    /// Plays a move that is known to be legal.
    pub fn apply(&mut self, cell: usize) {
        let side = self.mover();
        self.squares[cell] = side.stone();
        self.played.push(cell);
        self.completed = self.sets(side).iter().any(|set| self.owns(side, set)).then_some(side);
    }

    /// The player whom `side` stands for.
    pub fn player(&self, side: Side) -> Player {
        match self.layout() {
            Layout::Listed { .. } => [Player::Black, Player::White][side as usize],
            _ => side.player(),
        }
    }

    /// The side of `player`, if he plays this game.
    pub fn side(&self, player: Player) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.player(side) == player)
    }

    /// The name of a cell, which is also the move that takes it.
    pub fn name(&self, cell: usize) -> Move {
        match *self.layout() {
            Layout::Grid { cols, .. } => Move::of_cells([Cell::new(cell / cols, cell % cols)]),
            Layout::Cube { side } => Move::Layered {
                layer: cell / (side * side),
                cell: Cell::new(cell / side % side, cell % side),
            },
            Layout::Listed { ref names, .. } => Move::Named(vec![names[cell].clone()]),
        }
    }

    /// The cell that `step` names, if there is one.
    pub fn cell(&self, step: &Move) -> Option<usize> {
        let cell = match (self.layout(), step) {
            (Layout::Grid { cols, .. }, _) => step.cells().first().map(|at| at.row * cols + at.col),
            (Layout::Cube { side }, Move::Layered { layer, cell }) => {
                Some((layer * side + cell.row) * side + cell.col)
            }
            (Layout::Listed { names, .. }, Move::Named(named)) => {
                names.iter().position(|name| named.contains(name))
            }
            _ => None,
        };
        cell.filter(|&cell| cell < self.squares.len() && self.name(cell) == *step)
    }

    /// Reads a legal move.
    pub fn parse_move(&self, text: &str) -> Result<usize, InputError> {
        self.legal(&self.read_move(text)?)
    }

    /// The cell that `step` takes, if it is legal.
    pub fn legal(&self, step: &Move) -> Result<usize, InputError> {
        let cell = self.cell(step).ok_or_else(|| self.no_such_cell(step))?;
        let over = self.result().map(|_| "the game is over");
        match over.or(self.objection(cell)) {
            Some(cause) => Err(InputError::illegal(step, cause, self.legal_moves().next())),
            None => Ok(cell),
        }
    }

    fn no_such_cell(&self, step: impl std::fmt::Display) -> InputError {
        let cause = match self.squares.len().checked_sub(1) {
            Some(last) => {
                format!(
                    "there is no such cell; they run from {} to {}",
                    self.name(0),
                    self.name(last)
                )
            }
            None => "there are no cells".into(),
        };
        InputError::illegal(step, cause, self.legal_moves().next())
    }

    fn objection(&self, cell: usize) -> Option<&'static str> {
        if self.squares[cell] != Square::Free {
            Some("the cell is not free")
        } else if self.is_restricted() && !self.terms.openings.contains(&cell) {
            Some("the cell is not among the #firstmoves")
        } else {
            None
        }
    }

    fn owns(&self, side: Side, set: &[usize]) -> bool {
        set.iter().all(|&cell| self.squares[cell] == side.stone())
    }

    /// The board of an animal game as a setup spells it. The stones say whose turn it is if they
    /// can. If not, a player is named; and since he begins a whole turn, a bias needs the moves.
    fn spell_stones(&self, rows: usize, cols: usize) -> (Grid, Option<Side>, &[usize]) {
        let (mut grid, alone) = (self.grid(rows, cols), [self.mover()]);
        let plies = self.plies().unwrap_or(&alone);
        let counted = self.bias().plies_after(&self.squares);
        if counted.is_some_and(|counted| counted.take(plies.len()).eq(plies.iter().copied())) {
            (grid, None, &[])
        } else if self.plies().is_none() {
            (grid, Some(self.mover()), &[])
        } else {
            self.played
                .iter()
                .for_each(|cell| grid[Cell::new(cell / cols, cell % cols)] = Square::Free);
            (grid, Some(self.terms.first), &self.played)
        }
    }

    fn grid(&self, rows: usize, cols: usize) -> Grid {
        Grid::from_fn(rows, cols, |cell| self.squares[cell.row * cols + cell.col])
    }
}

impl Game for Board {
    fn setup(&self) -> Setup {
        let name = |side: Side| side.player().name().to_owned();
        let names =
            |cells: &[usize]| cells.iter().map(|&cell| self.name(cell).to_string()).collect();
        match self.layout() {
            Layout::Grid { rows, cols, goal, torus } => {
                let (grid, first, moves) = self.spell_stones(*rows, *cols);
                self.bias().spelt_in(Setup {
                    shape: Some(goal.to_string()),
                    torus: *torus,
                    first: first.map(name),
                    moves: names(moves),
                    ..self.rule().setup("animal", &grid.to_string())
                })
            }
            Layout::Cube { side } => Setup {
                first: (self.terms.first == Side::X).then(|| name(Side::X)),
                moves: names(&self.played),
                ..self.rule().setup("qubic", &format!("{side}x{side}x{side}"))
            },
            Layout::Listed { text, .. } => {
                Setup { moves: names(&self.played), ..Setup::new("positional", text) }
            }
        }
    }

    fn to_move(&self) -> Option<Player> {
        Some(self.player(self.mover()))
    }

    fn legal_moves(&self) -> Box<dyn Iterator<Item = Move> + '_> {
        Box::new(self.moves().map(|cell| self.name(cell)))
    }

    fn read_move(&self, text: &str) -> Result<Move, InputError> {
        let step = match self.layout() {
            Layout::Grid { .. } => text.parse().ok().map(|cell| Move::of_cells([cell])),
            Layout::Cube { .. } => text.split_once(':').and_then(|(cell, layer)| {
                let layer = usize::from(layer.parse::<u8>().ok()?).checked_sub(1)?;
                Some(Move::Layered { layer, cell: cell.parse().ok()? })
            }),
            Layout::Listed { names, .. } => names
                .iter()
                .find(|name| ***name == *text)
                .map(|name| Move::Named(vec![name.clone()])),
        };
        step.ok_or_else(|| self.no_such_cell(text))
    }

    fn make_move(&mut self, step: &Move) -> Result<(), InputError> {
        self.legal(step).map(|cell| self.apply(cell))
    }

    fn call_mover_first(&mut self) {}

    fn result(&self) -> Option<Winner> {
        let goes_on = self.squares.contains(&Square::Free) && self.plies() != Some(&[]);
        match (self.completed, self.rule()) {
            (Some(side), Rule::Avoid) => Some(self.player(side.opponent()).into()),
            (Some(side), _) => Some(self.player(side).into()),
            (None, _) if goes_on => None,
            (None, Rule::Weak) => Some(self.player(Side::X).into()),
            (None, _) => Some(Winner::Draw),
        }
    }

    fn admit(&self, _: Asks) -> Result<(), InputError> {
        Ok(())
    }
}
