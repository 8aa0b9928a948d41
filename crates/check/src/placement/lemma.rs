//! Checking the lemmas that every placement game has.

use rules::{
    Verdict,
    placement::{Placement, Side},
};

use super::{
    claim::{Obligation, obligations},
    goal::Goal,
    knowledge::Knowledge,
    sum::{MAX_CELLS, Sum, mover},
};
use crate::{Limits, Line, Reader, Rejection, Words};

/// Stands for a reply where none is needed.
pub const NO_REPLY: &str = "-";

/// An accepted proof.
pub struct Checked<P> {
    /// What its lemmas say.
    pub known: Knowledge,
    /// What it has shown.
    pub obligations: Vec<Obligation<P>>,
}

/// Checks that the lemmas establish every field of `claim`. A lemma of another kind than `nimber`,
/// `victim` and `start` goes to `other`, which says whether the game has that kind.
pub fn check_lemmas<P: Sum>(
    position: &P,
    claim: &Verdict,
    reader: &mut Reader,
    mut other: impl FnMut(&str, &mut Lemma<P>) -> Result<bool, Rejection>,
) -> Result<Checked<P>, Rejection> {
    let &Verdict { winner, nimber, length, .. } = claim;
    if *claim != (Verdict { winner, nimber, length, ..Verdict::default() }) {
        return Err(Rejection::claim("a placement game has no score"));
    }
    let obligations = obligations(position, claim)?;
    let (mut open, mut known) = (obligations.iter(), Knowledge::default());
    while let Some(line) = reader.line()? {
        let mut lemma = Lemma {
            game: position,
            known: &mut known,
            line: &line,
            words: line.words(),
            limits: &reader.limits,
        };
        match lemma.words.word("the kind of lemma")? {
            "nimber" if !position.is_partisan() => lemma.nimber()?,
            "victim" => lemma.victim()?,
            "start" => lemma.start(
                open.next().ok_or_else(|| line.reject("the claim needs no more `start` lines"))?,
            )?,
            kind if other(kind, &mut lemma)? => {}
            _ => return Err(line.reject("this game has no such lemma")),
        }
        lemma.words.finish()?;
    }
    if open.next().is_some() {
        Err(Rejection::claim("a `start` line is missing"))
    } else if nimber.is_some() && known.nimber(position) != nimber {
        Err(Rejection::claim("the lemmas do not give this nimber"))
    } else {
        Ok(Checked { known, obligations })
    }
}

/// The moves of the side to move, in the order that a lemma answers them.
pub fn moves_in_order<P: Placement>(position: &P) -> Vec<P::Move> {
    let mut moves: Vec<_> = position.moves(mover(position)).collect();
    moves.sort();
    moves
}

/// One line, being checked.
pub struct Lemma<'a, P> {
    game: &'a P,
    pub known: &'a mut Knowledge,
    pub line: &'a Line,
    pub words: Words<'a>,
    pub limits: &'a Limits,
}

impl<P: Sum> Lemma<'_, P> {
    /// No option has the nimber, as each either has a known other one or has an option with it; and
    /// every smaller nimber is that of an option.
    fn nimber(&mut self) -> Result<(), Rejection> {
        let position = self.position(Side::Vertical)?;
        let nimber: u64 = self.words.parse("a nimber")?;
        let mut reached = Vec::new();
        for step in self.moves(&position)? {
            self.limits.tick()?;
            let mut next = position.after(&step);
            let replied = self.reply(&mut next)?;
            match self.known.nimber(&next) {
                Some(found) if replied && found == nimber => {}
                Some(found) if !replied && found != nimber => reached.push(found),
                _ => return Err(self.unanswered(&position, &step)),
            }
        }
        if let Some(missing) = (0..nimber).find(|lower| !reached.contains(lower)) {
            return Err(self.line.reject(format!("no move is known to lead to nimber {missing}")));
        }
        let bytes = self.known.learn_nimber(&position, nimber);
        self.limits.keep(bytes.ok_or_else(|| self.line.reject("this is not one region"))?)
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

    fn start(
        &mut self,
        Obligation { start, victim, goal }: &Obligation<P>,
    ) -> Result<(), Rejection> {
        let mut position = start.clone();
        if mover(start) == *victim {
            self.every_move_fails(&position, *goal)
        } else if self.reply(&mut position)? {
            self.every_move_fails(&position, goal.later())
        } else {
            self.known
                .last_mover_is_victim(start, *goal)
                .then_some(())
                .ok_or_else(|| self.line.reject("a first move is needed"))
        }
    }

    /// Shows that the mover is the victim: by a reply to each move, or with no more words, because
    /// it is known already.
    fn every_move_fails(&mut self, position: &P, goal: Goal) -> Result<(), Rejection> {
        if self.words.peek().is_none() {
            let known = self.known.mover_is_victim(position, goal);
            return known
                .then_some(())
                .ok_or_else(|| self.line.reject("nothing is known of this position"));
        }
        // With no moves the words are left over, and the line is rejected.
        for step in self.moves(position)? {
            self.limits.tick()?;
            let mut next = position.after(&step);
            let answered = match self.reply(&mut next)? {
                true => self.known.mover_is_victim(&next, goal.later().later()),
                false => self.known.last_mover_is_victim(&next, goal.later()),
            };
            if !answered {
                return Err(self.unanswered(position, &step));
            }
        }
        let bytes = self.known.learn_victim(position, goal);
        self.limits
            .keep(bytes.ok_or_else(|| self.line.reject("leave out the regions that cancel"))?)
    }

    /// The moves to answer, if the position is small enough to list them.
    fn moves(&self, position: &P) -> Result<Vec<P::Move>, Rejection> {
        let too_large = || format!("a lemma's boards may have at most {MAX_CELLS} cells");
        let moves = position.fits_a_lemma().then(|| moves_in_order(position));
        moves.ok_or_else(|| self.line.reject(too_large()))
    }

    /// Reads a position of the same game.
    fn position(&mut self, side: Side) -> Result<P, Rejection> {
        let position = self.game.read(self.words.word("a board")?);
        Ok(position.map_err(|cause| self.line.reject(cause))?.with_mover(side))
    }

    /// Reads a reply and plays it, or returns false if there is none.
    fn reply(&mut self, position: &mut P) -> Result<bool, Rejection> {
        let word = self.words.word("a reply")?;
        if word == NO_REPLY {
            return Ok(false);
        }
        let step = self.line.step(position, word)?;
        position.make_move(&step).map_err(|error| self.line.refuse(&error))?;
        Ok(true)
    }

    fn unanswered(&self, position: &P, step: &P::Move) -> Rejection {
        self.line.reject(format!("the move {} is not answered", position.name(step)))
    }
}
