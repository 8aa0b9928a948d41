//! `gridproof serve`: the page, and the routes that it calls. `docs/http.md` describes them.

mod analysis;
mod claims;
mod games;
mod guard;
mod lane;
mod page;
mod proofs;
mod refusal;

use std::{
    io::{self, Write},
    net::Ipv4Addr,
    sync::Arc,
    time::Duration,
};

use anyhow::Context;
use axum::{
    Router,
    extract::DefaultBodyLimit,
    http::StatusCode,
    middleware,
    routing::{get, post},
};
use tokio::{net::TcpListener, runtime};

use self::{lane::Lane, proofs::Shelf, refusal::Refusal};
use crate::{
    Exit,
    analyst::Analyst,
    options::{self, Resources},
};

/// The port that is tried first.
const PORT: u16 = 7474;

/// The largest request, other than a proof.
const MAX_BODY: usize = 1 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// The port on 127.0.0.1; 0 takes any free one [default: 7474, if it is free]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    port: Option<u16>,
    /// The longest time for one analysis, proof or check
    #[arg(long, value_name = "TIME", default_value = "2m", value_parser = options::time, allow_negative_numbers = true)]
    time_limit: Duration,
    #[command(flatten)]
    resources: Resources,
}

/// All that requests share. Each kind of work has its own lane, so that none can starve another.
struct Server {
    /// Pictures, and moves from proofs: no search.
    drawing: Lane<()>,
    /// The engine's moves, which are due within two seconds.
    moving: Lane<Analyst>,
    /// Analyses, proofs and checks, which may take minutes.
    studying: Lane<Analyst>,
    shelf: Shelf,
    time_limit: Duration,
}

impl Server {
    /// The memory is shared equally between three analysts and the shelf of proofs.
    fn new(threads: usize, memory: usize, time_limit: Duration) -> Self {
        const A_YEAR: Duration = Duration::from_secs(365 * 86_400);
        let analyst = || Analyst::new(threads, memory / 4);
        Self {
            drawing: Lane::new([(); 2]),
            moving: Lane::new([analyst()]),
            studying: Lane::new([analyst(), analyst()]),
            shelf: Shelf::new(memory / 4),
            time_limit: time_limit.min(A_YEAR),
        }
    }

    fn routes(self) -> Router {
        let refuse = |status, cause| move || async move { Refusal::new(status, "request", cause) };
        page::routes()
            .route("/api/gallery", get(page::gallery))
            .route("/api/claims", get(claims::list))
            .route("/api/claim", post(claims::settle))
            .route("/api/position", post(games::position))
            .route("/api/move", post(games::reply))
            .route("/api/figure", post(games::figure))
            .route("/api/analysis", post(analysis::stream))
            .route("/api/prove", post(proofs::prove))
            .route("/api/check", post(proofs::check))
            .fallback(refuse(StatusCode::NOT_FOUND, "there is no such route"))
            .method_not_allowed_fallback(refuse(
                StatusCode::METHOD_NOT_ALLOWED,
                "this route takes another method",
            ))
            .layer(DefaultBodyLimit::max(MAX_BODY))
            .layer(middleware::from_fn(guard::admit))
            .with_state(Arc::new(self))
    }
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    /// As much as the main thread has, on which the other commands check proofs.
    const STACK: usize = 8 << 20;
    let server = Server::new(args.resources.threads(), args.resources.allowance(), args.time_limit);
    let runtime =
        runtime::Builder::new_current_thread().enable_all().thread_stack_size(STACK).build()?;
    runtime.block_on(async {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match (bind(args.port.unwrap_or(PORT)).await, args.port) {
            (Err(_), None) => bind(0).await.context("cannot listen on 127.0.0.1")?,
            (bound, port) => bound.with_context(|| {
                format!(
                    "cannot listen on port {}; --port 0 takes any free one",
                    port.unwrap_or(PORT)
                )
            })?,
        };
        writeln!(io::stdout(), "http://{}/", listener.local_addr()?)?;
        eprintln!("Open that address in a browser. Ctrl-C stops the server.");
        axum::serve(listener, server.routes()).await?;
        Ok(Exit::Answered)
    })
}
