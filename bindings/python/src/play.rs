//! Games in progress, opponents, and the checking of proofs.

use std::{fs::File, path::PathBuf, sync::Mutex};

use gridproof::{Basis, Style};
use pyo3::prelude::*;

use crate::{
    errors::OrRaise,
    limits::{Limits, sole_use},
    position::{Position, Question},
    report::{Report, Subject},
};

#[pyclass(module = "gridproof._native")]
pub struct Game(gridproof::Game);

#[pymethods]
impl Game {
    #[new]
    fn new(question: &Question) -> PyResult<Self> {
        gridproof::Game::new(&question.0).map(Self).or_raise()
    }

    fn start(&self) -> Position {
        let mut game = self.0.clone();
        game.rewind(0);
        Position(game.position())
    }

    fn position(&self) -> Position {
        Position(self.0.position())
    }

    fn turns(&self) -> Vec<(String, String)> {
        self.0.turns().map(|(player, step)| (player.to_string(), step.to_string())).collect()
    }

    fn to_move(&self) -> String {
        self.0.to_move().to_string()
    }

    fn winner(&self) -> Option<String> {
        self.0.result().map(|winner| winner.to_string())
    }

    fn text(&self) -> String {
        let to_move = || format!("To move: {}", self.0.to_move().title());
        format!("{}\n\n{}", self.0.diagram().trim_end(), self.0.ending().unwrap_or_else(to_move))
    }

    fn play(&mut self, text: &str) -> PyResult<()> {
        self.0.position().read_move(text).and_then(|step| self.0.play(&step)).or_raise()
    }

    fn rewind(&mut self, kept: usize) {
        self.0.rewind(kept);
    }

    fn figure(&self, labels: bool, numbers: bool) -> PyResult<Report> {
        let style = Style::default().labels(labels).numbers(numbers);
        Ok(Report(Subject::Figure(self.0.figure(style).or_raise()?)))
    }
}

#[pyclass(frozen, module = "gridproof._native")]
pub struct Opponent {
    opponent: Mutex<gridproof::Opponent>,
    limits: Py<Limits>,
}

#[pymethods]
impl Opponent {
    #[new]
    fn new(limits: Py<Limits>, proof: Option<&Report>, seed: Option<u64>) -> Self {
        let opponent = match proof {
            Some(Report(Subject::Proof(proof))) => gridproof::Opponent::proof(proof),
            _ => gridproof::Opponent::engine(&limits.get().limits),
        };
        Self { opponent: seed.into_iter().fold(opponent, gridproof::Opponent::seed).into(), limits }
    }

    fn choose(&self, py: Python, game: &Bound<Game>) -> PyResult<Option<(String, &'static str)>> {
        // Another thread may move in the game meanwhile.
        let game = game.try_borrow()?.0.clone();
        let opponent = &mut *sole_use(&self.opponent)?;
        let reply = self.limits.get().wait_for(py, |_| opponent.choose(&game))?.or_raise()?;
        let name = |basis| match basis {
            Basis::Win => "win",
            Basis::Draw => "draw",
            Basis::Loss => "loss",
            Basis::Proof => "proof",
            _ => "guess",
        };
        Ok(reply.map(|reply| (reply.step.to_string(), name(reply.basis))))
    }
}

#[pyfunction]
pub fn check(py: Python, proof: &[u8], limits: &Limits) -> PyResult<Report> {
    let proof = limits.wait_for(py, |limits| gridproof::check(proof, limits))?;
    Ok(Report(Subject::Proof(proof.or_raise()?)))
}

#[pyfunction]
pub fn check_file(py: Python, path: PathBuf, limits: &Limits) -> PyResult<Report> {
    let file = py.detach(|| File::open(path))?;
    let proof = limits.wait_for(py, |limits| gridproof::check_from(file, limits))?;
    Ok(Report(Subject::Proof(proof.or_raise()?)))
}
