//! Questions and positions.

use std::mem;

use gridproof::{Cells, InputError, Style};
use pyo3::prelude::*;

use crate::{
    errors::{OrRaise, bad_keyword},
    report::{Report, Subject, json},
};

/// The most moves that are listed, unless more are asked for.
const MOST_MOVES: usize = 1 << 17;
/// The most memory that a list of moves may take in Python.
const MOST_BYTES: usize = 128 << 20;
/// What a string in a list takes beyond its text.
const STRING_BYTES: usize = 57;

#[pyclass(module = "gridproof._native")]
pub struct Question(pub gridproof::Question);

#[pymethods]
impl Question {
    #[new]
    fn new(game: &str) -> Self {
        Self(gridproof::Question::new(game))
    }

    fn board(&mut self, text: &str) -> PyResult<()> {
        self.change(|question| Ok(question.board(text)))
    }

    fn matrix(&mut self, shape: Vec<usize>, numbers: Vec<f64>) -> PyResult<()> {
        self.change(|question| question.cells(&Cells::from_numbers(&shape, &numbers)?))
    }

    fn option(&mut self, name: &str, argument: &str) -> PyResult<()> {
        self.change(|question| question.option(name, argument))
    }
}

impl Question {
    fn change(
        &mut self,
        add: impl FnOnce(gridproof::Question) -> Result<gridproof::Question, InputError>,
    ) -> PyResult<()> {
        self.0 = add(mem::replace(&mut self.0, gridproof::Question::new(""))).or_raise()?;
        Ok(())
    }
}

#[pyclass(frozen, eq, hash, module = "gridproof._native")]
#[derive(PartialEq, Hash)]
pub struct Position(pub gridproof::Position);

#[pymethods]
impl Position {
    #[new]
    fn new(question: &Question) -> PyResult<Self> {
        gridproof::Position::new(&question.0).map(Self).or_raise()
    }

    fn question(&self) -> Question {
        Question(self.0.question())
    }

    fn json(&self) -> String {
        json(&self.0)
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn rules(&self) -> String {
        self.0.rules()
    }

    fn to_move(&self) -> Option<String> {
        self.0.to_move().map(|player| player.to_string())
    }

    fn winner(&self) -> Option<String> {
        self.0.result().map(|winner| winner.to_string())
    }

    fn legal_moves(&self, py: Python, limit: Option<usize>) -> PyResult<Vec<String>> {
        let mut bytes = 0;
        let spell = |(index, step): (usize, gridproof::Move)| {
            py.check_signals()?;
            let text = step.to_string();
            bytes += STRING_BYTES + text.len();
            match bytes <= MOST_BYTES && index < limit.unwrap_or(MOST_MOVES) {
                true => Ok(text),
                false => Err(bad_keyword("limit", "there are too many moves to list", "1000")),
            }
        };
        let moves = self.0.legal_moves().or_raise()?.take(limit.unwrap_or(usize::MAX));
        moves.enumerate().map(spell).collect()
    }

    fn play(&self, text: &str) -> PyResult<Self> {
        self.0.read_move(text).and_then(|step| self.0.play(&step)).map(Self).or_raise()
    }

    fn cells_of(&self, text: &str) -> PyResult<Vec<(usize, usize)>> {
        Ok(self.0.read_move(text).or_raise()?.cells().collect())
    }

    fn arrays(&self) -> Vec<(Vec<usize>, Vec<u8>)> {
        let numbers = |it: &Cells| it.squares().iter().map(|&square| square as u8).collect();
        self.0.cells().iter().map(|cells| (cells.shape().into(), numbers(cells))).collect()
    }

    fn heaps(&self) -> Option<&[u64]> {
        self.0.heaps()
    }

    fn figure(&self, labels: bool) -> PyResult<Report> {
        Ok(Report(Subject::Figure(self.0.figure(Style::default().labels(labels)).or_raise()?)))
    }
}
