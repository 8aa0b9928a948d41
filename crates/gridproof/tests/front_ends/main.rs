//! `play`, `draw` and `serve`, as a user runs them.

mod client;
mod draw;
mod play;
mod serve;

use std::{
    io::Write,
    process::{Command, Stdio},
};

struct Run {
    status: i32,
    out: String,
    err: String,
}

fn command(words: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridproof"));
    command.args(words).env("GRIDPROOF_STORE", "off");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Runs the command with the words of `line`, then the words of `more`.
fn run(line: &str, more: &[&str], input: &[u8]) -> Run {
    let words: Vec<&str> = line.split_whitespace().chain(more.iter().copied()).collect();
    let mut child = command(&words).spawn().unwrap();
    // A command that refuses its arguments reads nothing.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Run {
        status: output.status.code().unwrap(),
        out: text(&output.stdout),
        err: text(&output.stderr),
    }
}
