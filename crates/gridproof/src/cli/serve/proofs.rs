//! The routes that write and check proofs, and the shelf of those that were accepted.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, PoisonError},
    time::Instant,
};

use axum::{
    Json,
    body::{self, Body},
    extract::State,
    http::StatusCode,
};
use notation::Describe;
use proof::Watch;
use rules::{Asks, Setup, Verdict};
use serde::{Deserialize, Serialize};

use super::{Refusal, Server, refusal::Asked};
use crate::{
    opponent::{Script, Seat},
    record::{Record, afresh},
};

/// The largest proof file, unless the memory allows less.
const MAX_FILE: usize = 256 << 20;

/// The latest accepted proofs, oldest first, each with its number.
pub struct Shelf {
    proofs: Mutex<VecDeque<(u64, Arc<Script>)>>,
    /// The memory that one proof may take.
    room: usize,
}

impl Shelf {
    const LENGTH: usize = 3;

    pub fn new(memory: usize) -> Self {
        Self { proofs: Mutex::default(), room: memory / Self::LENGTH }
    }

    pub fn get(&self, id: u64) -> Result<Arc<Script>, Refusal> {
        let proofs = self.proofs.lock().unwrap_or_else(PoisonError::into_inner);
        let found =
            proofs.iter().find(|(number, _)| *number == id).map(|(_, script)| script.clone());
        let cause = "the server does not hold this proof, or no longer; open it again";
        found.ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "proof", cause))
    }

    fn put(&self, script: Script) -> u64 {
        let mut proofs = self.proofs.lock().unwrap_or_else(PoisonError::into_inner);
        let id = proofs.back().map_or(1, |(last, _)| last + 1);
        if proofs.len() == Self::LENGTH {
            proofs.pop_front();
        }
        proofs.push_back((id, script.into()));
        id
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Proving {
    setup: Setup,
}

pub async fn prove(
    State(server): State<Arc<Server>>,
    Asked(asked): Asked<Proving>,
) -> Result<Vec<u8>, Refusal> {
    let desk = server.studying.enter().await?;
    desk.finish(move |analyst, cancelled| {
        analyst.watch(cancelled);
        let question = afresh(Record::parse(&asked.setup)?.now())?;
        let asks = Asks { proof: true, ..Asks::default() };
        question.game().admit(asks)?;
        let unknown = |stop| Refusal::unprocessable("proof", format!("none was found: {stop}"));
        let solution = analyst.solve(&question, asks, server.time_limit).map_err(unknown)?;
        solution.proof.ok_or_else(|| match solution.unfinished {
            Some(stop) => unknown(stop),
            None => Refusal::unprocessable(
                "proof",
                format!("none was written. {}", solution.notes.join(" ")),
            ),
        })
    })
    .await
}

#[derive(Serialize)]
pub struct Accepted {
    id: u64,
    about: String,
    claim: Verdict,
    summary: String,
    seats: Vec<Seat>,
}

pub async fn check(
    State(server): State<Arc<Server>>,
    body: Body,
) -> Result<Json<Accepted>, Refusal> {
    // The file is read only at a desk, whose memory pays for it.
    let desk = server.studying.enter().await?;
    let (deadline, limit) = (Instant::now() + server.time_limit, MAX_FILE.min(server.shelf.room));
    let file = tokio::time::timeout_at(deadline.into(), body::to_bytes(body, limit))
        .await
        .map_err(|_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "body", "it came too slowly"))?
        .map_err(|_| Refusal::too_large(limit))?;
    desk.finish(move |analyst, cancelled| {
        analyst.clear();
        let theorem = proof::check(&file, Watch::new(server.shelf.room, Some(deadline), cancelled))
            .map_err(|rejection| {
                Refusal::unprocessable("proof", format!("it is not accepted: {rejection}"))
            })?;
        let (about, summary) = (theorem.position.description(), theorem.evidence.summary());
        let (claim, script) = (theorem.claim.clone(), Script::new(theorem));
        Ok(Json(Accepted {
            seats: script.seats()?,
            id: server.shelf.put(script),
            about,
            claim,
            summary,
        }))
    })
    .await
}
