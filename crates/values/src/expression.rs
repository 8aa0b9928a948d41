//! An expression that has been read, and working it out.

use std::fmt;

use crate::uptimal::{Ups, Uptimal};
use crate::{Dyadic, Error, Hand, MAX_HEIGHT, Value, Values};

/// Why a text has no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ParseError {
    /// The text breaks the notation, or gives an operation the wrong kind of value.
    Syntax {
        /// The character at fault, counted from 1.
        column: usize,
        /// What should stand there.
        expected: &'static str,
    },
    /// The value is past a limit.
    Limit(Error),
}

impl ParseError {
    /// A fault at byte `at` of `text`.
    pub(crate) fn at(text: &str, at: usize, expected: &'static str) -> Self {
        Self::Syntax { column: text[..at].chars().count() + 1, expected }
    }
}

impl From<Error> for ParseError {
    fn from(error: Error) -> Self {
        Self::Limit(error)
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax { column, expected } => write!(f, "column {column}: expected {expected}"),
            Self::Limit(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for ParseError {}

/// A term such as `cram(3x4)`, whose value the caller finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board<'a> {
    /// The name before the parenthesis, less any of CGSuite's packages: `Cram`.
    pub game: &'a str,
    /// All that is between the parentheses.
    pub arguments: &'a str,
}

/// A text that keeps to the grammar. Nothing of it has been computed.
#[derive(Debug)]
pub struct Expression<'a> {
    pub(crate) text: &'a str,
    /// In postfix order, each with the byte of the text to blame if it fails.
    pub(crate) steps: Vec<(Step, u32)>,
    /// Its boards, from left to right.
    pub boards: Vec<Board<'a>>,
    /// The first name, such as `1*2` or `2^3`, that CGSuite prints for a sum but reads otherwise.
    pub ambiguous: Option<&'a str>,
}

/// Takes its operands from the top of a stack of values, and leaves its result there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Number(Dyadic),
    Board(u32),
    /// So many of Left's options, then of Right's.
    Game(u32, u32),
    /// So many of Left's options.
    Switch(u32),
    Negative,
    Nimber,
    Ups,
    Tiny,
    Miny,
    Same,
    Freeze,
    Reduced,
    Mean,
    Temperature,
    Stop(Hand),
    AtomicWeight,
    Sum,
    Product,
    Cool,
    Heat,
    Power,
    PowersTo,
}

impl Step {
    pub(crate) fn operands(self) -> usize {
        match self {
            Self::Number(_) | Self::Board(_) => 0,
            Self::Game(left, right) => (left + right) as usize,
            Self::Switch(left) => left as usize,
            Self::Sum | Self::Product | Self::Cool | Self::Heat | Self::Power | Self::PowersTo => 2,
            _ => 1,
        }
    }
}

impl Values {
    /// The value of `expression`, given those of its boards.
    pub fn evaluate(
        &mut self,
        expression: &Expression,
        boards: &[Value],
    ) -> Result<Value, ParseError> {
        let mut stack = Vec::new();
        for &(step, at) in &expression.steps {
            self.allowance.step()?;
            let start = stack.len() - step.operands();
            let fault = |expected| ParseError::at(expression.text, at as usize, expected);
            let value = self.apply(step, &stack[start..], boards, &fault)?;
            stack.truncate(start);
            stack.push(value);
        }
        Ok(stack[0])
    }

    fn apply(
        &mut self,
        step: Step,
        operands: &[Value],
        boards: &[Value],
        fault: &dyn Fn(&'static str) -> ParseError,
    ) -> Result<Value, ParseError> {
        let [g, h] = [0, 1].map(|at| operands.get(at).copied().unwrap_or_default());
        let integers =
            [g, h].map(|g| self.as_number(g).filter(|x| x.is_integer()).map(Dyadic::numerator));
        // Past the greatest height, one count fails as soon as another.
        let count = |n: i64| n.min(MAX_HEIGHT as i64 + 1);
        Ok(match step {
            Step::Number(number) => self.number(number)?,
            Step::Board(index) => {
                *boards.get(index as usize).ok_or_else(|| fault("a value, not a board"))?
            }
            Step::Game(left, _) => {
                self.game(&operands[..left as usize], &operands[left as usize..])?
            }
            Step::Switch(_) => {
                let right: Result<Vec<_>, _> = operands.iter().map(|&g| self.negative(g)).collect();
                self.game(operands, &right?)?
            }
            Step::Negative => self.negative(g)?,
            Step::Nimber => match integers[0] {
                Some(size @ 0..) => self.nimber(count(size) as usize)?,
                _ => return Err(fault("a whole number as the size of a heap")),
            },
            Step::Ups => {
                let ups = integers[0].ok_or_else(|| fault("an integer as the count of ups"))?;
                self.up_star(Dyadic::ZERO, ups as i32, 0)?
            }
            Step::Tiny => self.tiny(g)?,
            Step::Miny => self.tiny(g).and_then(|tiny| self.negative(tiny))?,
            Step::Same => g,
            Step::Freeze if self.as_number(g).is_some_and(Dyadic::is_integer) => g,
            Step::Freeze => self.thermograph(g).and_then(|it| self.cool(g, it.temperature()))?,
            Step::Reduced => self.reduced(g)?,
            Step::Mean => self.thermograph(g).and_then(|it| self.number(it.mean()))?,
            Step::Temperature => {
                self.thermograph(g).and_then(|it| self.number(it.temperature()))?
            }
            Step::Stop(hand) => self.number(self.stop(g, hand))?,
            Step::AtomicWeight => self
                .atomic_weight(g)?
                .ok_or_else(|| fault("an all-small game before this method"))?,
            Step::Sum => self.sum(g, h)?,
            Step::Product => match integers {
                [Some(count), _] => self.multiple(h, count)?,
                [_, Some(count)] => self.multiple(g, count)?,
                _ => return Err(fault("an integer on one side of the product")),
            },
            Step::Cool => match self.as_number(h) {
                Some(tax) if tax > -Dyadic::ONE => self.cool(g, tax)?,
                _ => return Err(fault("a number above -1 to cool by")),
            },
            Step::Heat => self.heat(g, h)?,
            Step::Power | Step::PowersTo => {
                let is_up = self.is_all_small(g) && self.as_up_star(g) == Some((1, 0));
                let Some(order @ 1..) = integers[1].filter(|_| is_up) else {
                    return Err(fault("a power of ^ whose order is a whole number from 1"));
                };
                let kind = if step == Step::Power { Ups::Power } else { Ups::PowersTo };
                self.uptimal(Uptimal {
                    number: Dyadic::ZERO,
                    ups: kind(count(order) as i32),
                    nimber: 0,
                })?
            }
        })
    }

    /// `{0|{0|-threat}}`.
    fn tiny(&mut self, threat: Value) -> Result<Value, Error> {
        let threat = self.negative(threat)?;
        let reply = self.game(&[Value::ZERO], &[threat])?;
        self.game(&[Value::ZERO], &[reply])
    }
}
