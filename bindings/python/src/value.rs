//! The values of short games. Their arithmetic can take long, so it runs as a search does.

use std::cmp::Ordering;

use gridproof::Calculator;
use pyo3::prelude::*;

use crate::{
    errors::{Exception, OrRaise, bad_keyword},
    limits::Limits,
    report::{Report, Subject, json},
};

#[pyclass(frozen, module = "gridproof._native")]
pub struct Value(pub gridproof::Value);

fn compute<T: Send, E: Exception + Send>(
    py: Python,
    limits: &Limits,
    work: impl FnMut(&gridproof::Limits) -> Result<T, E> + Send,
) -> PyResult<T> {
    limits.try_then_wait_for(py, work, Result::is_ok)?.or_raise()
}

#[pymethods]
impl Value {
    #[new]
    fn new(py: Python, expression: &str, limits: &Limits) -> PyResult<Self> {
        compute(py, limits, |limits| Calculator::new(limits).value(expression)).map(Self)
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn json(&self) -> String {
        let Self(value) = self;
        json(&serde_json::json!({
            "winner": value.winner(),
            "temperature": value.temperature(),
            "mean": value.mean(),
            "stops": value.stops(),
            "atomic_weight": value.atomic_weight(),
            "thermograph": value.thermograph(),
            "nimber": value.as_nimber(),
        }))
    }

    fn latex(&self) -> String {
        self.0.latex()
    }

    fn cgsuite(&self) -> String {
        self.0.cgsuite()
    }

    fn figure(&self) -> Report {
        Report(Subject::Figure(self.0.figure()))
    }

    fn add(&self, py: Python, other: &Self, limits: &Limits) -> PyResult<Self> {
        compute(py, limits, |limits| self.0.checked_add(&other.0, limits)).map(Self)
    }

    fn subtract(&self, py: Python, other: &Self, limits: &Limits) -> PyResult<Self> {
        compute(py, limits, |limits| self.0.checked_sub(&other.0, limits)).map(Self)
    }

    fn compare(&self, py: Python, other: &Self, limits: &Limits) -> PyResult<&'static str> {
        Ok(match compute(py, limits, |limits| self.0.checked_cmp(&other.0, limits))? {
            Some(Ordering::Less) => "<",
            Some(Ordering::Equal) => "=",
            Some(Ordering::Greater) => ">",
            None => "||",
        })
    }

    fn cool(&self, py: Python, tax: &Self, limits: &Limits) -> PyResult<Self> {
        let tax = tax.0.as_number().ok_or_else(|| bad_keyword("tax", "give a number", "1/2"))?;
        compute(py, limits, |limits| self.0.cool(tax, limits)).map(Self)
    }

    fn heat(&self, py: Python, bonus: &Self, limits: &Limits) -> PyResult<Self> {
        compute(py, limits, |limits| self.0.heat(&bonus.0, limits)).map(Self)
    }

    fn reduced(&self, py: Python, limits: &Limits) -> PyResult<Self> {
        compute(py, limits, |limits| self.0.reduced(limits)).map(Self)
    }

    fn options(&self, py: Python, limits: &Limits) -> PyResult<[Vec<Self>; 2]> {
        let options = compute(py, limits, |limits| self.0.options(limits))?;
        Ok(options.map(|values| values.into_iter().map(Self).collect()))
    }
}
