//! The worth of a position, of each of its regions and of each move, sent as it is found.
//!
//! Every open question gets a little time, then every one still open gets more, and so on. So easy
//! answers never wait for hard ones.

use std::time::Duration;

use engine::Stop;
use rules::{Asks, InputError, Move, Outcome, Player, Position, Setup};
use serde::{Deserialize, Serialize};

use super::{
    accepted::AcceptedProofs,
    meaning,
    message::{Refusal, Response, read},
};
use crate::{
    deadline::Deadline,
    family::{Region, has_values, picture, ranked, read_game, regions},
    figure::{Pick, Scene, Style},
    opponent::ProofPlayer,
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
    /// An accepted proof, whose findings need no search.
    proof: Option<u64>,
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
    /// The value in words.
    meaning: Option<String>,
    score: Option<i64>,
    /// The score, signed so that more is better for the player to move.
    gain: Option<i64>,
    best_move: Option<Move>,
    thermograph: Option<Scene>,
}

impl<'a> Finding<'a> {
    fn new(subject: &'a Subject, found: Evaluation, record: &Record) -> Self {
        let Evaluation { outcome, length, nimber, value, score, best_move, .. } = found;
        let is_move = matches!(subject, Subject::Move { .. });
        let in_words = || match &value {
            Some(value) => Some(meaning::of_value(value, record.players())),
            None => Some(meaning::of_nimber(nimber?, record.now().game().setup().misere)),
        };
        Self {
            thermograph: value.as_ref().filter(|_| !is_move).map(Scene::thermograph),
            meaning: if is_move { None } else { in_words() },
            value: value.map(|value| value.to_string()).or(nimber.map(star)),
            best_move: best_move.filter(|_| matches!(subject, Subject::Position)),
            gain: score.map(|score| if record.mover() == Player::Eater { -score } else { score }),
            subject,
            outcome,
            length,
            score,
        }
    }
}

/// The last line of the stream.
#[derive(Serialize)]
#[serde(tag = "about", rename = "end")]
struct End {
    complete: bool,
    /// The limit that left something open.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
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
    proofs: &AcceptedProofs,
    solver: &mut Solver,
    deadline: Deadline,
    send: &mut dyn FnMut(String),
) -> Result<Response, Refusal> {
    let asked: Analysing = read(body)?;
    let (record, subjects) = subjects(&asked)?;
    let proof = asked.proof.map(|id| proofs.get(id)).transpose()?;
    send(String::new());
    let mut report = |subject: &Subject, found| send(line(&Finding::new(subject, found, &record)));
    if let Some(proof) = proof {
        report_proved(&proof, &record, &subjects, &mut report);
    }
    let stop = evaluate_all(solver, &record, &subjects, deadline, report).err();
    let end = End { complete: stop.is_none(), reason: stop.map(|stop| stop.to_string()) };
    Ok(Response { media_type: "application/x-ndjson", body: line(&end).into() })
}

fn line(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("it is plain data") + "\n"
}

/// Reports what follows from a proof whose winning strategy has been kept: who wins, and that the
/// winner's next move wins, or else that every move loses.
fn report_proved(
    proof: &ProofPlayer,
    record: &Record,
    subjects: &[Subject],
    mut report: impl FnMut(&Subject, Evaluation),
) {
    let Some(winner) = proof.winner(record) else { return };
    let outcome = Outcome::of(winner.into(), record.mover());
    let reply = proof.reply(record).ok().flatten().filter(|_| outcome == Outcome::Win);
    let best_move = reply.map(|reply| reply.step);
    let is_settled = |subject: &&Subject| match subject {
        Subject::Position => true,
        Subject::Region { .. } => false,
        Subject::Move { step, .. } => outcome == Outcome::Loss || best_move.as_ref() == Some(step),
    };
    for subject in subjects.iter().filter(is_settled) {
        let (length, nimber, value, score, unfinished) = Default::default();
        let best_move = best_move.clone();
        report(
            subject,
            Evaluation { outcome, length, nimber, value, score, best_move, unfinished },
        );
    }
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

/// Reports each subject's outcome, and again with its value or length. The error is a limit
/// that left something open.
fn evaluate_all(
    solver: &mut Solver,
    record: &Record,
    subjects: &[Subject],
    deadline: Deadline,
    mut report: impl FnMut(&Subject, Evaluation),
) -> Result<(), Stop> {
    let has_value = has_values(record.now());
    let detail = Asks { value: has_value, shortest: !has_value, ..Asks::default() };
    // Each open question, and whether it is for the detail. A region has nothing else.
    let mut open: Vec<_> =
        subjects.iter().map(|it| (it, matches!(it, Subject::Region { .. }))).collect();
    let (mut allowed, mut complete) = (FIRST_ROUND, Ok(()));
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
                report(subject, found);
                unfinished.map_or(Ok(()), Err)
            };
            match found.and_then(reported) {
                Ok(()) => {}
                Err(Stop::Time) if !left.is_zero() => open.push((subject, in_detail)),
                Err(stop @ (Stop::Time | Stop::Cancelled)) => return Err(stop),
                Err(stop @ (Stop::Memory | Stop::Beyond(_))) => complete = Err(stop),
            }
        }
        allowed = allowed.saturating_mul(GROWTH).min(deadline.left());
    }
    complete
}
