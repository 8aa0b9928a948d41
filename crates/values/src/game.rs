//! A value that needs no store.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use crate::outline::{Entry, Outline, Shape};
use crate::uptimal::{Ups, Uptimal};
use crate::{Dyadic, Error, Hand, Notation, ParseError, Value, Values};

/// A canonical form with its measures. It is immutable, and clones share it.
///
/// It prints in CGSuite's notation. For arithmetic, [import](Values::import) it into a store.
///
/// ```
/// use gridproof_values::{Game, Values};
///
/// let game: Game = "{2|-1/2}".parse()?;
/// assert_eq!(game.temperature().to_string(), "5/4");
/// let mut values = Values::default();
/// let g = values.import(&game)?;
/// let twice = values.sum(g, g)?;
/// assert_eq!(values.export(twice)?, "3/2".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Game(Arc<Exported>);

struct Exported {
    outline: Outline,
    /// Equal games, and no others, have equal texts.
    text: String,
    temperature: Dyadic,
    levels: Vec<[Dyadic; 3]>,
    wins_first: [bool; 2],
    /// Left out for 0, which is its own.
    atomic_weight: Option<Game>,
}

impl Values {
    /// `g` as a value of its own. It fails if the value is too long to write.
    pub fn export(&mut self, g: Value) -> Result<Game, Error> {
        if let Some(number) = self.as_number(g) {
            return Ok(number.into());
        }
        let outline = self.outline(g)?;
        let text = self.text(&outline)?;
        let thermograph = self.thermograph(g)?;
        let weight = self.atomic_weight(g)?;
        Ok(Game(Arc::new(Exported {
            outline,
            text,
            temperature: thermograph.temperature(),
            levels: thermograph.levels()?,
            wins_first: Hand::BOTH.map(|hand| self.wins_first(g, hand)),
            atomic_weight: weight.map(|weight| self.export(weight)).transpose()?,
        })))
    }

    /// The name of `game` in this store.
    pub fn import(&mut self, game: &Game) -> Result<Value, Error> {
        self.outlined(&game.0.outline)
    }
}

impl Game {
    /// The tax on moves at which the game freezes: see [`Thermograph`](crate::Thermograph).
    pub fn temperature(&self) -> Dyadic {
        self.0.temperature
    }

    /// The number at which it freezes.
    pub fn mean(&self) -> Dyadic {
        self.0.levels[self.0.levels.len() - 1][1]
    }

    /// Left's stop, then Right's.
    pub fn stops(&self) -> [Dyadic; 2] {
        let [_, left, right] = self.0.levels[0];
        [left, right]
    }

    /// The thermograph's corners from the bottom up: a temperature, then Left's and Right's walls.
    pub fn thermograph(&self) -> &[[Dyadic; 3]] {
        &self.0.levels
    }

    /// The atomic weight, if the game is all-small.
    pub fn atomic_weight(&self) -> Option<&Self> {
        self.0.atomic_weight.as_ref().or((self.as_nimber() == Some(0)).then_some(self))
    }

    /// Whether `hand` wins, moving first.
    pub fn wins_first(&self, hand: Hand) -> bool {
        self.0.wins_first[hand as usize]
    }

    /// The number that the game is, if it is one.
    pub fn as_number(&self) -> Option<Dyadic> {
        (self.temperature() < Dyadic::ZERO).then(|| self.mean())
    }

    /// The size of the nim heap that the game is, if it is one.
    pub fn as_nimber(&self) -> Option<usize> {
        match self.0.outline.0[self.0.outline.last()].shape {
            Shape::Uptimal(uptimal) if uptimal.is_nimber() => Some(uptimal.nimber),
            _ => None,
        }
    }

    /// The game as CGSuite prints it.
    pub fn as_str(&self) -> &str {
        &self.0.text
    }

    /// The game in any notation.
    pub fn written(&self, notation: Notation) -> impl fmt::Display {
        fmt::from_fn(move |f| notation.write(&self.0.outline, f))
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        let Exported { outline, text, levels, atomic_weight, .. } = &*self.0;
        let weight = atomic_weight.as_ref().map_or(0, Self::bytes);
        size_of::<Exported>() + outline.bytes() + text.len() + size_of_val(&levels[..]) + weight
    }
}

impl From<Dyadic> for Game {
    fn from(number: Dyadic) -> Self {
        let uptimal = Uptimal { number, ups: Ups::Times(0), nimber: 0 };
        let entry = Entry { shape: Shape::Uptimal(uptimal), options: Default::default() };
        Self(Arc::new(Exported {
            outline: Outline(vec![entry]),
            text: number.to_string(),
            temperature: -number.grain(),
            levels: vec![[Dyadic::ZERO, number, number]],
            wins_first: [number > Dyadic::ZERO, number < Dyadic::ZERO],
            atomic_weight: None,
        }))
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl Eq for Game {}

impl Hash for Game {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Game {
    type Err = ParseError;

    /// Reads any expression with no board in it, with no limit on time or memory.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut values = Values::default();
        let g = values.parse(text)?;
        Ok(values.export(g)?)
    }
}
