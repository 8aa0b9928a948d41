//! Thermographs: the stops of a game as the tax on moving rises.

use rustc_hash::FxHashMap;

use crate::{Dyadic, Error, Hand, Value, Values};

/// A point where a wall of a thermograph starts, bends or ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corner {
    /// The tax on each move.
    pub temperature: Dyadic,
    /// The stop of the game cooled by that tax.
    pub stop: Dyadic,
}

/// The two walls of a game, from temperature 0 up to where they meet in the mast.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thermograph {
    walls: [Wall; 2],
    temperature: Dyadic,
}

impl Thermograph {
    /// The tax at which the game freezes. It is -1 for an integer, and minus one over the
    /// denominator for another number.
    pub fn temperature(&self) -> Dyadic {
        self.temperature
    }

    /// The value at the mast.
    pub fn mean(&self) -> Dyadic {
        self.walls[0].top().stop
    }

    /// Each temperature at which a wall has a corner, with Left's and Right's stops there.
    pub fn levels(&self) -> Result<Vec<[Dyadic; 3]>, Error> {
        let [left, right] = &self.walls;
        left.bends(right).into_iter().map(|tax| Ok([tax, left.at(tax)?, -right.at(tax)?])).collect()
    }

    /// The corners of a wall, from the stop of `hand` at temperature 0 to the foot of the mast.
    pub fn wall(&self, hand: Hand) -> Vec<Corner> {
        let wall = &self.walls[hand as usize];
        if hand == Hand::Left { wall.0.clone() } else { wall.negated().0 }
    }
}

/// A wall as its owner sees it, so that more is better. It starts at temperature 0, each piece
/// is upright or leans by 1, and it is upright above the last corner.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Wall(Vec<Corner>);

impl Wall {
    fn top(&self) -> Corner {
        self.0[self.0.len() - 1]
    }

    fn negated(&self) -> Self {
        Self(self.0.iter().map(|&corner| Corner { stop: -corner.stop, ..corner }).collect())
    }

    fn at(&self, temperature: Dyadic) -> Result<Dyadic, Error> {
        let above = self.0.partition_point(|corner| corner.temperature <= temperature);
        let from = self.0[above - 1];
        let rise = temperature.minus(from.temperature)?;
        match self.0.get(above) {
            Some(to) if to.stop > from.stop => from.stop.plus(rise),
            Some(to) if to.stop < from.stop => from.stop.minus(rise),
            _ => Ok(from.stop),
        }
    }

    /// The wall through these points, which include all of its corners.
    fn through(points: impl IntoIterator<Item = Result<Corner, Error>>) -> Result<Self, Error> {
        let mut corners: Vec<Corner> = Vec::new();
        for point in points {
            let point = point?;
            if matches!(corners[..], [.., a, b] if a.stop.cmp(&b.stop) == b.stop.cmp(&point.stop)) {
                corners.pop();
            }
            corners.push(point);
        }
        Ok(Self(corners))
    }

    /// The temperatures at which either wall has a corner, in order.
    fn bends(&self, other: &Self) -> Vec<Dyadic> {
        let mut bends: Vec<_> = self.0.iter().chain(&other.0).map(|c| c.temperature).collect();
        bends.sort_unstable();
        bends.dedup();
        bends
    }

    /// The lesser of two walls at each temperature.
    fn min(&self, other: &Self) -> Result<Self, Error> {
        let gap = |temperature| self.at(temperature)?.minus(other.at(temperature)?);
        let mut bends = self.bends(other);
        for piece in 1..bends.len() {
            let (below, above) = (gap(bends[piece - 1])?, gap(bends[piece])?);
            if below.min(above) < Dyadic::ZERO && below.max(above) > Dyadic::ZERO {
                // They cross, so one is upright and the other leans: the gap closes at rate 1.
                bends.push(bends[piece - 1].plus(below.max(-below))?);
            }
        }
        bends.sort_unstable();
        Self::through(bends.into_iter().map(|temperature| {
            Ok(Corner { temperature, stop: self.at(temperature)?.min(other.at(temperature)?) })
        }))
    }
}

/// The thermograph of a game that is not a number. For each hand, `replies` is the least that its
/// options leave to the opponent, moving next.
fn raise(replies: &[Wall; 2]) -> Result<Thermograph, Error> {
    let scaffold = |hand: usize, temperature| (-replies[hand].at(temperature)?).minus(temperature);
    let width = |temperature| scaffold(0, temperature)?.plus(scaffold(1, temperature)?);

    let mut bends = Vec::new();
    let mut closed_at = None;
    for bend in replies[0].bends(&replies[1]) {
        if width(bend)? <= Dyadic::ZERO {
            closed_at = Some(bend);
            break;
        }
        bends.push(bend);
    }
    let temperature = match bends.last() {
        None => Dyadic::ZERO,
        Some(&last) => {
            // The width falls at rate 1 or 2; above all bends, at rate 2.
            let open = width(last)?;
            let slow = match closed_at {
                Some(bend) => open.minus(width(bend)?)? == bend.minus(last)?,
                None => false,
            };
            last.plus(if slow { open } else { open.half()? })?
        }
    };
    bends.push(temperature);
    let wall = |hand| {
        let corner = |&temperature| Ok(Corner { temperature, stop: scaffold(hand, temperature)? });
        Wall::through(bends.iter().map(corner))
    };
    Ok(Thermograph { walls: [wall(0)?, wall(1)?], temperature })
}

/// The thermographs of some values of one store, and of the followers that they need.
#[derive(Default)]
pub struct Thermographs(FxHashMap<Value, Thermograph>);

/// A generous size for one thermograph and its place in the map.
type Room = [u8; 384];

impl Thermographs {
    /// The thermograph of `g`. The memory for it is drawn from the limits of `values`.
    pub fn of(&mut self, values: &mut Values, g: Value) -> Result<&Thermograph, Error> {
        if !self.0.contains_key(&g) {
            if values.as_up_star(g).is_none() {
                for at in Hand::BOTH.map(|hand| values.span(g, hand)).into_iter().flatten() {
                    self.of(values, values.pool[at])?;
                }
            }
            values.allowance.step()?;
            let thermograph = values.draw(g, &self.0)?;
            values.allowance.reserve::<Room>(1)?;
            self.0.insert(g, thermograph);
        }
        Ok(&self.0[&g])
    }

    /// Returns their memory to the limits of `values`.
    pub(crate) fn release(self, values: &mut Values) {
        values.allowance.release::<Room>(self.0.len());
    }
}

impl Values {
    /// The thermograph of `g`, with its temperature and mean.
    pub fn thermograph(&mut self, g: Value) -> Result<Thermograph, Error> {
        let mut drawn = Thermographs::default();
        let thermograph = drawn.of(self, g).cloned();
        drawn.release(self);
        thermograph
    }

    fn draw(&self, g: Value, drawn: &FxHashMap<Value, Thermograph>) -> Result<Thermograph, Error> {
        // Ups and nimbers are infinitesimal, so any tax freezes them.
        if self.as_up_star(g).is_some() {
            let stop = self.stop(g, Hand::Left);
            let mast = Wall(vec![Corner { temperature: Dyadic::ZERO, stop }]);
            return Ok(Thermograph {
                walls: [mast.clone(), mast.negated()],
                temperature: self.as_number(g).map_or(Dyadic::ZERO, |number| -number.grain()),
            });
        }
        let replies = |hand: Hand| {
            let wall = |option: &Value| &drawn[option].walls[!hand as usize];
            let options = self.options(g, hand);
            options[1..].iter().try_fold(wall(&options[0]).clone(), |least, g| least.min(wall(g)))
        };
        raise(&[replies(Hand::Left)?, replies(Hand::Right)?])
    }
}
