//! The calls that explain a position, and that find puzzles.

use play::{
    calls::{Refusal, Response, read},
    family::read_game,
};
use rules::Setup;
use serde::Deserialize;
use serde_json::json;

use crate::{InputError, Position, Puzzles, Question, Solver, Style};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Explaining {
    setup: Setup,
}

/// Why the position that a game has reached is won or lost, with a main line and its picture.
pub fn explain(body: &[u8], solver: &mut Solver) -> Result<Response, Refusal> {
    let record = read_game(&read::<Explaining>(body)?.setup)?;
    let question = Position::reached(record.now()).question().explain();
    let answer = solver.solve(&question).map_err(InputError::into_rules)?;
    if let (None, Some(stop)) = (answer.winner, &answer.stop) {
        return Err(Refusal::unprocessable("explanation", format!("none was found: {stop}")));
    }
    let figure = answer.figure(Style::default().numbers(true)).map_err(InputError::into_rules)?;
    let notes = answer.notes.iter().filter(|note| !answer.why.contains(note));
    let why = Vec::from_iter(notes.chain(&answer.why));
    Ok(Response::json(&json!({"why": why, "line": answer.line, "scene": figure.0})))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Puzzling {
    setup: Setup,
    win_in: u64,
    count: usize,
    seed: u64,
}

/// Puzzles that arise from a game, with a sheet of them and a sheet of their answers.
pub fn puzzles(body: &[u8], solver: &mut Solver) -> Result<Response, Refusal> {
    let Puzzling { setup, win_in, count, seed } = read(body)?;
    solver.engines.clear();
    let puzzles = Puzzles::find(&Question::of(setup), win_in, count, seed, &solver.limits)
        .map_err(InputError::into_rules)?;
    if let (None, Some(stop)) = (puzzles.found.first(), &puzzles.stop) {
        return Err(Refusal::unprocessable("puzzles", format!("none was found: {stop}")));
    }
    let setups = Vec::from_iter(puzzles.found.iter().map(|puzzle| puzzle.position()));
    let sheet = puzzles.sheet().map_err(InputError::into_rules)?.svg();
    let answers = puzzles.answers().map_err(InputError::into_rules)?.svg();
    Ok(Response::json(&json!({"setups": setups, "sheet": sheet, "answers": answers})))
}
