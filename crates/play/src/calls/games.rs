//! The calls that show a game, move in it, and export it.

use notation::Describe;
use proof::Plan;
use rules::{Player, Setup, Winner};
use serde::{Deserialize, Serialize};

use super::{
    accepted::AcceptedProofs,
    message::{Refusal, Response, read},
};
use crate::{
    deadline::Deadline,
    family::{goal, picture, read_game},
    figure::{Format, Scene, Style},
    opponent::{self, THINKING_TIME},
    record::{Record, Turn},
    solver::Solver,
};

/// An accepted proof, and the side that it plays.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct Against {
    id: u64,
    player: Player,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Showing {
    setup: Setup,
    #[serde(default)]
    style: Style,
    proof: Option<Against>,
    format: Option<Format>,
}

impl Showing {
    /// The game, and what its proof now relies on.
    fn game(&self, proofs: &AcceptedProofs) -> Result<(Record, Option<Plan>), Refusal> {
        let record = read_game(&self.setup)?;
        let Some(Against { id, player }) = self.proof else { return Ok((record, None)) };
        let plan = proofs.get(id)?.plan(&record, player)?;
        Ok((record, plan))
    }
}

/// All that the page shows of a position.
#[derive(Serialize)]
struct View<'a> {
    players: [Player; 2],
    to_move: Player,
    turns: &'a [Turn],
    winner: Option<Winner>,
    ending: Option<String>,
    /// The position reached, as a question of its own.
    reached: Setup,
    diagram: String,
    scene: Scene,
    goal: Option<Scene>,
    plan: Option<String>,
}

/// A view of the position that a game has reached.
pub fn position(body: &[u8], proofs: &AcceptedProofs) -> Result<Response, Refusal> {
    let asked: Showing = read(body)?;
    let (record, plan) = asked.game(proofs)?;
    Ok(Response::json(&View {
        players: record.players(),
        to_move: record.mover(),
        turns: record.turns(),
        winner: record.result(),
        ending: notation::ending(record.now()),
        reached: record.now().game().setup(),
        diagram: record.now().diagram(None),
        scene: picture(&record, Style { playable: true, ..asked.style }, plan.as_ref())?,
        goal: goal(record.now()),
        plan: plan.map(|plan| plan.caption),
    }))
}

/// The same position, as a file.
pub fn figure(body: &[u8], proofs: &AcceptedProofs) -> Result<Response, Refusal> {
    let asked: Showing = read(body)?;
    let ((record, plan), format) = (asked.game(proofs)?, asked.format.unwrap_or_default());
    let scene = picture(&record, asked.style, plan.as_ref())?;
    Ok(Response { media_type: format.media_type(), body: format.write(&scene) })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Moving {
    setup: Setup,
    /// The accepted proof that is to move, if the engine is not.
    proof: Option<u64>,
}

/// Whether [`reply`] answers this without the engine.
pub fn needs_no_search(body: &[u8]) -> bool {
    read::<Moving>(body).map_or(true, |asked| asked.proof.is_some())
}

/// The next move, from the engine or from a proof.
pub fn reply(
    body: &[u8],
    proofs: &AcceptedProofs,
    solver: &mut Solver,
    deadline: Deadline,
) -> Result<Response, Refusal> {
    let deadline = Deadline::after(deadline.left().min(THINKING_TIME));
    let asked: Moving = read(body)?;
    let record = read_game(&asked.setup)?;
    let reply = match asked.proof {
        None => opponent::choose(solver, &record, deadline),
        Some(id) => proofs.get(id)?.reply(&record)?,
    };
    let none = || Refusal::unprocessable("moves", "there is no move to make");
    Ok(Response::json(&reply.ok_or_else(none)?))
}
