//! The eater's cards: `PROMISE PLACE STONES / REPLY / NEXT`.
//!
//! The piece is on the card's place, its stones are eaten, and the eater is to move. He eats the
//! reply. For each move that is left to the runner, one of the next cards takes over the promise.
//! Cards may refer to each other in cycles.

use std::{
    collections::{HashMap, HashSet},
    num::NonZeroU64,
};

use rules::{
    InputError, Player,
    pursuit::{Point, Position},
};

use super::{read_cell, read_place};
use crate::{Limits, Line, Rejection};

/// What the eater can enforce, counted in the runner's further moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Promise {
    /// The runner is trapped before he has made so many.
    Trap(u64),
    /// He escapes neither with the move of this number, nor with a later one.
    Hurry(u64),
    /// He does not escape within so many.
    Delay(u64),
}

/// What a promise asks of the eater once the runner has made a move.
enum AfterMove {
    Broken,
    Fulfilled,
    Needs(Promise),
}

impl Promise {
    /// The runner never escapes.
    pub const HOLD: Self = Self::Hurry(1);

    fn after_move(self, escapes: bool) -> AfterMove {
        match self {
            Self::Hurry(2..) if escapes => AfterMove::Fulfilled,
            _ if escapes => AfterMove::Broken,
            Self::Hurry(moves) => AfterMove::Needs(Self::Hurry(moves.max(2) - 1)),
            Self::Trap(0 | 1) => AfterMove::Broken,
            Self::Trap(moves) => AfterMove::Needs(Self::Trap(moves - 1)),
            Self::Delay(0 | 1) => AfterMove::Fulfilled,
            Self::Delay(moves) => AfterMove::Needs(Self::Delay(moves - 1)),
        }
    }

    fn implies(self, other: Self) -> bool {
        match (self, other) {
            (Self::Trap(own), Self::Trap(asked)) | (Self::Hurry(own), Self::Hurry(asked)) => {
                own <= asked
            }
            (Self::Delay(own), Self::Delay(asked)) => own >= asked,
            _ => false,
        }
    }
}

pub struct Card {
    line: usize,
    promise: Promise,
    place: Point,
    pub stones: Vec<Point>,
    pub reply: Vec<Point>,
    next: Vec<usize>,
}

/// The cards of a proof.
#[derive(Default)]
pub struct Cards(Vec<Card>);

impl Cards {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Keeps a card, to be checked once all have been read.
    pub fn read(
        &mut self,
        position: &Position,
        line: &Line,
        limits: &Limits,
    ) -> Result<(), Rejection> {
        limits.keep(2 * size_of::<Card>() + 4 * size_of::<Point>() * line.words().count())?;
        let mut words = line.words();
        let finite = position.board.last().is_some();
        let promise = match words.word("a lemma")? {
            "hold" => Promise::HOLD,
            "trap" => Promise::Trap(words.parse::<NonZeroU64>("a count of moves")?.get()),
            "hurry" if finite => {
                Promise::Hurry(words.parse::<NonZeroU64>("a count of moves")?.get())
            }
            "delay" if finite => {
                Promise::Delay(words.parse::<NonZeroU64>("a count of moves")?.get())
            }
            word => {
                return Err(
                    line.reject(format!("{} begins no lemma here", InputError::quote(word)))
                );
            }
        };
        let place = read_place(position, line, words.word("a cell")?)?;
        let mut read_cells = || {
            let mut cells = Vec::new();
            loop {
                limits.tick()?;
                match words.word("`/`")? {
                    "/" => return Ok::<_, Rejection>(cells),
                    word => cells.push(read_cell(position, line, word)?),
                }
            }
        };
        let (stones, reply) = (read_cells()?, read_cells()?);
        if reply.len() as u64 > position.quads {
            return Err(line.reject("the reply has more cells than the eater has quads"));
        } else if reply.contains(&place) {
            return Err(line.reject("the reply includes the cell under the piece"));
        }
        let mut next = Vec::new();
        while words.peek().is_some() {
            next.push(words.parse("the number of a card")?);
        }
        self.0.push(Card { line: line.number, promise, place, stones, reply, next });
        Ok(())
    }

    /// Checks that each card keeps its promise if the next ones do.
    pub fn check(&self, position: &Position, limits: &Limits) -> Result<(), Rejection> {
        for card in &self.0 {
            let reject = |cause: String| Rejection::at_line(card.line, cause);
            let eaten: HashSet<Point> = card.stones.iter().chain(&card.reply).copied().collect();
            let mut answers = HashMap::new();
            for &number in &card.next {
                limits.tick()?;
                let next =
                    self.0.get(number).ok_or_else(|| reject(format!("no card is {number}")))?;
                for stone in &next.stones {
                    limits.tick()?;
                    if !eaten.contains(stone) {
                        return Err(reject(format!("card {number} counts on a missing stone")));
                    }
                }
                answers.insert(next.place, next.promise);
            }
            let answered = |to, promise| answers.get(&to).is_some_and(|own| own.implies(promise));
            if let Some(to) = breach(position, card.place, &eaten, card.promise, answered, limits)?
            {
                return Err(reject(format!(
                    "the move to {} has no answer",
                    position.board.name(to)
                )));
            }
        }
        Ok(())
    }

    /// Whether the cards let the eater keep `promise` in the question, whose game is not over. If
    /// it is his turn, and leads to `after`, the card's reply must be eaten there.
    pub fn keep(
        &self,
        position: &Position,
        after: Option<&Position>,
        promise: Promise,
        limits: &Limits,
    ) -> Result<bool, Rejection> {
        let mut ready: HashMap<Point, Vec<Promise>> = HashMap::new();
        let after = after.filter(|_| position.mover == Player::Eater);
        let is_eaten = |&cell: &Point| after.is_none_or(|after| !after.board.is_free(cell));
        for card in self.0.iter().filter(|it| it.stones.is_empty() && it.reply.iter().all(is_eaten))
        {
            ready.entry(card.place).or_default().push(card.promise);
        }
        let answered = |place, promise| {
            ready.get(&place).is_some_and(|all| all.iter().any(|own| own.implies(promise)))
        };
        if position.mover == Player::Eater {
            return Ok(answered(position.runner, promise));
        }
        Ok(breach(position, position.runner, &HashSet::new(), promise, answered, limits)?.is_none())
    }

    /// The card with the best promise among those for `place` whose stones are eaten.
    pub fn fitting(&self, position: &Position, place: Point) -> Option<&Card> {
        let is_eaten = |&stone: &Point| !position.board.is_free(stone);
        let fits = |card: &&Card| card.place == place && card.stones.iter().all(is_eaten);
        self.0.iter().filter(fits).min_by_key(|card| card.promise)
    }
}

/// A move from `from`, with `eaten` out of the way, after which `promise` is not seen to hold.
fn breach(
    position: &Position,
    from: Point,
    eaten: &HashSet<Point>,
    promise: Promise,
    answered: impl Fn(Point, Promise) -> bool,
    limits: &Limits,
) -> Result<Option<Point>, Rejection> {
    for direction in position.piece.directions() {
        for to in position.ray(from, direction).take_while(|to| !eaten.contains(to)) {
            limits.tick()?;
            match promise.after_move(position.is_goal(to)) {
                AfterMove::Fulfilled => {}
                AfterMove::Needs(rest) if answered(to, rest) => {}
                _ => return Ok(Some(to)),
            }
        }
    }
    Ok(None)
}
