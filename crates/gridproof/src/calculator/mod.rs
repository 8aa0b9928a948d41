//! Expressions in values and boards.

mod arithmetic;
mod board;
mod results;

use std::fmt;

use engine::{ValueStore, search::on_deep_stack};
use values::{Expression, ParseError, Values};

use self::arithmetic::misread;
pub use self::results::{Calculation, Comparison, Relation};
use crate::{Error, InputError, Limits, Question, Solver, Stop, Value};

/// Works out expressions whose terms are values and boards. It keeps what it learns of the boards.
///
/// ```
/// use gridproof::{Calculator, Limits, Relation};
///
/// let mut calculator = Calculator::new(&Limits::default());
/// let sum = calculator.evaluate("domineering(2x3) + cram(3x6) - {2|-1/2}")?;
/// assert_eq!(sum.value, Some("*4".parse()?));
/// assert_eq!(calculator.compare("2*^", "*")?.relation, Some(Relation::Greater));
/// # Ok::<(), gridproof::InputError>(())
/// ```
pub struct Calculator {
    solver: Solver,
    limits: Limits,
}

/// An expression that has been read, with a sound question for each of its boards.
struct Reading<'a> {
    /// What an error calls it.
    place: &'a str,
    expression: Expression<'a>,
    boards: Vec<Question>,
}

/// Why there is no result.
enum Failure {
    Input(InputError),
    Stopped(Stop),
}

impl From<engine::Stop> for Failure {
    fn from(stop: engine::Stop) -> Self {
        Self::Stopped(Stop::of(stop))
    }
}

impl Calculator {
    /// A calculator whose expressions share the memory of `limits`, and each get its time.
    pub fn new(limits: &Limits) -> Self {
        Self { solver: Solver::new(limits), limits: limits.clone() }
    }

    /// The value of an expression. One that meets a limit is no error: its value is unknown.
    pub fn evaluate(&mut self, expression: &str) -> Result<Calculation, InputError> {
        let (start, nodes) = (engine::Instant::now(), self.limits.monitor.nodes());
        let mut notes = Vec::new();
        let value =
            self.work_out([("value", expression)], &mut notes, |values, [g]| values.export(g))?;
        let nodes = self.limits.monitor.nodes() - nodes;
        Ok(Calculation::new(value.map(Value), notes, nodes, start.elapsed()))
    }

    /// Only the value of an expression, where a limit is an error.
    pub fn value(&mut self, expression: &str) -> Result<Value, Error> {
        let texts = [("value", expression)];
        Ok(Value(self.work_out(texts, &mut Vec::new(), |values, [g]| values.export(g))??))
    }

    /// How the values of two expressions compare.
    pub fn compare(&mut self, one: &str, other: &str) -> Result<Comparison, InputError> {
        let (texts, mut notes) =
            ([("the first value", one), ("the second value", other)], Vec::new());
        let order = self.work_out(texts, &mut notes, |values, [g, h]| values.compare(g, h))?;
        Ok(Comparison::new(order, notes))
    }

    /// What `finish` makes of the values of `texts`. All are read before any is computed.
    fn work_out<const N: usize, T>(
        &mut self,
        texts: [(&str, &str); N],
        notes: &mut Vec<String>,
        finish: impl FnOnce(&mut Values, [values::Value; N]) -> Result<T, values::Error>,
    ) -> Result<Result<T, Stop>, InputError> {
        let budget = self.solver.engines.budget().renewed(self.limits.time);
        let work = || {
            let length: usize = texts.iter().map(|(_, text)| text.len()).sum();
            let _held =
                budget.memory().reserve(length.saturating_mul(Expression::BYTES_PER_BYTE))?;
            let readings: Result<Vec<_>, _> = texts.into_iter().map(Reading::new).collect();
            let (mut store, mut names) = (ValueStore::new(&budget)?, [values::Value::ZERO; N]);
            for (name, reading) in names.iter_mut().zip(readings.map_err(Failure::Input)?) {
                notes.extend(reading.expression.ambiguous.map(note_on_ambiguity));
                *name = self.value_of(&reading, &mut store, &budget, notes)?;
            }
            Ok(store.run(|values| finish(values, names))?)
        };
        match on_deep_stack(|| Ok(work())).unwrap_or_else(|stop| Err(stop.into())) {
            Ok(result) => Ok(Ok(result)),
            Err(Failure::Stopped(stop)) => Ok(Err(stop)),
            Err(Failure::Input(error)) => Err(error),
        }
    }

    fn value_of(
        &mut self,
        Reading { place, expression, boards }: &Reading,
        store: &mut ValueStore,
        budget: &engine::Budget,
        notes: &mut Vec<String>,
    ) -> Result<values::Value, Failure> {
        let mut terms = Vec::new();
        for question in boards {
            budget.check()?;
            notes.extend(crate::Position::read(question).map_err(Failure::Input)?.1);
            self.solver.limits.time = budget.time_left();
            let answer = self.solver.solve(question).map_err(Failure::Input)?;
            terms.push(match (answer.canonical_form(), answer.nimber) {
                (Some(value), _) => store.run(|values| values.import(&value.0))?,
                (None, Some(size)) => store.run(|values| values.nimber(size as usize))?,
                (None, None) => return Err(Failure::Stopped(answer.stop.unwrap_or(Stop::Memory))),
            });
        }
        let value = store.run(|values| match values.evaluate(expression, &terms) {
            Err(ParseError::Limit(limit)) => Err(limit),
            value => Ok(value),
        })?;
        value.map_err(|error| Failure::Input(misread(place, error)))
    }
}

impl<'a> Reading<'a> {
    fn new((place, text): (&'a str, &'a str)) -> Result<Self, InputError> {
        let expression = Expression::parse(text).map_err(|error| misread(place, error))?;
        let boards = expression.boards.iter().map(board::question).collect::<Result<_, _>>()?;
        Ok(Self { place, expression, boards })
    }
}

fn note_on_ambiguity(name: &str) -> String {
    let at = name.find(['*', '∗', '^', '↑']).unwrap_or_default();
    let (number, rest) = name.split_at(at);
    let other = if rest.starts_with(['*', '∗']) {
        "A product is written 3*(5)."
    } else {
        "There are no powers."
    };
    format!("{name} is read as {number} + {rest}, as CGSuite prints it. {other}")
}

impl fmt::Debug for Calculator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Calculator").field("limits", &self.limits).finish_non_exhaustive()
    }
}
