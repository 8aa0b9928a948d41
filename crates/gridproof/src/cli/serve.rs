//! `gridproof serve`: the page, in a browser.

use std::{
    io::{self, Write},
    net::SocketAddr,
};

use anyhow::Context;

use super::{exit::Exit, print::say, resources::Resources};
use crate::{Limits, server::Server};

/// The port that is tried first.
const PORT: u16 = 7474;

#[derive(clap::Args)]
#[command(mut_arg("time_limit", |arg| arg.help("The longest time for one analysis, proof or check [default: 2m]")))]
pub struct Args {
    /// Listen here, such as 0.0.0.0 for a classroom or 127.0.0.1 for a notebook's proxy, and put a
    /// token in the address [default: 127.0.0.1, with no token]
    #[arg(long, value_name = "ADDRESS")]
    host: Option<String>,
    /// The port; 0 takes any free one [default: 7474, if it is free]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    port: Option<u16>,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let host = args.host.as_deref().unwrap_or("127.0.0.1").trim_matches(['[', ']']);
    let bind = |port| Server::bind_to((host, port));
    let server = match args.port {
        Some(port) if port != 0 => bind(port).with_context(|| {
            format!("cannot listen on port {port} of {host}; --port 0 takes any free one")
        }),
        port => bind(port.unwrap_or(PORT)).or_else(|_| bind(0)).with_context(|| {
            format!("cannot listen on {host}; --host 0.0.0.0 takes every address of this machine")
        }),
    }?;
    let path = if args.host.is_some() { format!("{}/", server.token()) } else { String::new() };
    for address in reachable(server.address()?)? {
        writeln!(io::stdout(), "http://{address}/{path}")?;
    }
    say("Open that address in a browser. Ctrl-C stops the server.");
    server.run(&args.resources.over(Limits::default()))?;
    Ok(Exit::Answered)
}

/// What a browser can open. For a server on every address, those that reach other machines come first.
fn reachable(bound: SocketAddr) -> io::Result<Vec<SocketAddr>> {
    if !bound.ip().is_unspecified() {
        return Ok(vec![bound]);
    }
    let mut interfaces = if_addrs::get_if_addrs()?;
    interfaces.retain(|it| it.ip().is_ipv4() == bound.is_ipv4() && !it.is_link_local());
    interfaces.sort_by_key(if_addrs::Interface::is_loopback);
    Ok(interfaces.iter().map(|it| SocketAddr::new(it.ip(), bound.port())).collect())
}
