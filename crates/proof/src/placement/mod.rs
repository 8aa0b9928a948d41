//! Proofs for placement games.
//!
//! A lemma names a position and gives a reply to each of its moves. The reply must lead to a
//! position that is already known, by an earlier lemma or a theorem, so nothing is circular.
//!
//! ```text
//! nimber REGION N REPLY...         the region's nimber is N
//! period START PERIOD              the nimbers of Cram's strips repeat
//! victim GOAL SIDE BOARDS REPLY... SIDE, to move, meets with GOAL
//! cut PICTURES                     Horizontal, to move, loses this position of Domineering
//! start [MOVE] REPLY...            the same, of the question's position
//! ```

mod claim;
mod domineering;
mod goal;
mod knowledge;
mod nim;
mod replay;
mod shape;

use std::sync::Arc;

use rules::{
    Grid, Square, Verdict,
    placement::{CRAM, DOMINEERING, Move, Position, Side, regions, spread},
};

pub use self::{
    claim::{Obligation, obligations},
    goal::Goal,
    knowledge::{Knowledge, has_nimber, mover, simplified},
    nim::{Bouton, check_nim},
};
use crate::{Evidence, Line, Reader, Rejection, Watch, Words};

/// Stands for a reply where none is needed.
pub const NO_REPLY: &str = "-";

/// The most cells in the boards of a lemma, and the longest period or start.
pub const MAX_CELLS: usize = 256;

/// Checks that the lemmas establish every field of `claim`.
pub fn check(
    position: &Position,
    claim: &Verdict,
    reader: &mut Reader,
) -> Result<Arc<dyn Evidence>, Rejection> {
    if *claim
        != (Verdict {
            winner: claim.winner,
            nimber: claim.nimber,
            length: claim.length,
            ..Verdict::default()
        })
    {
        return Err(Rejection::claim("a placement game has no score"));
    }
    reader.watch.keep(
        position.boards.iter().map(|board| 64 * board.squares().len() + 4 * spread(board)).sum(),
    )?;
    let obligations = obligations(position, claim)?;
    let mut open = obligations.iter();
    let (mut known, mut pieces) = (Knowledge::default(), domineering::Pieces::default());
    while let Some(line) = reader.line()? {
        let mut lemma = Lemma {
            game: position,
            known: &mut known,
            line: &line,
            words: line.words(),
            watch: &reader.watch,
        };
        match lemma.words.word("the kind of lemma")? {
            "nimber" if has_nimber(position) => lemma.nimber()?,
            "period" if has_nimber(position) && *position.ruleset == CRAM => lemma.period()?,
            "victim" => lemma.victim()?,
            "cut" if *position.ruleset == DOMINEERING && !position.misere => {
                lemma.cut(&mut pieces)?
            }
            "start" => lemma.start(
                open.next().ok_or_else(|| line.reject("the claim needs no more `start` lines"))?,
            )?,
            _ => return Err(line.reject("this game has no such lemma")),
        }
        lemma.words.finish()?;
    }
    if open.next().is_some() {
        return Err(Rejection::claim("a `start` line is missing"));
    }
    let adds = has_nimber(position) && !position.proviso.binds();
    if claim.nimber.is_some()
        && !(adds && known.nimber(position.ruleset, &position.boards) == claim.nimber)
    {
        return Err(Rejection::claim("the lemmas do not give this nimber"));
    }
    Ok(Arc::new(replay::Checked { known, obligations }))
}

/// The moves of the side to move, in the order that a lemma answers them.
pub fn moves_in_order(position: &Position) -> Vec<Move> {
    let mut moves: Vec<_> = position.moves(mover(position)).collect();
    moves.sort();
    moves
}

/// One line, being checked.
struct Lemma<'a> {
    game: &'a Position,
    known: &'a mut Knowledge,
    line: &'a Line,
    words: Words<'a>,
    watch: &'a Watch,
}

impl Lemma<'_> {
    /// No option has the nimber, as each either has a known other one or has an option with it; and
    /// every smaller nimber is that of an option.
    fn nimber(&mut self) -> Result<(), Rejection> {
        let position = self.position(Side::Vertical)?;
        let nimber: u64 = self.words.parse("a nimber")?;
        let [region] = &position.boards.iter().flat_map(regions).collect::<Vec<_>>()[..] else {
            return Err(self.line.reject("this is not one region"));
        };
        let mut reached = Vec::new();
        for step in self.moves(&position)? {
            self.watch.tick()?;
            let mut next = position.after(&step);
            let replied = self.reply(&mut next)?;
            match self.known.nimber(next.ruleset, &next.boards) {
                Some(found) if replied && found == nimber => {}
                Some(found) if !replied && found != nimber => reached.push(found),
                _ => return Err(self.unanswered(&position, &step)),
            }
        }
        if let Some(missing) = (0..nimber).find(|lower| !reached.contains(lower)) {
            return Err(self.line.reject(format!("no move is known to lead to nimber {missing}")));
        }
        self.watch.keep(self.known.learn_nimber(position.ruleset, &region.grid, nimber))
    }

    fn period(&mut self) -> Result<(), Rejection> {
        let (start, period): (usize, usize) =
            (self.words.parse("a length")?, self.words.parse("a period")?);
        let proved = start.max(period) <= MAX_CELLS && self.known.learn_period(start, period);
        proved
            .then_some(())
            .ok_or_else(|| self.line.reject("the nimbers so far do not prove this period"))
    }

    fn victim(&mut self) -> Result<(), Rejection> {
        let goal = match self.words.word("a goal")? {
            "loses" => Goal::Loses,
            "loses-within" => Goal::LosesWithin(self.words.parse("a number of moves")?),
            "no-win-within" => Goal::NoWinWithin(self.words.parse("a number of moves")?),
            _ => return Err(self.line.reject("there is no such goal")),
        };
        let side = match self.words.word("a side")? {
            "V" => Side::Vertical,
            "H" => Side::Horizontal,
            _ => return Err(self.line.reject("a side is V or H")),
        };
        let position = self.position(side)?;
        self.every_move_fails(&position, goal)
    }

    fn cut(&mut self, pieces: &mut domineering::Pieces) -> Result<(), Rejection> {
        let picture = self.words.word("a picture")?;
        let cut = domineering::Cut::parse(picture).map_err(|cause| self.line.reject(cause))?;
        if !cut.holds(pieces, self.watch)? {
            return Err(self.line.reject("Horizontal wins the sum of these pieces"));
        }
        let bytes = self.known.learn_cut(&cut.position, picture);
        self.watch.keep(bytes.ok_or_else(|| self.line.reject("leave out the regions that cancel"))?)
    }

    fn start(&mut self, Obligation { start, victim, goal }: &Obligation) -> Result<(), Rejection> {
        let mut position = start.clone();
        if mover(start) == *victim {
            self.every_move_fails(&position, *goal)
        } else if self.reply(&mut position)? {
            self.every_move_fails(&position, goal.later())
        } else {
            self.known
                .waiter_is_victim(start, *goal)
                .then_some(())
                .ok_or_else(|| self.line.reject("a first move is needed"))
        }
    }

    /// Shows that the mover is the victim: by a reply to each move, or with no more words, because
    /// it is known already.
    fn every_move_fails(&mut self, position: &Position, goal: Goal) -> Result<(), Rejection> {
        if self.words.peek().is_none() {
            let known = self.known.mover_is_victim(position, goal);
            return known
                .then_some(())
                .ok_or_else(|| self.line.reject("nothing is known of this position"));
        }
        // With no moves the words are left over, and the line is rejected.
        for step in self.moves(position)? {
            self.watch.tick()?;
            let mut next = position.after(&step);
            let answered = match self.reply(&mut next)? {
                true => self.known.mover_is_victim(&next, goal.later().later()),
                false => self.known.waiter_is_victim(&next, goal.later()),
            };
            if !answered {
                return Err(self.unanswered(position, &step));
            }
        }
        let bytes = self.known.learn_victim(position, goal);
        self.watch.keep(bytes.ok_or_else(|| self.line.reject("leave out the regions that cancel"))?)
    }

    /// The moves to answer, if the position is small enough to list them.
    fn moves(&self, position: &Position) -> Result<Vec<Move>, Rejection> {
        let cells = position.boards.iter().map(|board| board.squares().len()).sum();
        self.small(cells).map(|()| moves_in_order(position))
    }

    fn small(&self, cells: usize) -> Result<(), Rejection> {
        let cause =
            || self.line.reject(format!("a lemma's boards may have at most {MAX_CELLS} cells"));
        (cells <= MAX_CELLS).then_some(()).ok_or_else(cause)
    }

    /// Reads boards joined by `+`, as a position of the same game.
    fn position(&mut self, side: Side) -> Result<Position, Rejection> {
        let (mut boards, mut cells) = (Vec::new(), 0);
        for text in self.words.word("a board")?.split('+') {
            let board = Grid::parse(text).and_then(|board| {
                board.allow_only(&[Square::Free, Square::Filled], "").map(|()| board)
            });
            boards.push(board.map_err(|error| self.line.reject(error.cause))?);
            cells += boards[boards.len() - 1].squares().len();
            self.small(cells)?;
        }
        Ok(Position {
            misere: self.game.misere,
            mover: Some(side),
            ..Position::new(self.game.ruleset, boards)
        })
    }

    /// Reads a reply and plays it, or returns false if there is none.
    fn reply(&mut self, position: &mut Position) -> Result<bool, Rejection> {
        let word = self.words.word("a reply")?;
        if word != NO_REPLY {
            let step = position.parse_move(word, mover(position));
            position.apply(
                &step.map_err(|error| {
                    self.line.reject(format!("{}: {}", error.place, error.cause))
                })?,
            );
        }
        Ok(word != NO_REPLY)
    }

    fn unanswered(&self, position: &Position, step: &Move) -> Rejection {
        self.line.reject(format!("the move {} is not answered", position.name(step)))
    }
}
