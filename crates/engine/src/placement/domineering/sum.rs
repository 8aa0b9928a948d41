//! Whether Left wins a sum of values, without adding them up.
//!
//! Thermographs settle most sums at once. The others are played out, on canonical forms.

use std::array;

use values::{Dyadic, Hand, Value, Values};

use super::memo::Memo;
use crate::search::{Key, Memory, Reservation, Stop, accelerated};

/// A number, in units of `1 / ONE`. A shape of 32 cells lasts at most 16 moves, so its numbers are exact.
pub type Score = i32;

/// The number 1.
pub const ONE: Score = 1 << 16;

/// The score of a number that a shape can reach, rounded down.
pub fn score(number: Dyadic) -> Score {
    (number.numerator() << ONE.ilog2() >> number.exponent()) as Score
}

/// Walls are known at this many taxes, a sixteenth apart, from 0.
const TAXES: usize = 32;
/// Walls are counted in 32nds.
const WALL_UNIT: Score = ONE / 32;
const TAX: [i16; TAXES] = {
    let (mut tax, mut step) = ([0; TAXES], 0);
    while step < TAXES {
        tax[step] = 2 * step as i16;
        step += 1;
    }
    tax
};

/// Lower bounds on the two walls of a thermograph: the stops of a game cooled by each tax.
#[derive(Clone, Copy)]
struct Walls {
    left: [i16; TAXES],
    right: [i16; TAXES],
}

/// What is known of a value without playing it.
#[derive(Clone, Copy, Default)]
struct Measure {
    /// The number that it is, or else a lower bound on its mean.
    mean: Score,
    /// Its place among the walls. A number has none.
    walls: Option<u32>,
}

/// A number plus some games that are not numbers.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Sum {
    number: Score,
    count: usize,
    parts: [Value; Self::PARTS],
}

impl Sum {
    const PARTS: usize = 16;

    pub fn of_number(number: Score) -> Self {
        Self { number, ..Self::default() }
    }

    pub fn add_number(&mut self, number: Score) {
        self.number += number;
    }

    /// Adds a value. When there is no room for it, adds a number below it instead.
    #[inline(always)]
    pub fn add(&mut self, value: Value, values: &Values) {
        match values.as_number(value) {
            Some(number) => self.number += score(number),
            None if self.count == Self::PARTS => {
                self.number += score(values.stop(value, Hand::Right)) - 1;
            }
            None => {
                self.parts[self.count] = value;
                self.count += 1;
            }
        }
    }

    fn parts(&self) -> &[Value] {
        &self.parts[..self.count]
    }

    fn without(mut self, part: usize) -> Self {
        self.count -= 1;
        self.parts[part] = self.parts[self.count];
        self.parts[self.count] = Value::ZERO;
        self
    }
}

impl Key for Sum {
    const WORDS: usize = 1 + Self::PARTS / 2;

    fn word(&self, index: usize) -> u64 {
        match self.parts.as_chunks().0.get(index) {
            Some([a, b]) => u64::from(a.index()) << 32 | u64::from(b.index()),
            None => self.number as u64,
        }
    }
}

/// The measures of one store's values, and the sums that were played out.
pub struct Sums {
    measures: Vec<Option<Measure>>,
    walls: Vec<Walls>,
    /// With Left to move, and with Right.
    played: [Memo<Sum, bool>; 2],
    held: Reservation,
}

impl Sums {
    /// The most positions that are played out for one sum.
    const MOST_POSITIONS: u32 = 1000;

    pub fn new(memory: &Memory) -> Result<Self, Stop> {
        let most_bytes = (memory.total() / 512).clamp(1 << 20, 1 << 24);
        let played = Hand::BOTH.map(|_| Memo::new(memory, most_bytes));
        Ok(Self { measures: Vec::new(), walls: Vec::new(), played, held: memory.reserve(0)? })
    }

    /// The mean of `value`, or a little less. From now on it may be a part of a sum.
    #[inline(always)]
    pub fn mean(&mut self, value: Value, values: &Values) -> Result<Score, Stop> {
        self.measure(value, values).map(|measure| measure.mean)
    }

    /// Measures `value`, and every value that play can reach from it.
    #[inline(always)]
    fn measure(&mut self, value: Value, values: &Values) -> Result<Measure, Stop> {
        match self.measures.get(value.index() as usize) {
            Some(&Some(measure)) => Ok(measure),
            _ => self.draw(value, values),
        }
    }

    /// A wall is the best of the options' opposite walls, less the tax, until the two meet at the
    /// mean. Every step is monotone, so rounding numbers down and trying only some taxes for the
    /// mean give lower bounds.
    fn draw(&mut self, value: Value, values: &Values) -> Result<Measure, Stop> {
        let measure = match values.as_number(value) {
            Some(number) => Measure { mean: score(number), walls: None },
            None => {
                let (mut left, mut right) = ([i16::MIN; TAXES], [i16::MAX; TAXES]);
                for &option in values.options(value, Hand::Left) {
                    let wall = self.walls_of(option, values)?.right;
                    left = array::from_fn(|t| left[t].max(wall[t] - TAX[t]));
                }
                for &option in values.options(value, Hand::Right) {
                    let wall = self.walls_of(option, values)?.left;
                    right = array::from_fn(|t| right[t].min(wall[t] + TAX[t]));
                }
                let mean = highest(|t| left[t].min(right[t]));
                let (left, right) = (left.map(|x| x.max(mean)), right.map(|x| x.min(mean)));
                self.walls.push(Walls { left, right });
                Measure {
                    mean: Score::from(mean) * WALL_UNIT,
                    walls: Some(self.walls.len() as u32 - 1),
                }
            }
        };
        let index = value.index() as usize;
        self.measures.resize(self.measures.len().max(index + 1), None);
        self.measures[index] = Some(measure);
        self.held.grow_to(2 * (size_of_val(&self.measures[..]) + size_of_val(&self.walls[..])))?;
        Ok(measure)
    }

    fn walls_of(&mut self, value: Value, values: &Values) -> Result<Walls, Stop> {
        let measure = self.measure(value, values)?;
        let mast = [measure.mean.div_euclid(WALL_UNIT) as i16; TAXES];
        Ok(measure.walls.map_or(Walls { left: mast, right: mast }, |at| self.walls[at as usize]))
    }

    #[inline(always)]
    fn walls(&self, part: Value) -> &Walls {
        let place = self.measures[part.index() as usize].and_then(|measure| measure.walls);
        &self.walls[place.expect("the parts of a sum are measured") as usize]
    }

    /// Whether Left is found to win `sum` when `mover` starts. The parts must have been measured.
    /// "Yes" is certain; "no" may also mean that it was too close to call.
    #[inline(always)]
    pub fn left_wins(&mut self, sum: &Sum, mover: Hand, values: &Values) -> bool {
        self.left_wins_within(sum, mover, values, Self::MOST_POSITIONS)
    }

    /// The same, if it takes no more than so many `positions`.
    #[inline(always)]
    pub fn left_wins_within(
        &mut self,
        sum: &Sum,
        mover: Hand,
        values: &Values,
        mut positions: u32,
    ) -> bool {
        self.by_walls(sum, mover)
            .unwrap_or_else(|| self.by_play(*sum, mover, values, &mut positions))
    }

    /// Cooling is additive, and moves a stop towards the mean by at most the tax. At any one tax,
    /// Left can answer in each part, so the sum's right stop is at least the sum of the parts'; if
    /// she starts, she may take the left stop in one part. She wins if her stop is positive.
    #[inline(always)]
    fn by_walls(&self, sum: &Sum, mover: Hand) -> Option<bool> {
        if sum.count == 0 {
            return Some(sum.number > 0 || sum.number == 0 && mover == Hand::Right);
        }
        let (mut lefts, mut rights, mut widest) = ([0; TAXES], [0; TAXES], [0; TAXES]);
        for &part in sum.parts() {
            let walls = self.walls(part);
            for t in 0..TAXES {
                lefts[t] += walls.left[t];
                rights[t] += walls.right[t];
                widest[t] = widest[t].max(walls.left[t] - walls.right[t]);
            }
        }
        let (least, most) = match mover {
            Hand::Left => (highest(|t| rights[t] + widest[t]), -highest(|t| -lefts[t] - TAX[t])),
            Hand::Right => (highest(|t| rights[t] - TAX[t]), -highest(|t| widest[t] - lefts[t])),
        };
        let stop = |wall: i16| sum.number + Score::from(wall) * WALL_UNIT;
        if stop(least) > 0 { Some(true) } else { (stop(most) < 0).then_some(false) }
    }

    /// The number may be thought of as added to any one part, and then, by the translation theorem,
    /// nobody needs to move in it.
    #[inline(never)]
    fn by_play(
        &mut self,
        sum: Sum,
        mover: Hand,
        values: &Values,
        positions_left: &mut u32,
    ) -> bool {
        accelerated(
            #[inline(always)]
            || self.play(sum, mover, values, positions_left),
        )
    }

    #[inline(always)]
    fn play(
        &mut self,
        mut sum: Sum,
        mover: Hand,
        values: &Values,
        positions_left: &mut u32,
    ) -> bool {
        sum.parts[..sum.count].sort_unstable();
        if let Some(known) = self.played[mover as usize].get(&sum) {
            return known;
        }
        let Some(left) = positions_left.checked_sub(1) else { return false };
        *positions_left = left;

        // The part that is still open at the highest taxes is the hottest, and is tried first.
        let mut order: [(i16, usize); Sum::PARTS] = Default::default();
        for (index, &part) in sum.parts().iter().enumerate() {
            let walls = self.walls(part);
            order[index] = (
                -(0..TAXES).map(|t| i16::from(walls.left[t] > walls.right[t])).sum::<i16>(),
                index,
            );
        }
        order[..sum.count].sort_unstable();
        let mut mover_wins = false;
        'moves: for &(_, index) in &order[..sum.count] {
            if index > 0 && sum.parts[index - 1] == sum.parts[index] {
                continue;
            }
            for &option in values.options(sum.parts[index], mover) {
                let mut next = sum.without(index);
                next.add(option, values);
                let left_wins = self
                    .by_walls(&next, !mover)
                    .unwrap_or_else(|| self.by_play(next, !mover, values, positions_left));
                mover_wins = left_wins == (mover == Hand::Left);
                if mover_wins {
                    break 'moves;
                }
            }
        }
        let left_wins = mover_wins == (mover == Hand::Left);
        if left_wins || *positions_left > 0 {
            self.played[mover as usize].insert(sum, left_wins);
        }
        left_wins
    }
}

#[inline(always)]
fn highest(at_tax: impl Fn(usize) -> i16) -> i16 {
    let mut highest = i16::MIN;
    for tax in 0..TAXES {
        highest = highest.max(at_tax(tax));
    }
    highest
}
