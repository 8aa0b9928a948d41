//! A periodic pairing of the plane's cells, with a pair in every copy of the goal.
//!
//! The defender answers each stone by taking its partner. His opponent then never gets both cells
//! of a pair that was free, so he never completes a copy.

use std::sync::Arc;

use rules::{
    Move,
    achievement::{Plane, Point, Side},
};

use crate::{Lemmas, Limits, Line, Reader, Rejection};

/// The longest side of a paving's block.
const MAX_SIDE: i64 = 64;

/// The line `paving DEFENDER OPENING WIDTH HEIGHT SHIFT STEP...`.
#[derive(Clone)]
pub struct Paving {
    /// Who plays by it.
    pub defender: Side,
    /// The defender's next move.
    pub next: Option<Point>,
    width: i64,
    height: i64,
    /// How far to the right each band of blocks lies from the band above.
    shift: i64,
    /// From each cell of the block to its partner; `0:0` if it has none.
    pub steps: Vec<Point>,
}

/// The checked pavings of one proof.
pub struct Blockade {
    /// The question.
    pub plane: Plane,
    /// One for each defender.
    pub pavings: Vec<Paving>,
}

impl Blockade {
    /// Whether `step` opens the mover's paving. One that needs no opening is not hurt by any.
    pub(crate) fn keeps(&self, step: &Move) -> bool {
        let own = self.pavings.iter().find(|paving| paving.defender == self.plane.mover());
        own.is_some_and(|paving| paving.next.is_none_or(|next| Move::from(next) == *step))
    }
}

/// Checks one paving for each of `defenders`, in that order.
pub fn check(plane: &Plane, defenders: &[Side], reader: &mut Reader) -> Result<Lemmas, Rejection> {
    let mut pavings = Vec::new();
    for &defender in defenders {
        let missing = || Rejection::claim(format!("it needs a paving for {}", defender.player()));
        let line = reader.line()?.ok_or_else(missing)?;
        let paving = Paving::read(&line, defender)?;
        paving.check(plane, &line, &reader.limits)?;
        pavings.push(paving);
    }
    Ok(Lemmas::Blockade(Arc::new(Blockade { plane: plane.clone(), pavings })))
}

impl Paving {
    fn read(line: &Line, defender: Side) -> Result<Self, Rejection> {
        let (mut words, name) = (line.words(), defender.player().name());
        if words.next() != Some("paving") || words.next() != Some(name) {
            return Err(line.reject(format!("this line must begin `paving {name}`")));
        }
        let next = match words.peek() {
            Some("-") => words.next().and(None),
            _ => Some(words.parse("an opening move")?),
        };
        let (width, height) = (words.parse("a width")?, words.parse("a height")?);
        let shift = words.parse("a shift")?;
        if !(0 <= shift && shift < width && width <= MAX_SIDE && 0 < height && height <= MAX_SIDE) {
            let cause = format!("a block's sides run from 1 to {MAX_SIDE}; its shift is less");
            return Err(line.reject(cause + " than its width, and not negative"));
        }
        let steps = (0..width * height).map(|_| words.parse("a step")).collect::<Result<_, _>>()?;
        words.finish()?;
        Ok(Self { defender, next, width, height, shift, steps })
    }

    /// The cell that is paired with `point`, or itself if none is.
    pub fn partner(&self, point: Point) -> Point {
        let (band, y) = (point.y.div_euclid(self.height), point.y.rem_euclid(self.height));
        let x = (point.x - band * self.shift).rem_euclid(self.width);
        point + self.steps[(y * self.width + x) as usize]
    }

    fn check(&self, plane: &Plane, line: &Line, limits: &Limits) -> Result<(), Rejection> {
        let blocks = |cells: &[Point]| {
            limits.tick()?;
            let paired = |&cell: &Point| {
                let partner = self.partner(cell);
                partner != cell && cells.contains(&partner)
            };
            if cells.iter().any(paired) {
                return Ok(());
            }
            let cells: Vec<_> = cells.iter().map(Point::to_string).collect();
            Err(line.reject(format!("no pair blocks the copy that needs {}", cells.join(" "))))
        };
        // Whatever holds of one block holds of all.
        for point in Point::rectangle(self.width, self.height) {
            if self.partner(self.partner(point)) != point {
                return Err(line.reject(format!("the partner of {point} has another partner")));
            }
            for form in plane.forms() {
                blocks(&form.iter().map(|&cell| point + cell).collect::<Vec<_>>())?;
            }
        }
        // A copy that is begun needs a pair among its free cells, unless the opening spoils it.
        if self.next.is_some_and(|at| plane.mover() != self.defender || plane.owner(at).is_some()) {
            return Err(line.reject("the opening is no legal move of the defender's"));
        }
        let spoilt = |cells: &Vec<Point>| self.next.is_some_and(|at| cells.contains(&at));
        let mut begun = plane.residuals(self.defender.opponent());
        begun.try_for_each(|cells| if spoilt(&cells) { Ok(()) } else { blocks(&cells) })
    }
}
