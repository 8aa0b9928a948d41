//! A server of the test's own, and just enough HTTP to talk to it.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::Child,
    time::Duration,
};

use serde_json::Value;

use crate::command;

pub struct Server {
    process: Child,
    pub host: String,
    /// What follows the host and its slash in the printed address.
    pub path: String,
}

pub struct Response {
    pub status: u16,
    pub body: Vec<u8>,
}

impl Server {
    /// A server whose searches would outlast the test, if nothing stopped them.
    pub fn start() -> Self {
        Self::with("")
    }

    /// The same with more flags. It is reached over loopback, wherever else it listens.
    pub fn with(flags: &str) -> Self {
        let words = format!("serve --port 0 --threads 1 --memory 400MB --time-limit 1h {flags}");
        let mut process = command(words.trim_end()).spawn().unwrap();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let address = lines.map(Result::unwrap).find(|it| it.starts_with("http://127.0.0.1:"));
        let (host, path) = address.as_ref().unwrap()["http://".len()..].split_once('/').unwrap();
        Self { process, host: host.into(), path: path.into() }
    }

    /// Sends a request with exactly these headers. HTTP 1.0 gets a plain body, ended by closing.
    pub fn send(&self, route: &str, headers: &str, body: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(300))).unwrap();
        write!(stream, "{route} HTTP/1.0\r\n{headers}\r\nContent-Length: {}\r\n\r\n", body.len())
            .unwrap();
        stream.write_all(body).unwrap();
        stream
    }

    /// Sends a request as the page does.
    pub fn begin(&self, route: &str, body: &[u8]) -> TcpStream {
        let headers =
            format!("Host: {0}\r\nOrigin: http://{0}\r\nContent-Type: application/json", self.host);
        self.send(route, &headers, body)
    }

    pub fn get(&self, path: &str) -> Response {
        Response::read(self.begin(&format!("GET {path}"), b""))
    }

    pub fn post(&self, route: &str, body: Value) -> Response {
        Response::read(self.begin(&format!("POST /api/{route}"), body.to_string().as_bytes()))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

impl Response {
    pub fn read(mut stream: TcpStream) -> Self {
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let end = bytes.windows(4).position(|four| four == b"\r\n\r\n").unwrap();
        Self {
            status: str::from_utf8(&bytes[9..12]).unwrap().parse().unwrap(),
            body: bytes.split_off(end + 4),
        }
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.body).unwrap()
    }

    /// The body of a request that was answered.
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text());
        serde_json::from_slice(&self.body).unwrap()
    }
}
