//! The web page: its files, and its calls as plain functions from JSON to JSON.
//!
//! A transport, such as [the server](crate::server), only routes them. `docs/http.md` describes each.
//!
//! ```
//! use gridproof::{Limits, Solver, page::Page};
//!
//! let limits = Limits::default();
//! let (page, mut solver) = (Page::new(&limits), Solver::new(&limits));
//! let body = br#"{"setup": {"game": "nim", "boards": ["3,4,5"]}}"#;
//! let response = page.call("move", body, &mut solver, |_| {});
//! assert_eq!((response.status, &response.body[..]), (200, &br#"{"move":"1:2","basis":"win"}"#[..]));
//! ```

mod claims;
mod files;
mod gallery;
mod workbench;

use std::fmt;

use play::calls::{self, AcceptedProofs, Refusal};

use crate::{Limits, Solver};

/// The page's calls, and the few proofs that they have accepted lately.
pub struct Page {
    proofs: AcceptedProofs,
}

/// The answer to a call, or one of the page's files.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Response {
    /// An HTTP status. With any but 200, the body is a refusal in JSON.
    pub status: u16,
    /// The kind of the body, such as `application/json`.
    pub media_type: &'static str,
    /// The body.
    pub body: Vec<u8>,
}

/// How long a call may take, so that a transport can keep quick ones from waiting for slow ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Load {
    /// It does not search.
    Light,
    /// It searches for under two seconds.
    Move,
    /// It may search up to the time limit.
    Search,
}

impl Page {
    /// A page that keeps its proofs within the memory of `limits`.
    pub fn new(limits: &Limits) -> Self {
        Self { proofs: AcceptedProofs::new(limits.allowance()) }
    }

    /// The page's files, each with its name.
    pub fn files() -> impl Iterator<Item = (&'static str, Response)> {
        files::FILES.iter().map(|&(name, text)| {
            let media_type = match name.rsplit('.').next() {
                Some("html") => "text/html; charset=utf-8",
                Some("css") => "text/css; charset=utf-8",
                Some("svg") => "image/svg+xml",
                _ => "text/javascript; charset=utf-8",
            };
            (name, Response { status: 200, media_type, body: text.into() })
        })
    }

    /// The size in bytes of the largest proof that it can take.
    pub fn largest_proof(&self) -> usize {
        self.proofs.room.min(256 << 20)
    }

    /// How long the call `name` may take with this body.
    pub fn load(name: &str, body: &[u8]) -> Load {
        match name {
            "move" if !calls::needs_no_search(body) => Load::Move,
            "hint" => Load::Move,
            "analysis" | "explanation" | "puzzles" | "claim" | "prove" | "check" => Load::Search,
            _ => Load::Light,
        }
    }

    /// Answers the call `name`, such as `position`, within the limits of `solver`.
    ///
    /// An analysis comes in parts. It hands `send` an empty text once the call is understood, and then
    /// each line as it is found; the response is the last.
    pub fn call(
        &self,
        name: &str,
        body: &[u8],
        solver: &mut Solver,
        mut send: impl FnMut(String),
    ) -> Response {
        let (proofs, deadline) = (&self.proofs, solver.limits.deadline());
        let engines = &mut solver.engines;
        let answered = match name {
            "gallery" => Ok(gallery::list()),
            "claims" => Ok(claims::list()),
            "claim" => claims::settle(body, solver),
            "explanation" => workbench::explain(body, solver),
            "puzzles" => workbench::puzzles(body, solver),
            "position" => calls::position(body, proofs),
            "figure" => calls::figure(body, proofs),
            "move" => calls::reply(body, proofs, engines, deadline),
            "hint" => calls::hint(body, proofs, engines, deadline),
            "analysis" => calls::analyse(body, proofs, engines, deadline, &mut send),
            "prove" => calls::prove(body, engines, deadline),
            "check" => calls::check(body, proofs, engines, deadline),
            _ => Err(Refusal::new(404, "request", "there is no such route")),
        };
        answered.map_or_else(|refusal| Response::refusing(&refusal), |it| Response::of(200, it))
    }
}

impl Response {
    fn of(status: u16, calls::Response { media_type, body }: calls::Response) -> Self {
        Self { status, media_type, body }
    }

    pub(crate) fn refusing(refusal: &Refusal) -> Self {
        Self::of(refusal.status, calls::Response::json(refusal))
    }
}

impl fmt::Debug for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Page").finish_non_exhaustive()
    }
}
