//! The worth of a position, of each of its regions and of each move, sent as it is found.
//!
//! Every open question gets a little time, then every one still open gets more, and so on. So easy
//! answers never wait for hard ones.

use std::time::Duration;

use engine::Stop;
use rules::{Asks, InputError, Move, Outcome, Position, Setup};
use serde::{Deserialize, Serialize};

use super::message::{Refusal, Response, read};
use crate::{
    deadline::Deadline,
    family::{Region, has_values, picture, ranked, read_game, regions},
    figure::{Pick, Scene, Style},
    record::Record,
    solver::{Evaluation, Solver},
};

/// The time for each question in the first round, and how it grows from round to round.
const FIRST_ROUND: Duration = Duration::from_millis(25);
const GROWTH: u32 = 5;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Analysing {
    setup: Setup,
    #[serde(default)]
    style: Style,
    /// The quads that the eater has picked so far. His moves are weighed once one is left to pick.
    #[serde(default)]
    chosen: Vec<String>,
}

/// What a line of the stream is about.
#[derive(Serialize)]
#[serde(tag = "about", rename_all = "lowercase")]
enum Subject {
    Position,
    Region {
        cells: Vec<Move>,
        #[serde(skip)]
        alone: Box<Position>,
    },
    Move {
        /// The name of the scene's choice.
        choice: Move,
        #[serde(rename = "move")]
        step: Move,
    },
}

#[derive(Serialize)]
struct Finding<'a> {
    #[serde(flatten)]
    subject: &'a Subject,
    outcome: Outcome,
    length: Option<u64>,
    value: Option<String>,
    score: Option<i64>,
    best_move: Option<Move>,
    thermograph: Option<Scene>,
}

impl<'a> Finding<'a> {
    fn new(subject: &'a Subject, found: Evaluation) -> Self {
        let Evaluation { outcome, length, nimber, value, score, best_move, .. } = found;
        let drawn = value.as_ref().filter(|_| !matches!(subject, Subject::Move { .. }));
        Self {
            thermograph: drawn.map(Scene::thermograph),
            value: value.map(|value| value.to_string()).or(nimber.map(star)),
            best_move: best_move.filter(|_| matches!(subject, Subject::Position)),
            subject,
            outcome,
            length,
            score,
        }
    }
}

/// A nimber as a value: `0`, `*`, `*2`.
pub fn star(nimber: u64) -> String {
    match nimber {
        0 => "0".into(),
        1 => "*".into(),
        _ => format!("*{nimber}"),
    }
}

/// Analyses a game. Once the call is understood it hands `send` an empty text, and then a line for
/// each finding. The response is the last line.
pub fn analyse(
    body: &[u8],
    solver: &mut Solver,
    deadline: Deadline,
    send: &mut dyn FnMut(String),
) -> Result<Response, Refusal> {
    let (record, subjects) = subjects(&read(body)?)?;
    send(String::new());
    let report = |it: Finding| send(serde_json::to_string(&it).expect("it is plain data") + "\n");
    let complete = evaluate_all(solver, &record, &subjects, deadline, report);
    let body = format!("{{\"about\":\"end\",\"complete\":{complete}}}\n").into();
    Ok(Response { media_type: "application/x-ndjson", body })
}

/// The game, and all that there is to find out about it, likely moves first.
fn subjects(asked: &Analysing) -> Result<(Record, Vec<Subject>), Refusal> {
    let record = read_game(&asked.setup)?;
    let scene = picture(&record, Style { playable: true, ..asked.style }, None)?;
    let count = if let Pick::Several { count } = scene.pick { count } else { 1 };
    let read = |text: &String| notation::read_move(record.now(), text);
    let chosen: Vec<Move> = asked.chosen.iter().map(read).collect::<Result<_, _>>()?;
    let offered = |name: &Move| scene.choices.iter().any(|choice| choice.name == *name);
    let fresh = |(index, name): (usize, &Move)| offered(name) && !chosen[..index].contains(name);
    if chosen.len() >= count.min(scene.choices.len()).max(1)
        || !chosen.iter().enumerate().all(fresh)
    {
        let cause = format!("give fewer than {count} of the scene's choices, each once");
        return Err(InputError::new("chosen", cause, "[]").into());
    }

    let mut choices: Vec<Move> = scene.choices.into_iter().map(|choice| choice.name).collect();
    choices.retain(|name| chosen.len() + 1 == count && !chosen.contains(name));
    let likely = ranked(record.now(), Deadline::after(FIRST_ROUND));
    choices.sort_by_cached_key(|name| {
        likely.iter().take(100).position(|it| it == name).unwrap_or(usize::MAX)
    });
    let moves = choices.into_iter().map(|choice| {
        let step = chosen.iter().fold(choice.clone(), Move::and);
        Subject::Move { choice, step }
    });
    let region = |Region { cells, alone }| Subject::Region { cells, alone: alone.into() };
    let regions = regions(record.now()).into_iter().map(region);
    let subjects = [Subject::Position].into_iter().chain(regions).chain(moves).collect();
    Ok((record, subjects))
}

/// Reports each subject's outcome, and again with its value or length. Returns whether all were
/// found by `deadline`.
fn evaluate_all(
    solver: &mut Solver,
    record: &Record,
    subjects: &[Subject],
    deadline: Deadline,
    mut report: impl FnMut(Finding),
) -> bool {
    let has_value = has_values(record.now());
    let detail = Asks { value: has_value, shortest: !has_value, ..Asks::default() };
    // Each open question, and whether it is for the detail. A region has nothing else.
    let mut open: Vec<_> =
        subjects.iter().map(|it| (it, matches!(it, Subject::Region { .. }))).collect();
    let (mut allowed, mut complete) = (FIRST_ROUND, true);
    while !open.is_empty() {
        let (mut round, mut next) = (std::mem::take(&mut open), 0);
        while let Some(&(subject, in_detail)) = round.get(next) {
            next += 1;
            let left = deadline.left();
            let asks = if in_detail { detail } else { Asks::WINNER };
            let (time, mover) = (left.min(allowed), record.mover());
            let found = match subject {
                Subject::Position => {
                    let time = left.min(allowed.saturating_mul(GROWTH * GROWTH));
                    solver.evaluate(record.now(), mover, asks, time)
                }
                Subject::Region { alone, .. } => solver.evaluate(alone, mover, asks, time),
                Subject::Move { step, .. } => solver.evaluate_move(record.now(), step, asks, time),
            };
            let reported = |found: Evaluation| {
                if !in_detail && found.outcome != Outcome::Draw && found.score.is_none() {
                    round.push((subject, true));
                }
                let unfinished = found.unfinished;
                report(Finding::new(subject, found));
                unfinished.map_or(Ok(()), Err)
            };
            match found.and_then(reported) {
                Ok(()) => {}
                Err(Stop::Time) if !left.is_zero() => open.push((subject, in_detail)),
                Err(Stop::Time | Stop::Cancelled) => return false,
                Err(Stop::Memory | Stop::Beyond(_)) => complete = false,
            }
        }
        allowed = allowed.saturating_mul(GROWTH).min(deadline.left());
    }
    complete
}
