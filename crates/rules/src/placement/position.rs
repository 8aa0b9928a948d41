//! A placement game in progress, on one board or a sum of boards.

use super::{CRAM, Ruleset, Side, spread};
use crate::{Asks, Cell, Game, Grid, InputError, Player, Setup, Square, Winner};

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

    /// Checks `setup` against `ruleset`, and plays its moves.
    pub fn parse(ruleset: &'static Ruleset, setup: &Setup) -> Result<Self, InputError> {
        let name = ruleset.names[0];
        let options: &[&str] = match ruleset.partisan {
            true => &["--misere", "--moves", "--first"],
            false if *ruleset == CRAM => &["--misere", "--moves", "--no-echo", "--no-centre"],
            false => &["--misere", "--moves"],
        };
        setup.allow_only(options, &format!("gridproof solve {name} 4x5 --misere"))?;
        let mut position = Self::new(ruleset, parse_boards(setup)?);
        position.misere = setup.misere;
        position.proviso =
            Proviso { no_centre: setup.no_centre, no_echo: setup.no_echo, echo: None };
        if position.proviso.binds() && position.boards.len() > 1 {
            let place = if setup.no_echo { "--no-echo" } else { "--no-centre" };
            let example = format!("gridproof solve cram 4x6 {place}");
            return Err(InputError::new(
                place,
                "a sum of boards has no centre to turn about",
                example,
            ));
        }
        if let Some(first) = setup.first_of(Side::BOTH.map(Side::player))? {
            position.mover = Side::BOTH.into_iter().find(|side| side.player() == first);
        }
        position.need_mover("--moves", !setup.moves.is_empty())?;
        position.check_size()?;
        position.play_all(&setup.moves)?;
        position.check_size()?;
        if !ruleset.partisan {
            position.mover = Some(Side::Vertical);
        }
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
        let image = |cell: &Cell| Cell::new(grid.rows() - 1 - cell.row, grid.cols() - 1 - cell.col);
        Move { board: step.board, cells: step.cells.iter().rev().map(image).collect() }
    }

    /// A move as text: `b1-b2`, or `2:b1-b2` on the second board of a sum.
    pub fn name(&self, step: &Move) -> String {
        let cells = Cell::join(&step.cells);
        if self.boards.len() > 1 { format!("{}:{cells}", step.board + 1) } else { cells }
    }

    /// Reads a move that is legal for `side`. A run may be given by its two ends.
    pub fn parse_move(&self, text: &str, side: Side) -> Result<Move, InputError> {
        let illegal = |cause: String| {
            let example = self
                .moves(side)
                .next()
                .map_or("none, as no move is left".into(), |step| self.name(&step));
            InputError::new(format!("move {}", InputError::quote(text)), cause, example)
        };
        let (board, cells) = match (text.split_once(':'), self.boards.len()) {
            (None, 1) => (Some(0), text),
            (None, _) => (None, text),
            (Some((number, cells)), _) => {
                (number.trim().parse().ok().and_then(|n: usize| n.checked_sub(1)), cells)
            }
        };
        let Some(board) = board.filter(|&board| board < self.boards.len()) else {
            return Err(illegal(format!(
                "start it with its board's number, 1 to {}, and a colon",
                self.boards.len()
            )));
        };
        let grid = &self.boards[board];
        let mut cells = Cell::split(cells).map_err(|error| illegal(error.cause))?;
        cells.sort();
        if let Some(cell) = cells.iter().find(|&&cell| grid.get(cell).is_none()) {
            return Err(illegal(format!(
                "{cell} is off the {}x{} board",
                grid.rows(),
                grid.cols()
            )));
        }
        let step = Move { board, cells: between_ends(cells) };
        if let Some(cell) = step.cells.iter().find(|&&cell| !grid.is_free(cell)) {
            return Err(illegal(format!("{cell} is not free")));
        }
        if !self.ruleset.allows(grid, side, &step.cells) {
            let turn = if self.ruleset.partisan {
                format!("it is {}'s turn, and ", side.player())
            } else {
                String::new()
            };
            return Err(illegal(format!("{turn}a move is {}", self.ruleset.a_move_is)));
        }
        self.objection(&step).map_or(Ok(step), |cause| Err(illegal(cause.into())))
    }

    /// Why the proviso forbids a move, if it does.
    fn objection(&self, step: &Move) -> Option<&'static str> {
        if self.proviso.no_centre && self.half_turn(step) == *step {
            Some("--no-centre forbids opening in the centre")
        } else if self.proviso.echo.as_ref() == Some(step) {
            Some("--no-echo forbids the half-turn image of the opening move")
        } else {
            None
        }
    }

    /// Refuses boards on which merely listing the regions or finding a move would take long.
    fn check_size(&self) -> Result<(), InputError> {
        const MAX_WORK: usize = 1 << 26;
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

    fn need_mover(&self, option: &str, given: bool) -> Result<(), InputError> {
        if given && self.mover.is_none() { Err(self.no_mover(option)) } else { Ok(()) }
    }

    fn no_mover(&self, place: &str) -> InputError {
        let example = format!("gridproof solve {} 4x4 --first vertical", self.ruleset.names[0]);
        InputError::new(
            place,
            "the sides have different moves, so say who starts with --first",
            example,
        )
    }
}

fn parse_boards(setup: &Setup) -> Result<Vec<Grid>, InputError> {
    let texts = setup.board_texts();
    let example = format!("gridproof solve {} 4x5 2x3", setup.game);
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

/// Two cells in one line stand for the whole run from one to the other.
fn between_ends(cells: Vec<Cell>) -> Vec<Cell> {
    match cells[..] {
        [from, to] if from != to && from.row == to.row => {
            (from.col..=to.col).map(|col| Cell::new(from.row, col)).collect()
        }
        [from, to] if from != to && from.col == to.col => {
            (from.row..=to.row).map(|row| Cell::new(row, from.col)).collect()
        }
        _ => cells,
    }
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
            moves: opening.iter().map(|step| self.name(step)).collect(),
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

    fn description(&self) -> String {
        let size = |grid: &Grid| {
            let filled = grid.squares().iter().filter(|&&square| square == Square::Filled).count();
            let filled = if filled > 0 { format!(" ({filled} filled)") } else { String::new() };
            format!("{}x{}{filled}", grid.rows(), grid.cols())
        };
        let boards: Vec<_> = self.boards.iter().map(size).collect();
        let clauses = [
            Some(format!("{} on {}", self.ruleset.title, boards.join(" + "))),
            self.misere.then(|| "misère".into()),
            self.proviso.no_centre.then(|| "centre denied".into()),
            self.proviso.no_echo.then(|| "echo forbidden".into()),
            self.proviso
                .echo
                .as_ref()
                .map(|echo| format!("the echo {} forbidden", self.name(echo))),
            self.mover
                .filter(|_| self.ruleset.partisan)
                .map(|side| format!("{} to move", side.player())),
        ];
        clauses.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    fn diagram(&self, marked: Option<&str>) -> String {
        let marked = marked.and_then(|text| {
            Side::BOTH.into_iter().find_map(|side| self.parse_move(text, side).ok())
        });
        let draw = |(board, grid): (usize, &Grid)| {
            let picture = grid.draw(
                marked.as_ref().filter(|step| step.board == board).map_or(&[], |step| &step.cells),
            );
            match self.boards.len() {
                _ if picture.is_empty() => None,
                1 => Some(picture),
                _ => Some(format!("Board {}\n{picture}", board + 1)),
            }
        };
        self.boards.iter().enumerate().filter_map(draw).collect::<Vec<_>>().join("\n")
    }

    fn to_move(&self) -> Option<Player> {
        self.mover.map(|side| self.player(side))
    }

    fn legal_moves(&self) -> Box<dyn Iterator<Item = String> + '_> {
        Box::new(
            self.mover.into_iter().flat_map(|side| self.moves(side)).map(|step| self.name(&step)),
        )
    }

    fn play(&mut self, text: &str) -> Result<(), InputError> {
        let step = self.parse_move(text, self.mover.ok_or_else(|| self.no_mover("move"))?)?;
        self.apply(&step);
        Ok(())
    }

    fn result(&self) -> Option<Winner> {
        let stuck = self.mover.filter(|&side| self.moves(side).next().is_none())?;
        Some(self.player(if self.misere { stuck } else { stuck.opponent() }).into())
    }

    fn admit(&self, asks: Asks) -> Result<(), InputError> {
        self.need_mover("--all-moves", asks.all_moves)?;
        self.need_mover("--shortest", asks.shortest)?;
        if asks.value && self.misere && self.ruleset.partisan {
            let example = format!("gridproof solve {} 4x4 --value", self.ruleset.names[0]);
            return Err(InputError::new(
                "--value",
                "a partisan game has a value in normal play only",
                example,
            ));
        }
        Ok(())
    }
}
