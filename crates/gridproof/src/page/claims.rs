//! The calls that list and settle the two papers' claims.

use play::calls::{Refusal, Response, read};
use serde::Deserialize;
use serde_json::json;

use crate::{InputError, Limits, Solver, audit::Audit};

pub fn list() -> Response {
    let claims = Audit::new(&Limits::default()).claims().into_iter();
    let listed =
        claims.map(|it| json!({"id": it.id, "statement": it.statement, "setup": it.position}));
    Response::json(&Vec::from_iter(listed))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Settling {
    id: String,
}

pub fn settle(body: &[u8], solver: &mut Solver) -> Result<Response, Refusal> {
    let Settling { id } = read(body)?;
    solver.engines.clear();
    let report = Audit::new(&solver.limits).settle(&id).map_err(InputError::into_rules)?;
    Ok(Response::json(&report))
}
