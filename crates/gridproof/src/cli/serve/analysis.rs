//! The worth of a position, of each of its regions and of each move, sent as it is found.
//!
//! Every open question gets a little time, then every one still open gets more, and so on. So easy
//! answers never wait for hard ones.

use std::{
    convert::Infallible,
    sync::Arc,
    time::{Duration, Instant},
};

use axum::{body::Body, extract::State, http::header, response::IntoResponse};
use engine::Stop;
use futures_util::stream;
use rules::{
    Asks, Move, Position, Setup, Square,
    placement::{self, Side},
};
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;

use super::{Refusal, Server, lane::Interest, refusal::Asked};
use crate::{
    analyst::{Analyst, Appraisal, Outcome, after},
    opponent,
    record::Record,
    scene::{Pick, Scene, Style},
};

/// The time for each question in the first round, and how it grows from round to round.
const GLANCE: Duration = Duration::from_millis(25);
const GROWTH: u32 = 5;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Analysing {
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
    fn new(subject: &'a Subject, found: Appraisal) -> Self {
        let Appraisal { outcome, length, nimber, value, score, best_move, .. } = found;
        let drawn = value.as_ref().filter(|_| !matches!(subject, Subject::Move { .. }));
        let star = |nimber| match nimber {
            0 => "0".into(),
            1 => "*".into(),
            _ => format!("*{nimber}"),
        };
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

pub async fn stream(
    State(server): State<Arc<Server>>,
    Asked(asked): Asked<Analysing>,
) -> Result<impl IntoResponse, Refusal> {
    let (record, subjects) =
        server.drawing.enter().await?.finish(move |(), _| subjects(&asked)).await?;
    let desk = server.studying.enter().await?;
    let (interest, (sender, receiver)) = (Interest::default(), mpsc::unbounded_channel());
    desk.start(&interest, move |analyst, cancelled| {
        analyst.watch(cancelled);
        // A line that nobody receives is no loss: the search is being cancelled.
        let send = |line: String| drop(sender.send(line + "\n"));
        let report =
            |finding: Finding| send(serde_json::to_string(&finding).expect("it is plain data"));
        let complete =
            analyse(analyst, &record, &subjects, Instant::now() + server.time_limit, report);
        send(format!(r#"{{"about":"end","complete":{complete}}}"#));
    });
    let lines = stream::unfold((receiver, interest), |(mut receiver, interest)| async move {
        Some((Ok::<_, Infallible>(receiver.recv().await?), (receiver, interest)))
    });
    Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)))
}

/// The game, and all that there is to find out about it, likely moves first.
fn subjects(asked: &Analysing) -> Result<(Record, Vec<Subject>), Refusal> {
    let record = Record::parse(&asked.setup)?;
    let scene = Scene::of(&record, Style { playable: true, ..asked.style }, None)?;
    let count = if let Pick::Several { count } = scene.pick { count } else { 1 };
    let read = |text: &String| notation::read_move(record.now(), text);
    let chosen: Vec<Move> = asked.chosen.iter().map(read).collect::<Result<_, _>>()?;
    let offered = |name: &Move| scene.choices.iter().any(|choice| choice.name == *name);
    let fresh = |(index, name): (usize, &Move)| offered(name) && !chosen[..index].contains(name);
    if chosen.len() >= count.min(scene.choices.len()).max(1)
        || !chosen.iter().enumerate().all(fresh)
    {
        let cause = format!("give fewer than {count} of the scene's choices, each once");
        return Err(rules::InputError::new("chosen", cause, "[]").into());
    }

    let mut choices: Vec<Move> = scene.choices.into_iter().map(|choice| choice.name).collect();
    choices.retain(|name| chosen.len() + 1 == count && !chosen.contains(name));
    let likely = opponent::ranked(record.now(), Instant::now() + GLANCE);
    choices.sort_by_cached_key(|name| {
        likely.iter().take(100).position(|it| it == name).unwrap_or(usize::MAX)
    });
    let moves = choices.into_iter().map(|choice| {
        let step = chosen.iter().fold(choice.clone(), Move::and);
        Subject::Move { choice, step }
    });
    let regions = match record.now() {
        Position::Placement(position) => regions(position),
        _ => Vec::new(),
    };
    let subjects = [Subject::Position].into_iter().chain(regions).chain(moves).collect();
    Ok((record, subjects))
}

/// The regions that still hold a move, if there are several and their values add up.
fn regions(position: &placement::Position) -> Vec<Subject> {
    let mut subjects = Vec::new();
    for (board, grid) in position.boards.iter().enumerate() {
        for region in placement::regions(grid) {
            let name = |cell| {
                position.name(&placement::Move { board, cells: vec![region.on_board(cell)] })
            };
            let cells = region.grid.cells_with(Square::Free).map(name).collect();
            let alone = placement::Position {
                mover: position.mover,
                ..placement::Position::new(position.ruleset, vec![region.grid])
            };
            if Side::BOTH.into_iter().any(|side| alone.moves(side).next().is_some()) {
                subjects.push(Subject::Region { cells, alone: Position::Placement(alone).into() });
            }
        }
    }
    if subjects.len() > 1 && !position.misere && !position.proviso.binds() {
        subjects
    } else {
        Vec::new()
    }
}

/// Reports each subject's outcome, and again with its value or length. Returns whether all were
/// found by `deadline`.
fn analyse(
    analyst: &mut Analyst,
    record: &Record,
    subjects: &[Subject],
    deadline: Instant,
    report: impl Fn(Finding),
) -> bool {
    let has_value = match record.now() {
        Position::Placement(position) => !(position.misere && position.ruleset.partisan),
        other => matches!(other, Position::Nim(_)),
    };
    let detail = Asks { value: has_value, shortest: !has_value, ..Asks::default() };
    // Each open question, and whether it is for the detail. A region has nothing else.
    let mut open: Vec<_> =
        subjects.iter().map(|it| (it, matches!(it, Subject::Region { .. }))).collect();
    let (mut allowed, mut complete) = (GLANCE, true);
    while !open.is_empty() {
        let (mut round, mut next) = (std::mem::take(&mut open), 0);
        while let Some(&(subject, in_detail)) = round.get(next) {
            next += 1;
            let (position, patience) = match subject {
                Subject::Position => (Ok(record.now().clone()), GROWTH * GROWTH),
                Subject::Region { alone, .. } => (Ok((**alone).clone()), 1),
                Subject::Move { step, .. } => (after(record.now(), step), 1),
            };
            let left = deadline.saturating_duration_since(Instant::now());
            let asks = if in_detail { detail } else { Asks::default() };
            let time = left.min(allowed * patience);
            let reported = |found: Appraisal| {
                if !in_detail && found.outcome != Outcome::Draw && found.score.is_none() {
                    round.push((subject, true));
                }
                let unfinished = found.unfinished;
                report(Finding::new(subject, found));
                unfinished.map_or(Ok(()), Err)
            };
            let found = position.and_then(|it| analyst.appraise(&it, record.mover(), asks, time));
            match found.and_then(reported) {
                Ok(()) => {}
                Err(Stop::Time) if !left.is_zero() => open.push((subject, in_detail)),
                Err(Stop::Time | Stop::Cancelled) => return false,
                Err(Stop::Memory | Stop::Beyond(_)) => complete = false,
            }
        }
        allowed =
            allowed.saturating_mul(GROWTH).min(deadline.saturating_duration_since(Instant::now()));
    }
    complete
}
