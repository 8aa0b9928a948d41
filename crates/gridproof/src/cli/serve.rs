//! `gridproof serve`: the page, in a browser.

use std::io::{self, Write};

use anyhow::Context;

use super::{exit::Exit, print::say, resources::Resources};
use crate::{Limits, server::Server};

/// The port that is tried first.
const PORT: u16 = 7474;

#[derive(clap::Args)]
#[command(mut_arg("time_limit", |arg| arg.help("The longest time for one analysis, proof or check [default: 2m]")))]
pub struct Args {
    /// The port on 127.0.0.1; 0 takes any free one [default: 7474, if it is free]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    port: Option<u16>,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let server = match args.port {
        Some(port) => Server::bind(port)
            .with_context(|| format!("cannot listen on port {port}; --port 0 takes any free one")),
        None => {
            Server::bind(PORT).or_else(|_| Server::bind(0)).context("cannot listen on 127.0.0.1")
        }
    }?;
    writeln!(io::stdout(), "http://{}/", server.address()?)?;
    say("Open that address in a browser. Ctrl-C stops the server.");
    server.run(&args.resources.over(Limits::default()))?;
    Ok(Exit::Answered)
}
