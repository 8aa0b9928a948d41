//! A win of the weak game on a square of the plane.
//!
//! The winner plays inside the square. When his opponent plays outside, he imagines a stone
//! inside instead, which can only harm him. So he still completes a copy, and no later.

use std::sync::Arc;

use rules::{
    Game, Move, Player, Verdict,
    achievement::{Board, Plane, Point, Rule, Side},
};

use super::{Policy, Replay};
use crate::{
    Evidence, Limits, Plan, Reader, Rejection, Strategy, WinningCard, achievement::check_finite,
};

/// The longest side of a window.
const MAX_SIDE: u8 = 64;

/// Checks the line `window SIDE CORNER [TURNS]`, and the proof for that board after it.
pub fn check(
    plane: &Plane,
    winner: Side,
    claim: &Verdict,
    reader: &mut Reader,
) -> Result<Arc<dyn Evidence>, Rejection> {
    let line = reader.line()?.ok_or_else(|| Rejection::claim("it needs a window"))?;
    let mut words = line.words();
    if words.next() != Some("window") {
        return Err(line.reject("this line must begin `window`"));
    }
    let side = words.parse("a side")?;
    let corner = match words.peek() {
        Some("-") => words.next().and(None),
        _ => Some(words.parse("a corner")?),
    };
    let turns: Option<u64> = words.peek().map(|_| words.parse("a number of turns")).transpose()?;
    words.finish()?;
    if !(1..=MAX_SIDE).contains(&side) {
        return Err(line.reject(format!("a window's side runs from 1 to {MAX_SIDE}")));
    }

    // No win comes sooner than it takes to fill the fullest copy.
    let soonest = fewest_missing(plane, winner, &reader.limits)?;
    let shown = Verdict {
        length: claim.length.and(turns).filter(|&turns| turns == soonest),
        length_at_most: claim.length_at_most.and(turns),
        ..Verdict::won_by(winner.player())
    };
    if *claim != shown {
        return Err(Rejection::claim("the window shows less than this"));
    }
    // In the strong game the loser must have too few turns to complete a copy of his own.
    let danger = fewest_missing(plane, winner.opponent(), &reader.limits)?;
    let latest = danger - u64::from(plane.mover() != winner);
    if plane.rule() == Rule::Strong && turns.is_none_or(|turns| turns > latest) {
        return Err(line.reject("the loser might complete a copy first"));
    }

    let copies = usize::from(side).pow(2) * plane.forms().len();
    reader.limits.keep(copies * (plane.forms()[0].len() + 8) * 16)?;
    let board = plane.window(side, corner, winner).map_err(|error| line.reject(error.cause))?;
    let claim = Verdict { length: turns, ..Verdict::won_by(Player::O) };
    let inside = check_finite(&board, &claim, reader)?;
    Ok(Arc::new(Window { plane: plane.clone(), winner, side, corner, board, inside }))
}

/// The fewest cells that `side` lacks of any copy that he could still complete.
fn fewest_missing(plane: &Plane, side: Side, limits: &Limits) -> Result<u64, Rejection> {
    plane.residuals(side).try_fold(plane.forms()[0].len() as u64, |fewest, cells| {
        limits.tick().map(|()| fewest.min(cells.len() as u64))
    })
}

struct Window {
    plane: Plane,
    winner: Side,
    side: u8,
    corner: Option<Point>,
    board: Board,
    inside: Arc<dyn Evidence>,
}

impl Evidence for Window {
    fn summary(&self) -> String {
        let (side, inside) = (self.side, self.inside.summary());
        match self.corner {
            Some(at) => format!("The win needs only the {side}x{side} square from {at}. {inside}"),
            None => format!("The win needs only an empty {side}x{side} square. {inside}"),
        }
    }

    fn winning_cards(&self) -> Vec<WinningCard> {
        self.inside.winning_cards()
    }

    fn strategy(self: Arc<Self>, player: Player, _: Player) -> Option<Box<dyn Strategy>> {
        let Self { side, corner, .. } = *self;
        let inside = self.inside.clone().strategy(Player::O, Player::O)?;
        let policy = Imagined { side, corner, board: self.board.clone(), inside };
        let replay = Replay { game: self.plane.clone(), player, policy };
        (player == self.winner.player()).then(|| Box::new(replay) as _)
    }
}

/// The game that the winner imagines in the window. It has every real stone, and perhaps more.
struct Imagined {
    side: u8,
    /// An empty window is placed only at the winner's first move.
    corner: Option<Point>,
    board: Board,
    inside: Box<dyn Strategy>,
}

impl Imagined {
    fn on_the_plane(&self, cell: &Move) -> Option<Move> {
        Some((self.corner? + (*cell.cells().first()?).into()).into())
    }
}

impl Policy<Plane> for Imagined {
    fn note(&mut self, step: &Move) {
        let Some(corner) = self.corner else { return };
        let real = Point::of_move(step).and_then(|point| (point - corner).cell());
        let spare = self.board.legal_moves().next();
        let mut moves = real.map(|cell| Move::of_cells([cell])).into_iter().chain(spare);
        moves.find(|step| self.board.make_move(step).and(self.inside.opponent_plays(step)).is_ok());
    }

    fn choose(&mut self, game: &Plane) -> Option<Move> {
        self.corner.get_or_insert_with(|| game.clearing(self.side));
        let cell = self.inside.play()?;
        self.board.make_move(&cell).ok().and(self.on_the_plane(&cell))
    }

    fn plan(&self, _: &Plane) -> Option<Plan> {
        let Plan { caption, zone, held, .. } = self.inside.plan()?;
        let [zone, held] =
            [zone, held].map(|cells| cells.iter().filter_map(|at| self.on_the_plane(at)).collect());
        Some(Plan { caption, zone, held, pairs: Vec::new() })
    }
}
