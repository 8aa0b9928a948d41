//! Checking the lemmas that every placement game has.

use rules::{
    Move, Player, Verdict,
    placement::{Placement, Side},
};

use super::{
    claim::{Obligation, obligations},
    goal::Goal,
    knowledge::Knowledge,
    sum::{Sum, mover},
    values::Values,
};
use crate::{Details, Limits, Line, Reader, Rejection, Words, details::check_moves, file::exactly};

/// Stands for a reply where none is needed.
pub const NO_REPLY: &str = "-";

/// An accepted proof.
pub struct Checked<P> {
    /// What its lemmas say.
    pub known: Knowledge,
    /// The values that they give.
    pub values: Values,
    /// How it meets the obligations of the question's claim.
    pub starts: Vec<Start<P>>,
}

/// A checked `start` line.
pub struct Start<P> {
    /// What it shows.
    pub obligation: Obligation<P>,
    /// The move that is made first, if the victim is not to move.
    pub opening: Option<Move>,
    /// Why the victim then meets with the goal.
    pub reason: Reason,
}

/// Why the player to move is the victim.
pub enum Reason {
    /// The lemmas say so.
    Known,
    /// The sum of the regions' values says so.
    Values,
    /// He loses each of these groups of [`bands`], which are given by their widths.
    Bands(Vec<Vec<usize>>),
}

impl<P> Checked<P> {
    /// Whether the first obligation, which is the loser's, is met after `step`.
    pub(crate) fn keeps(&self, step: &Move) -> bool {
        self.starts[0].opening.as_ref() == Some(step)
    }
}

/// Checks that the lemmas establish every field of `claim`, and the value, genus, openings and
/// moves of `details`. A lemma of a kind that not every game has goes to `other`, which says
/// whether this game has it.
pub fn check_lemmas<P: Sum>(
    position: &P,
    claim: &Verdict,
    details: &Details,
    reader: &mut Reader,
    mut other: impl FnMut(&str, &mut Lemma<P>) -> Result<bool, Rejection>,
) -> Result<Checked<P>, Rejection> {
    // A lemma holds of the game, whatever the question, so the sections share them.
    let (mut known, mut values) = (Knowledge::default(), Values::default());
    let mut section = |game: &P, claim: &Verdict, details: &Details, reader: &mut Reader| {
        let (mut open, mut starts) = (obligations(game, claim)?.into_iter(), Vec::new());
        while let Some(line) = reader.line()? {
            let (known, values, limits) = (&mut known, &mut values, &reader.limits);
            let mut lemma = Lemma { game, known, values, line: &line, words: line.words(), limits };
            let no_more = || line.reject("the claim needs no more `start` lines");
            match lemma.words.word("the kind of lemma")? {
                "nimber" if !game.is_partisan() => lemma.nimber()?,
                "genus" if !game.is_partisan() => lemma.genus()?,
                "value" => lemma.value()?,
                "victim" => lemma.victim()?,
                "start" => starts.push(lemma.start(open.next().ok_or_else(no_more)?)?),
                kind if other(kind, &mut lemma)? => {}
                _ => return Err(line.reject("this game has no such lemma")),
            }
            lemma.words.finish()?;
        }
        Rejection::unless(open.next().is_none(), "a `start` line is missing")?;
        let has_nimber = claim.nimber.is_none() || known.nimber(game) == claim.nimber;
        Rejection::unless(has_nimber, "the lemmas do not give this nimber")?;
        let has_genus = |text: &String| known.genus(game).is_some_and(|it| it.to_string() == *text);
        Rejection::unless(
            details.genus.iter().all(has_genus),
            "the lemmas do not give this genus",
        )?;
        if let Some(forms) = &details.value {
            let has_value = values.equals(game, forms, &reader.limits)?;
            Rejection::unless(has_value, "the lemmas do not give this value")?;
        }
        Ok(starts)
    };
    let starts = section(position, claim, details, reader)?;
    check_moves(position, claim, details, reader, |position, claim, details, reader| {
        section(position, claim, details, reader).map(drop)
    })?;
    let is_made = |(player, step): &(Player, String)| {
        let own = starts.iter().find(|it| it.obligation.start.to_move() == Some(*player));
        own.and_then(|start| start.opening.as_ref()).is_some_and(|opening| *opening == &step[..])
    };
    let are_made = details.openings.iter().all(|it| position.mover().is_none() && is_made(it));
    Rejection::unless(are_made, "the `start` lines do not make these openings")?;
    Ok(Checked { known, values, starts })
}

/// The sum of the bands of `position` that have these `widths`, the first of which begins at `from`.
/// It is moved on past the last.
pub fn bands<P: Sum>(position: &P, widths: &[usize], from: &mut usize) -> Option<P> {
    let band = |&width: &usize| {
        let start = std::mem::replace(from, from.checked_add(width).filter(|_| width > 0)?);
        position.band(start..*from)
    };
    Some(position.of(widths.iter().map(band).collect::<Option<_>>()?))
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
    values: &'a mut Values,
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
            let replied = self.reply(&mut next)?.is_some();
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

    fn genus(&mut self) -> Result<(), Rejection> {
        self.limits.look()?;
        let position = self.position(Side::Vertical)?;
        let bytes = self.known.learn_genus(&position);
        self.limits.keep(bytes.ok_or_else(|| self.line.reject("an option's genus is not known"))?)
    }

    fn value(&mut self) -> Result<(), Rejection> {
        let position = self.position(Side::Vertical)?;
        let is_learnt = self.values.learn(&position, self.limits)?.is_some();
        self.require(is_learnt, "this is not one region whose options have known values")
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

    fn start(&mut self, obligation: Obligation<P>) -> Result<Start<P>, Rejection> {
        let Obligation { ref start, victim, mut goal } = obligation;
        let (mut position, mut opening) = (start.clone(), None);
        if mover(start) != victim {
            opening = self.reply(&mut position)?;
            if opening.is_none() {
                self.require(
                    self.known.last_mover_is_victim(start, goal),
                    "a first move is needed",
                )?;
                return Ok(Start { obligation, opening, reason: Reason::Known });
            }
            goal = goal.later();
        }
        let by_theorem = goal == Goal::Loses && !position.is_misere();
        let reason = if by_theorem && self.words.take_if("values") {
            let loses = self.values.mover_loses(&position, self.limits)?;
            self.require(loses, "the values do not show that the mover loses")?;
            Reason::Values
        } else if by_theorem && self.words.take_if("bands") {
            Reason::Bands(self.bands(&position)?)
        } else {
            self.every_move_fails(&position, goal)?;
            Reason::Known
        };
        Ok(Start { obligation, opening, reason })
    }

    /// Shows that the mover loses, because he loses each group of bands. His opponent answers in the
    /// group in which he has moved, and never plays across the edge of a band.
    fn bands(&mut self, position: &P) -> Result<Vec<Vec<usize>>, Rejection> {
        let (mut groups, mut end) = (Vec::new(), 0);
        while let Some(word) = self.words.next() {
            self.limits.tick().and(self.limits.keep(64 * word.len()))?;
            let widths: Option<Vec<usize>> = word.split('+').map(exactly).collect();
            let group = widths.as_ref().and_then(|widths| bands(position, widths, &mut end));
            let is_lost = group.is_some_and(|it| self.known.mover_is_victim(&it, Goal::Loses));
            self.require(is_lost, "the mover is not known to lose each group of bands")?;
            groups.extend(widths);
        }
        let is_covered = end > 0 && position.band(end..end + 1).is_none();
        self.require(is_covered, "the bands do not cover the board").map(|()| groups)
    }

    /// Shows that the mover is the victim: by a reply to each move, or with no more words, because
    /// it is known already.
    fn every_move_fails(&mut self, position: &P, goal: Goal) -> Result<(), Rejection> {
        if self.words.peek().is_none() {
            let is_known = self.known.mover_is_victim(position, goal);
            return self.require(is_known, "nothing is known of this position");
        }
        // With no moves the words are left over, and the line is rejected.
        for step in self.moves(position)? {
            self.limits.tick()?;
            let mut next = position.after(&step);
            let answered = match self.reply(&mut next)? {
                Some(_) => self.known.mover_is_victim(&next, goal.later().later()),
                None => self.known.last_mover_is_victim(&next, goal.later()),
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
        let moves = position.fits_a_lemma().then(|| moves_in_order(position));
        moves.ok_or_else(|| self.line.reject("these boards have too many cells for a lemma"))
    }

    /// Reads a position of the same game.
    fn position(&mut self, side: Side) -> Result<P, Rejection> {
        let position = self.game.read(self.words.word("a board")?);
        Ok(position.map_err(|cause| self.line.reject(cause))?.with_mover(side))
    }

    /// Reads a reply and plays it, if there is one.
    fn reply(&mut self, position: &mut P) -> Result<Option<Move>, Rejection> {
        let word = self.words.word("a reply")?;
        if word == NO_REPLY {
            return Ok(None);
        }
        let step = self.line.step(position, word)?;
        position.make_move(&step).map_err(|error| self.line.refuse(&error))?;
        Ok(Some(step))
    }

    fn require(&self, holds: bool, cause: &str) -> Result<(), Rejection> {
        if holds { Ok(()) } else { Err(self.line.reject(cause)) }
    }

    fn unanswered(&self, position: &P, step: &P::Move) -> Rejection {
        self.line.reject(format!("the move {} is not answered", position.name(step)))
    }
}
