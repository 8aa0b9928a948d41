//! A placement game in progress, on one board or a sum of boards.

use std::fmt::Display;

use super::{CRAM, Placement, Ruleset, Side, spread};
use crate::{Asks, Cell, Flip, Game, Grid, InputError, Player, Setup, Square, Winner};

/// A move: some cells of one board.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// The board, counted from 0.
    pub board: usize,
    /// The cells taken, in reading order.
    pub cells: Vec<Cell>,
}

/// Gardner's restrictions on the opening of Cram, which spoil mirror play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Proviso {
    /// The next move may not be its own half-turn image.
    pub no_centre: bool,
    /// The move after the next may not be the half-turn image of the next.
    pub no_echo: bool,
    /// The next move may not be this one, which would echo the last.
    pub echo: Option<Move>,
}

impl Proviso {
    /// Whether any move from now on is restricted.
    pub fn binds(&self) -> bool {
        *self != Self::default()
    }
}

/// A legal position of a placement game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The game.
    pub ruleset: &'static Ruleset,
    /// The boards of the sum. Their cells are free or filled.
    pub boards: Vec<Grid>,
    /// Whether the last player to move loses.
    pub misere: bool,
    /// What restricts the next two moves.
    pub proviso: Proviso,
    /// Who is to move, unless a partisan game leaves that open. In an impartial game Vertical
    /// stands for the first player of the question, and Horizontal for the second.
    pub mover: Option<Side>,
}

impl Position {
    /// The most boards in a sum.
    pub const MAX_BOARDS: usize = 1000;

    /// Normal play on `boards`, with no proviso, and the mover left open if the game is partisan.
    pub fn new(ruleset: &'static Ruleset, boards: Vec<Grid>) -> Self {
        let mover = (!ruleset.partisan).then_some(Side::Vertical);
        Self { ruleset, boards, misere: false, proviso: Proviso::default(), mover }
    }

    /// The options that a game of `ruleset` takes.
    pub fn options(ruleset: &Ruleset) -> &'static [&'static str] {
        match ruleset.partisan {
            true => &["misere", "moves", "first"],
            false if *ruleset == CRAM => &["misere", "moves", "no_echo", "no_centre"],
            false => &["misere", "moves"],
        }
    }

    /// Checks `setup` against `ruleset`, and plays its moves.
    pub fn parse(ruleset: &'static Ruleset, setup: &Setup) -> Result<Self, InputError> {
        setup.allow_only(Self::options(ruleset))?;
        let mut position = Self::new(ruleset, parse_boards(setup)?);
        position.misere = setup.misere;
        position.proviso =
            Proviso { no_centre: setup.no_centre, no_echo: setup.no_echo, echo: None };
        if position.proviso.binds() && position.boards.len() > 1 {
            let place = if setup.no_echo { "no_echo" } else { "no_centre" };
            return Err(InputError::about(
                place,
                "a sum of boards has no centre to turn about",
                "",
            ));
        }
        if let Some(first) = setup.first_of(Side::BOTH.map(Side::player))? {
            position.mover = Side::BOTH.into_iter().find(|side| side.player() == first);
        }
        position.check_size()?;
        if !setup.moves.is_empty() {
            position.need_mover()?;
            position.play_all(&setup.moves)?;
            position.check_size()?;
        }
        position.call_mover_first();
        Ok(position)
    }

    /// The player whom `side` stands for.
    pub const fn player(&self, side: Side) -> Player {
        match side {
            _ if self.ruleset.partisan => side.player(),
            Side::Vertical => Player::First,
            Side::Horizontal => Player::Second,
        }
    }

    /// The legal moves of `side`, were it his turn.
    pub fn moves(&self, side: Side) -> impl Iterator<Item = Move> {
        let on_board = move |(board, grid)| {
            self.ruleset.moves(grid, side).map(move |cells| Move { board, cells })
        };
        self.boards
            .iter()
            .enumerate()
            .flat_map(on_board)
            .filter(|step| self.objection(step).is_none())
    }

    /// Plays a move that is known to be legal.
    pub fn apply(&mut self, step: &Move) {
        for &cell in &step.cells {
            self.boards[step.board][cell] = Square::Filled;
        }
        let echo = self.proviso.no_echo.then(|| self.half_turn(step));
        self.proviso = Proviso { echo, ..Proviso::default() };
        self.mover = self.mover.map(Side::opponent);
    }

    /// The position after a move that is known to be legal.
    #[must_use]
    pub fn after(&self, step: &Move) -> Self {
        let mut next = self.clone();
        next.apply(step);
        next
    }

    /// The image of a move when its board is turned half round.
    pub fn half_turn(&self, step: &Move) -> Move {
        let grid = &self.boards[step.board];
        let image = |&cell: &Cell| Flip::HALF_TURN.cell(cell, (grid.rows(), grid.cols()));
        Move { board: step.board, cells: step.cells.iter().rev().map(image).collect() }
    }

    /// A move as all games have it.
    pub fn name(&self, step: &Move) -> crate::Move {
        let board = (self.boards.len() > 1).then_some(step.board);
        crate::Move::Cells { board, cells: step.cells.clone() }
    }

    /// Reads a move that is legal for `side`.
    pub fn parse_move(&self, text: &str, side: Side) -> Result<Move, InputError> {
        self.legal(&self.read_move(text)?, side)
    }

    /// `step` as a move of this game, if it is legal for `side`.
    pub fn legal(&self, step: &crate::Move, side: Side) -> Result<Move, InputError> {
        let illegal = |cause: String| self.illegal(step, side, cause);
        let board = match *step {
            crate::Move::Cells { board: Some(board), .. } if board < self.boards.len() => board,
            _ if self.boards.len() == 1 => 0,
            _ => return Err(illegal(self.numbering())),
        };
        let (grid, cells) = (&self.boards[board], step.cells());
        if let Some(cell) = cells.iter().find(|&&cell| !grid.is_free(cell)) {
            return Err(illegal(match grid.get(*cell) {
                Some(_) => format!("{cell} is not free"),
                None => format!("{cell} is off the {}x{} board", grid.rows(), grid.cols()),
            }));
        }
        let own = Move { board, cells: cells.into() };
        if self.name(&own) != *step || !self.ruleset.allows(grid, side, cells) {
            let turn = if self.ruleset.partisan {
                format!("it is {}'s turn, and ", side.player())
            } else {
                String::new()
            };
            return Err(illegal(format!("{turn}a move is {}", self.ruleset.a_move_is)));
        }
        self.objection(&own).map_or(Ok(own), |cause| Err(illegal(cause.into())))
    }

    fn illegal(&self, step: impl Display, side: Side, cause: String) -> InputError {
        InputError::illegal(step, cause, self.moves(side).next().map(|step| self.name(&step)))
    }

    fn numbering(&self) -> String {
        format!("start it with its board's number, 1 to {}, and a colon", self.boards.len())
    }

    /// Why the proviso forbids a move, if it does.
    fn objection(&self, step: &Move) -> Option<&'static str> {
        if self.proviso.no_centre && self.half_turn(step) == *step {
            Some("opening in the centre is forbidden")
        } else if self.proviso.echo.as_ref() == Some(step) {
            Some("the half-turn image of the opening move is forbidden")
        } else {
            None
        }
    }

    /// Refuses boards on which merely listing the regions or finding a move would take long.
    fn check_size(&self) -> Result<(), InputError> {
        const MAX_WORK: usize = 1 << 26;
        // Were each of so few cells a region as large as the board, they would be within both limits.
        if self.boards.iter().map(|board| board.squares().len()).sum::<usize>() <= 256 {
            return Ok(());
        }
        let (mut cells, mut work) = (0, 0);
        for board in &self.boards {
            let (boxes, largest) =
                (spread(board), *(self.ruleset.sizes)(board.rows().max(board.cols())).end());
            cells += boxes;
            work = boxes.max(board.squares().len()).saturating_mul(largest).saturating_add(work);
        }
        let cause = if cells > Grid::MAX_CELLS {
            format!("the rectangles around its regions may have at most {} cells", Grid::MAX_CELLS)
        } else if work > MAX_WORK {
            format!("its cells times those of its longest move may be at most {MAX_WORK}")
        } else {
            return Ok(());
        };
        Err(InputError::new("board", cause, "400x400"))
    }
}

pub(crate) fn parse_boards(setup: &Setup) -> Result<Vec<Grid>, InputError> {
    let texts = &setup.boards;
    let example = "4x5 2x3";
    if !(1..=Position::MAX_BOARDS).contains(&texts.len()) {
        return Err(InputError::new(
            "board",
            format!("give from 1 to {} boards", Position::MAX_BOARDS),
            example,
        ));
    }
    let (mut boards, mut cells) = (Vec::new(), 0);
    for (index, text) in texts.iter().enumerate() {
        let in_sum = |error: InputError| {
            if texts.len() > 1 {
                error.within(format!("term {} of the sum", index + 1))
            } else {
                error
            }
        };
        let board = Grid::parse(text).map_err(in_sum)?;
        board.allow_only(&[Square::Free, Square::Filled], "'..#|...'").map_err(in_sum)?;
        cells += board.squares().len();
        if cells > Grid::MAX_CELLS {
            return Err(InputError::new(
                "board",
                format!("a sum may have at most {} cells", Grid::MAX_CELLS),
                example,
            ));
        }
        boards.push(board);
    }
    Ok(boards)
}

impl Game for Position {
    fn setup(&self) -> Setup {
        // A forbidden echo is spelt as the opening move that caused it.
        let opening = self.proviso.echo.as_ref().map(|echo| self.half_turn(echo));
        let mut boards = self.boards.clone();
        for &cell in opening.iter().flat_map(|step| &step.cells) {
            boards[0][cell] = Square::Free;
        }
        Setup {
            game: self.ruleset.names[0].into(),
            boards: boards.iter().map(Grid::to_string).collect(),
            moves: opening.iter().map(|step| self.name(step).to_string()).collect(),
            first: self
                .mover
                .filter(|_| self.ruleset.partisan)
                .map(|side| side.player().name().into()),
            misere: self.misere,
            no_echo: self.proviso.no_echo || opening.is_some(),
            no_centre: self.proviso.no_centre,
            ..Setup::default()
        }
    }

    fn to_move(&self) -> Option<Player> {
        self.mover.map(|side| self.player(side))
    }

    fn legal_moves(&self) -> Box<dyn Iterator<Item = crate::Move> + '_> {
        Box::new(
            self.mover.into_iter().flat_map(|side| self.moves(side)).map(|step| self.name(&step)),
        )
    }

    fn read_move(&self, text: &str) -> Result<crate::Move, InputError> {
        let illegal = |cause| self.illegal(text, self.mover.unwrap_or(Side::Vertical), cause);
        let (board, cells) = match text.split_once(':') {
            None => ((self.boards.len() == 1).then_some(0), text),
            Some((number, cells)) => {
                (number.parse().ok().and_then(|n: usize| n.checked_sub(1)), cells)
            }
        };
        let board = board.filter(|&board| board < self.boards.len());
        let board = board.ok_or_else(|| illegal(self.numbering()))?;
        let mut cells = Cell::split(cells).map_err(|error| illegal(error.cause))?;
        cells.sort();
        Ok(self.name(&Move { board, cells }))
    }

    fn make_move(&mut self, step: &crate::Move) -> Result<(), InputError> {
        self.legal(step, self.need_mover()?).map(|step| self.apply(&step))
    }

    fn call_mover_first(&mut self) {
        if !self.ruleset.partisan {
            self.mover = Some(Side::Vertical);
        }
    }

    fn result(&self) -> Option<Winner> {
        self.result_when_stuck()
    }

    fn admit(&self, asks: Asks) -> Result<(), InputError> {
        self.admit_asks(asks)
    }
}

impl Placement for Position {
    type Move = Move;

    fn is_partisan(&self) -> bool {
        self.ruleset.partisan
    }

    fn is_misere(&self) -> bool {
        self.misere
    }

    fn is_restricted(&self) -> bool {
        self.proviso.binds()
    }

    fn mover(&self) -> Option<Side> {
        self.mover
    }

    fn with_mover(&self, side: Side) -> Self {
        Self { mover: Some(side), ..self.clone() }
    }

    fn player(&self, side: Side) -> Player {
        self.player(side)
    }

    fn free_cells(&self) -> usize {
        self.boards.iter().map(|board| board.cells_with(Square::Free).count()).sum()
    }

    fn moves(&self, side: Side) -> impl Iterator<Item = Move> {
        self.moves(side)
    }

    fn after(&self, step: &Move) -> Self {
        self.after(step)
    }

    fn name(&self, step: &Move) -> crate::Move {
        self.name(step)
    }

    fn legal(&self, step: &crate::Move, side: Side) -> Result<Move, InputError> {
        self.legal(step, side)
    }
}
