//! The value of a short game, and its measures.

use std::fmt;

use serde::{Serialize, Serializer};
use values::{Game, Hand, Notation};

use super::number::Number;
use crate::{Figure, Player};

/// The canonical form of a short game. It never changes, and is cheap to clone.
///
/// It prints and serialises in CGSuite's notation, and reads any expression with no board in it: a
/// [`Calculator`](crate::Calculator) takes boards too. Two values that are confused have no order.
///
/// ```
/// use gridproof::Value;
///
/// let (hot, half): (Value, Value) = ("{2|-1/2}".parse()?, "1/2".parse()?);
/// assert_eq!(hot.partial_cmp(&half), None);
/// assert!(&hot + &hot > half);
/// assert_eq!((hot - half).to_string(), "{3/2|-1}");
/// # Ok::<(), gridproof::InputError>(())
/// ```
///
/// The operators work within the default [`Limits`](crate::Limits). As those of integers do, they panic if the
/// result is too large to hold. The `checked_` methods take limits, and return the reason instead.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Value(pub(crate) Game);

impl Value {
    /// Who wins: [`Player::Left`] or [`Player::Right`] whoever starts, or else the first or the second.
    pub fn winner(&self) -> Player {
        match Hand::BOTH.map(|hand| self.0.wins_first(hand)) {
            [true, true] => Player::First,
            [true, false] => Player::Left,
            [false, true] => Player::Right,
            [false, false] => Player::Second,
        }
    }

    /// The number that it is, if it is one.
    pub fn as_number(&self) -> Option<Number> {
        self.0.as_number().map(Number)
    }

    /// The size of the nim heap that it is, if it is one.
    pub fn as_nimber(&self) -> Option<u64> {
        self.0.as_nimber().map(|size| size as u64)
    }

    /// The tax on moves at which it freezes: -1 for an integer, and `-1/2` for a half.
    pub fn temperature(&self) -> Number {
        Number(self.0.temperature())
    }

    /// The number at which it freezes.
    pub fn mean(&self) -> Number {
        Number(self.0.mean())
    }

    /// The numbers at which best play stops, when Left starts and when Right does.
    pub fn stops(&self) -> [Number; 2] {
        self.0.stops().map(Number)
    }

    /// Its worth in ups, if it is all-small.
    pub fn atomic_weight(&self) -> Option<Self> {
        self.0.atomic_weight().cloned().map(Self)
    }

    /// The corners of its thermograph, upwards: a temperature, the left wall, the right.
    pub fn thermograph(&self) -> Vec<[Number; 3]> {
        self.0.thermograph().iter().map(|level| level.map(Number)).collect()
    }

    /// Its thermograph, drawn.
    pub fn figure(&self) -> Figure {
        Figure(play::figure::Scene::thermograph(&self.0))
    }

    /// As it is typed into CGSuite, which does not read all that it prints: `1+*2`, not `1*2`.
    pub fn cgsuite(&self) -> String {
        self.0.written(Notation::Typed).to_string()
    }

    /// As the books set it, for LaTeX's maths mode. It needs no package.
    pub fn latex(&self) -> String {
        self.0.written(Notation::Latex).to_string()
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        Self(number.0.into())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A value and its measures, as the fields of an answer's JSON.
#[derive(Serialize)]
pub(crate) struct Measures<'a> {
    value: &'a Value,
    temperature: Number,
    mean: Number,
    stops: [Number; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    atomic_weight: Option<Value>,
    thermograph: Vec<[Number; 3]>,
}

impl<'a> Measures<'a> {
    pub(crate) fn of(value: &'a Value) -> Self {
        Self {
            value,
            temperature: value.temperature(),
            mean: value.mean(),
            stops: value.stops(),
            atomic_weight: value.atomic_weight(),
            thermograph: value.thermograph(),
        }
    }
}

/// The lines of an answer's text.
impl fmt::Display for Measures<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { value, temperature, mean, stops: [left, right], .. } = self;
        write!(
            f,
            "Value: {value}\nTemperature {temperature}, mean {mean}, stops {left} and {right}"
        )?;
        self.atomic_weight.iter().try_for_each(|weight| write!(f, "\nAtomic weight: {weight}"))
    }
}
