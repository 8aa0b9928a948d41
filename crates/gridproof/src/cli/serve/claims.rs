//! The two papers' claims: the list, and one item settled at a time.

use std::{
    sync::{Arc, atomic::Ordering::Relaxed},
    time::Duration,
};

use axum::{Json, extract::State};
use engine::parallel::meanwhile;
use gridproof::{Limits, Monitor};
use rules::Setup;
use serde::{Deserialize, Serialize};

use super::{Refusal, Server, refusal::Asked};
use crate::{
    claims::{self, Depth, Item, Lab, Report},
    solve,
};

#[derive(Serialize)]
pub struct Claim {
    id: &'static str,
    statement: &'static str,
    setup: Setup,
}

pub async fn list() -> Json<Vec<Claim>> {
    let claim = |Item { id, statement, position, .. }| {
        let setup = solve::Args::from_line(position).setup().expect("the audit reads no files");
        Claim { id, statement, setup }
    };
    Json(claims::items(Depth::Quick).into_iter().map(claim).collect())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settling {
    id: String,
}

pub async fn settle(
    State(server): State<Arc<Server>>,
    Asked(Settling { id }): Asked<Settling>,
) -> Result<Json<Report>, Refusal> {
    const PULSE: Duration = Duration::from_millis(50);
    let item = claims::item(&id, Depth::Quick)?;
    let (desk, time) = (server.studying.enter().await?, server.time_limit);
    desk.finish(move |analyst, cancelled| {
        let (monitor, memory) = (Monitor::default(), analyst.clear() as u64);
        let limits = Limits::default().threads(analyst.threads()).memory(memory).time(time);
        let mut lab = Lab::new(&limits.monitor(&monitor), None);
        let relay = || {
            if cancelled.load(Relaxed) {
                monitor.cancel()
            }
        };
        let report = meanwhile(PULSE, relay, || claims::settle(&item, &mut lab));
        report.map(Json).map_err(|error| Refusal::unprocessable("id", error))
    })
    .await
}
