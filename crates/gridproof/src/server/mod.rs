//! [The page](crate::page) over HTTP, for a browser on this machine.

mod guard;
mod queue;
mod routes;

use std::{
    io,
    net::{Ipv4Addr, SocketAddr, TcpListener},
};

use tokio::runtime;

use crate::Limits;

/// A server that is listening, and answers once it [runs](Self::run).
#[derive(Debug)]
pub struct Server(TcpListener);

impl Server {
    /// Listens on this port of 127.0.0.1; 0 takes any free one.
    pub fn bind(port: u16) -> io::Result<Self> {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map(Self)
    }

    /// Where it listens.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }

    /// Answers requests for ever. They share the memory of `limits`. Each analysis, proof or check
    /// gets its time, or two minutes if it has none.
    pub fn run(self, limits: &Limits) -> io::Result<()> {
        /// As much as the main thread has, on which other commands check proofs.
        const STACK: usize = 8 << 20;
        let runtime =
            runtime::Builder::new_current_thread().enable_all().thread_stack_size(STACK).build()?;
        self.0.set_nonblocking(true)?;
        runtime.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(self.0)?, routes::router(limits)).await
        })
    }
}
