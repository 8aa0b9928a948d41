//! From a question as typed to a position, and back.

use super::{Board, NAMES, Piece, Point, Position, Rectangle, count_combinations};
use crate::{Asks, Game, Grid, InputError, Player, Setup, Square};

const PLANE: &str = "infinite";

/// The options that quadraphage takes.
pub const OPTIONS: &[&str] = &["piece", "leap", "quads", "range", "scoring", "first", "moves"];

/// The longest leap along an axis.
const MAX_LEAP: u32 = 1000;
/// The longest range of a slider.
const MAX_RANGE: u64 = 1_000_000_000;
/// The most quads a turn on the plane, where a move names them all.
const MAX_QUADS_ON_PLANE: u64 = 100_000;
/// The most moves in a question about the plane.
const MAX_MOVES_ON_PLANE: usize = 10_000;

impl Position {
    /// Checks a setup against the rules, and plays its moves.
    pub fn parse(setup: &Setup) -> Result<Self, InputError> {
        setup.allow_only(OPTIONS)?;
        let (board, runner) = read_board(setup.single_board("8x8")?)?;
        let (piece, quads, scoring) = (read_piece(setup)?, setup.quads.unwrap_or(1), setup.scoring);
        let mover = setup.first_of([Player::Eater, Player::Runner])?.unwrap_or(Player::Eater);
        if quads == 0 {
            return Err(InputError::about("quads", "the eater needs at least one", "1"));
        }
        let (eaten, record) = (board.eaten(), Vec::new());
        let mut position = Self { piece, quads, scoring, board, eaten, runner, mover, record };
        position.fit_for_board(setup)?;
        position.play_all(&setup.moves)?;
        Ok(position)
    }

    /// Refuses what makes no sense on the plane.
    fn fit_for_board(&self, setup: &Setup) -> Result<(), InputError> {
        if matches!(self.board, Board::Finite(_)) {
            Ok(())
        } else if matches!(self.piece, Piece::Slider(_, None)) {
            let cause = format!("on the plane a {} needs a range", self.piece);
            Err(InputError::about("range", cause, "1000000000"))
        } else if self.scoring {
            let cause = "the plane has no border at which to score";
            Err(InputError::about("scoring", cause, ""))
        } else if self.quads > MAX_QUADS_ON_PLANE {
            let cause = format!("on the plane the limit is {MAX_QUADS_ON_PLANE}");
            Err(InputError::about("quads", cause, "8"))
        } else if setup.moves.len() > MAX_MOVES_ON_PLANE {
            let cause = format!("on the plane the limit is {MAX_MOVES_ON_PLANE} moves");
            Err(InputError::about("moves", cause, "n1e0 s1e1"))
        } else {
            Ok(())
        }
    }

    pub(super) fn canonical_setup(&self) -> Setup {
        let board = match &self.board {
            Board::Finite(bare) if self.eaten == 0 && self.runner == centre(bare) => {
                format!("{}x{}", bare.rows(), bare.cols())
            }
            _ => self.grid().map_or(PLANE.into(), |grid| grid.to_string()),
        };
        let first =
            if self.record.len().is_multiple_of(2) { self.mover } else { self.mover.opponent() };
        let (leap, range) = match self.piece {
            Piece::Leaper(short, long) if self.piece.name().is_none() => {
                (Some(format!("{short},{long}")), None)
            }
            Piece::Slider(_, range) => (None, range.map(u64::from)),
            _ => (None, None),
        };
        Setup {
            moves: self.record.iter().map(ToString::to_string).collect(),
            first: Some(first.name().into()),
            piece: self.piece.name().map(Into::into),
            leap,
            quads: Some(self.quads),
            range,
            scoring: self.scoring,
            ..Setup::new(NAMES[0], &board)
        }
    }

    fn has_too_many_moves(&self) -> bool {
        match self.mover {
            _ if self.victor().is_some() => false,
            Player::Runner => self.destinations().nth(Self::MAX_LISTED).is_some(),
            _ => count_combinations(self.edible(), self.quads_due()) > Self::MAX_LISTED,
        }
    }

    pub(super) fn admit_asks(&self, asks: Asks) -> Result<(), InputError> {
        let eater_lists = (asks.all_moves || asks.analyse) && self.mover == Player::Eater;
        let on_plane = matches!(self.board, Board::Plane(_));
        let (option, cause) = if asks.value {
            ("value", "quadraphage has no nimber or partisan value")
        } else if self.scoring && asks.shortest {
            ("shortest", "Silverman's game is played for its score, not for speed")
        } else if self.scoring && asks.all_moves {
            ("all_moves", "Silverman's game is played for its score, and has no winning moves")
        } else if eater_lists && on_plane {
            (
                if asks.analyse { "analyse" } else { "all_moves" },
                "on the plane the eater has infinitely many moves",
            )
        } else if asks.analyse && self.has_too_many_moves() {
            (
                "analyse",
                "there are more than two million legal moves; ask for the winning ones only",
            )
        } else {
            return Ok(());
        };
        Err(InputError::about(option, cause, ""))
    }
}

/// Where the piece starts on a board that is given by its size.
fn centre(grid: &Rectangle) -> Point {
    Point::new((grid.rows() as i128 - 1) / 2, (grid.cols() as i128 - 1) / 2)
}

/// The board, and where the piece stands.
fn read_board(text: &str) -> Result<(Board, Point), InputError> {
    const PICTURE: &str = "'.....|.#...|..K..|.....|.....'";
    if text == PLANE {
        return Ok((Board::Plane(Default::default()), Point::default()));
    }
    if Grid::parse_size(text).is_some() {
        let (rows, cols) = Grid::parse_sides(text)?;
        let bare = Rectangle::bare(rows, cols);
        let runner = centre(&bare);
        return Ok((Board::Finite(bare), runner));
    }
    let grid = Grid::parse(text)?;
    let board = Rectangle::from(&grid);
    grid.allow_only(&[Square::Free, Square::Filled, Square::Piece], PICTURE)?;
    let pieces: Vec<_> = grid.cells_with(Square::Piece).take(2).collect();
    let runner = match pieces[..] {
        [] => return Err(InputError::new("board", "there is no piece; draw it as `K`", PICTURE)),
        [cell] => cell.into(),
        [first, second, ..] => {
            let cause = format!("there are two pieces, on {first} and {second}; draw only one");
            return Err(InputError::new(format!("board, cell {second}"), cause, PICTURE));
        }
    };
    Ok((Board::Finite(board), runner))
}

fn read_piece(setup: &Setup) -> Result<Piece, InputError> {
    let piece = match (&setup.piece, &setup.leap) {
        (Some(name), None) => Piece::named(name)?,
        (None, Some(leap)) => read_leap(leap)?,
        (None, None) if setup.scoring => Piece::King,
        (None, None) => {
            let cause = "name the fleeing piece, such as king, duke or knight, or give a leap";
            return Err(InputError::about("piece", cause, "king"));
        }
        (Some(_), Some(_)) => {
            let cause = "a piece and a leap name two pieces; give one of them";
            return Err(InputError::about("leap", cause, ""));
        }
    };
    let cause = match (piece, setup.range) {
        (_, None) => return Ok(piece),
        (Piece::Slider(slider, _), Some(range @ 1..=MAX_RANGE)) => {
            return Ok(Piece::Slider(slider, Some(range as u32)));
        }
        (Piece::Slider(..), Some(_)) => format!("a range is from 1 to {MAX_RANGE}"),
        _ => format!("a {piece} has no range; only the rook, bishop and queen slide"),
    };
    Err(InputError::about(
        "range",
        cause,
        if matches!(piece, Piece::Slider(..)) { "3" } else { "" },
    ))
}

fn read_leap(text: &str) -> Result<Piece, InputError> {
    let length = |digits: &str| digits.parse().ok().filter(|&length| length <= MAX_LEAP);
    match text.split_once(',').and_then(|(a, b)| Some((length(a)?, length(b)?))) {
        Some((a, b)) if a + b > 0 => Ok(Piece::Leaper(u32::min(a, b), u32::max(a, b))),
        _ => {
            let typed = InputError::quote(text);
            let cause = format!("{typed} is not two numbers from 0 to {MAX_LEAP}, not both 0");
            Err(InputError::about("leap", cause, "1,3"))
        }
    }
}
