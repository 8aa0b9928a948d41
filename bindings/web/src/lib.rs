//! The page's calls, for a web worker. `serverless/worker.js` of the page is the other half.

use std::time::Duration;

use gridproof::{Limits, Solver, page::Page};
use wasm_bindgen::prelude::wasm_bindgen;

/// The longest analysis, proof or check, as in `gridproof serve`.
const TIME_LIMIT: Duration = Duration::from_secs(120);

#[wasm_bindgen]
extern "C" {
    /// Hands the page a line of an analysis, while the search goes on.
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(line: &str);
}

/// One worker's solver, and the proofs that it has accepted.
#[wasm_bindgen]
pub struct Engine {
    page: Page,
    solver: Solver,
}

/// The answer to a call.
#[wasm_bindgen(getter_with_clone)]
pub struct Answer {
    /// An HTTP status.
    pub status: u16,
    /// The kind of the body.
    pub media_type: String,
    /// The body, or the last line of an analysis.
    pub body: Vec<u8>,
}

#[wasm_bindgen]
impl Engine {
    /// An engine that keeps within so many megabytes.
    #[wasm_bindgen(constructor)]
    pub fn new(megabytes: u32) -> Self {
        let limits = Limits::default().memory(u64::from(megabytes) << 20).time(TIME_LIMIT);
        Self { page: Page::new(&limits), solver: Solver::new(&limits) }
    }

    /// Answers the call `name`.
    pub fn call(&mut self, name: &str, body: &[u8]) -> Answer {
        let it = self.page.call(name, body, &mut self.solver, |line| post_message(&line));
        Answer { status: it.status, media_type: it.media_type.into(), body: it.body }
    }
}
