//! Proofs of dots and boxes, as `docs/proofs/dots-and-boxes.md` describes them.
//!
//! A proof only lists positions. The checker bounds the value of each by looking one line ahead,
//! at what it has found for earlier ones. The value is the mover's boxes less the other's, counting
//! only those not yet taken.

use std::{collections::HashMap, sync::Arc};

use rules::{
    Move, Verdict,
    boxes::{Line, Position},
};

use crate::{Lemmas, Reader, Rejection};

/// The undrawn lines of a position. Bit `i` is line `i` of those undrawn in the question.
pub type Lines = u128;

/// Bounds on the values of positions.
pub struct Bounds {
    /// The question.
    pub start: Position,
    /// Its undrawn lines.
    pub lines: Vec<Line>,
    /// The sides of each box that is open in the question.
    boxes: Vec<Lines>,
    symmetries: Vec<Vec<usize>>,
    /// The least and the most that a value can be, under the position's least image.
    pub known: HashMap<Lines, (i64, i64)>,
}

/// Checks a claim about dots and boxes.
pub fn check(
    position: &Position,
    claim: &Verdict,
    reader: &mut Reader,
) -> Result<Lemmas, Rejection> {
    let lines: Vec<Line> = position.moves().collect();
    if lines.len() > Lines::BITS as usize {
        return Err(Rejection::claim("a proof is limited to 128 undrawn lines"));
    }
    let sides = |square| set(&lines, |line| Line::around(square).contains(line));
    let boxes = position.boxes().map(sides).filter(|&sides| sides != 0).collect();
    let (all, symmetries) = (set(&lines, |_| true), position.symmetries());
    let mut bounds =
        Bounds { start: position.clone(), lines, boxes, symmetries, known: HashMap::new() };

    while let Some(line) = reader.line()? {
        let undrawn = Lines::from_str_radix(&line.text, 16).ok();
        let undrawn = undrawn.filter(|set| set & !all == 0 && format!("{set:x}") == line.text);
        let undrawn = undrawn.ok_or_else(|| line.reject("this is no set of undrawn lines"))?;
        let options = members(undrawn).map(|index| bounds.after(undrawn, index));
        let best = options.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1))).unwrap_or((0, 0));
        reader.limits.keep(4 * size_of::<(Lines, (i64, i64))>())?;
        bounds.known.insert(bounds.least_image(undrawn), best);
    }

    let (least, most) = bounds.of(all);
    let (least, most) = (position.lead() + least, position.lead() + most);
    if least != most {
        Err(Rejection::claim(format!("the lemmas put the score only between {least} and {most}")))
    } else if *claim
        != (Verdict { score: Some(least), ..Verdict::won_by(position.winner_by(least)) })
    {
        Err(Rejection::claim(format!("the lemmas show a score of {least}, and its winner")))
    } else {
        Ok(Lemmas::Boxes(Arc::new(bounds)))
    }
}

/// The set of those `lines` that `is_member` picks.
pub fn set(lines: &[Line], is_member: impl Fn(&Line) -> bool) -> Lines {
    (0..lines.len()).filter(|&index| is_member(&lines[index])).map(|index| 1 << index).sum()
}

/// The indices of the lines in `set`.
pub fn members(set: Lines) -> impl Iterator<Item = usize> {
    (0..(Lines::BITS - set.leading_zeros()) as usize).filter(move |index| set >> index & 1 != 0)
}

impl Bounds {
    /// Whether the mover nets the question's value by `step`.
    pub(crate) fn keeps(&self, step: &Move) -> bool {
        let all = set(&self.lines, |_| true);
        let index = self.lines.iter().position(|&line| Move::from(line) == *step);
        index.is_some_and(|index| self.after(all, index).0 == self.of(all).0)
    }

    fn least_image(&self, undrawn: Lines) -> Lines {
        let image = |map: &Vec<usize>| members(undrawn).map(|index| 1 << map[index]).sum();
        self.symmetries.iter().map(image).fold(undrawn, Lines::min)
    }

    fn open_boxes(&self, undrawn: Lines) -> i64 {
        self.boxes.iter().filter(|&sides| sides & undrawn != 0).count() as i64
    }

    /// Bounds on a position's value. With no lemma, either player might take every open box.
    fn of(&self, undrawn: Lines) -> (i64, i64) {
        let open = self.open_boxes(undrawn);
        self.known.get(&self.least_image(undrawn)).copied().unwrap_or((-open, open))
    }

    /// Bounds on what the mover nets by drawing line `index`.
    pub fn after(&self, undrawn: Lines, index: usize) -> (i64, i64) {
        let rest = undrawn ^ 1 << index;
        let (least, most) = self.of(rest);
        match self.open_boxes(undrawn) - self.open_boxes(rest) {
            0 => (-most, -least),
            closed => (closed + least, closed + most),
        }
    }
}
