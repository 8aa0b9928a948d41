//! The routes that show a game, move in it, and export it.

use std::{sync::Arc, time::Instant};

use axum::{Json, extract::State, http::header, response::IntoResponse};
use notation::Describe;
use proof::Plan;
use rules::{Player, Setup, Winner};
use serde::{Deserialize, Serialize};

use super::{Refusal, Server, refusal::Asked};
use crate::{
    draw::Format,
    opponent::{self, Basis, Reply},
    record::{Record, Turn},
    scene::{Scene, Style},
};

/// A proof on the shelf, and the side that it plays.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct Against {
    id: u64,
    player: Player,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Showing {
    setup: Setup,
    #[serde(default)]
    style: Style,
    proof: Option<Against>,
    format: Option<Format>,
}

impl Showing {
    /// The game, and what its proof now relies on.
    fn read(&self, server: &Server) -> Result<(Record, Option<Plan>), Refusal> {
        let record = Record::parse(&self.setup)?;
        let Some(Against { id, player }) = self.proof else { return Ok((record, None)) };
        let strategy = server.shelf.get(id)?.follow(&record, player)?;
        let waits = record.mover() != player && record.result().is_none();
        Ok((record, waits.then(|| strategy.plan()).flatten()))
    }
}

/// All that the page shows of a position.
#[derive(Serialize)]
pub struct View {
    players: [Player; 2],
    to_move: Player,
    turns: Vec<Turn>,
    winner: Option<Winner>,
    ending: Option<String>,
    /// The position reached, as a question of its own.
    reached: Setup,
    diagram: String,
    scene: Scene,
    goal: Option<Scene>,
    plan: Option<String>,
}

pub async fn position(
    State(server): State<Arc<Server>>,
    Asked(asked): Asked<Showing>,
) -> Result<Json<View>, Refusal> {
    let desk = server.drawing.enter().await?;
    desk.finish(move |(), _| {
        let (record, plan) = asked.read(&server)?;
        Ok(Json(View {
            players: record.players(),
            to_move: record.mover(),
            turns: record.turns().into(),
            winner: record.result(),
            ending: record.ending(),
            reached: record.now().game().setup(),
            diagram: record.now().diagram(None),
            scene: Scene::of(&record, Style { playable: true, ..asked.style }, plan.as_ref())?,
            goal: Scene::goal(record.now()),
            plan: plan.map(|plan| plan.caption),
        }))
    })
    .await
}

pub async fn figure(
    State(server): State<Arc<Server>>,
    Asked(asked): Asked<Showing>,
) -> Result<impl IntoResponse, Refusal> {
    let desk = server.drawing.enter().await?;
    desk.finish(move |(), _| {
        let ((record, plan), format) = (asked.read(&server)?, asked.format.unwrap_or(Format::Svg));
        let scene = Scene::of(&record, asked.style, plan.as_ref())?;
        Ok(([(header::CONTENT_TYPE, format.media_type())], format.write(&scene)))
    })
    .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Moving {
    setup: Setup,
    /// The proof on the shelf that is to move, if the engine is not.
    proof: Option<u64>,
}

pub async fn reply(
    State(server): State<Arc<Server>>,
    Asked(asked): Asked<Moving>,
) -> Result<Json<Reply>, Refusal> {
    // The clock runs while a request waits, so a queue makes moves hastier but no later.
    let deadline = Instant::now() + opponent::THINKING_TIME;
    let reply = match asked.proof {
        None => {
            let desk = server.moving.enter().await?;
            desk.finish(move |analyst, cancelled| {
                analyst.watch(cancelled);
                Ok(opponent::choose(analyst, &Record::parse(&asked.setup)?, deadline))
            })
            .await?
        }
        Some(id) => {
            let desk = server.drawing.enter().await?;
            desk.finish(move |(), _| {
                let record = Record::parse(&asked.setup)?;
                let step = server.shelf.get(id)?.follow(&record, record.mover())?.play();
                Ok(step.map(|step| Reply { step, basis: Basis::Proof }))
            })
            .await?
        }
    };
    reply.map(Json).ok_or_else(|| Refusal::unprocessable("moves", "there is no move to make"))
}
