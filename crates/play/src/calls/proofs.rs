//! The calls that write and check proofs.

use notation::Describe;
use rules::{Asks, Setup, Verdict};
use serde::{Deserialize, Serialize};

use super::{
    accepted::AcceptedProofs,
    message::{Refusal, Response, read},
};
use crate::{
    deadline::Deadline,
    family::read_game,
    opponent::{ProofPlayer, Seat},
    record::as_question,
    solver::Solver,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Proving {
    setup: Setup,
}

/// A proof file for the position that a game has reached.
pub fn prove(body: &[u8], solver: &mut Solver, deadline: Deadline) -> Result<Response, Refusal> {
    let question = as_question(read_game(&read::<Proving>(body)?.setup)?.now());
    let asks = Asks { proof: true, ..Asks::WINNER };
    question.game().admit(asks)?;
    let solution = solver.solve(&question, asks, Some(deadline.left()));
    let file = solution.proof.ok_or_else(|| {
        let stop = solution.unfinished.or(solution.unproved);
        let why = stop.map_or_else(|| solution.notes.join(" "), |stop| stop.to_string());
        Refusal::unprocessable("proof", format!("none was found: {why}"))
    })?;
    Ok(Response { media_type: "application/octet-stream", body: file })
}

#[derive(Serialize)]
struct Accepted {
    id: u64,
    about: String,
    claim: Verdict,
    summary: String,
    seats: Vec<Seat>,
}

/// Checks a proof file, and keeps it to be played against.
pub fn check(
    file: &[u8],
    proofs: &AcceptedProofs,
    solver: &mut Solver,
    deadline: Deadline,
) -> Result<Response, Refusal> {
    let theorem = solver.check(file, proofs.room, deadline).map_err(|rejection| {
        Refusal::unprocessable("proof", format!("it is not accepted: {rejection}"))
    })?;
    let (about, summary) = (theorem.position.description(), theorem.evidence.summary());
    let (claim, player) = (theorem.claim.clone(), ProofPlayer::new(theorem.into()));
    let seats = player.seats()?;
    Ok(Response::json(&Accepted { id: proofs.put(file, player), about, claim, summary, seats }))
}
