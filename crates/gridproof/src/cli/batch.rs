//! `gridproof solve --batch`: a question a line, each answered as it arrives.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use clap::Parser;
use serde_json::json;

use super::{
    exit::{Exit, message},
    files::{self, TextFile},
    options::Repeats,
    resources::Search,
    solve,
};
use crate::{InputError, Limits, Monitor, Question, Solver};

const EXAMPLE: &str = "cram '..#|...' --value";

/// The flags of a line that are no part of its question.
#[derive(Parser)]
#[command(no_binary_name = true, args_override_self = true)]
struct Delivery {
    #[arg(long)]
    proof: Option<PathBuf>,
    #[command(flatten)]
    search: Search,
}

/// What all the lines share.
struct Batch<'a> {
    question: Question,
    limits: Limits,
    json: bool,
    solver: Solver,
    repeats: &'a Repeats,
    monitor: &'a Monitor,
}

/// Answers each line in turn. A line that fails is reported, and the rest are still answered.
pub fn run(
    args: &solve::Args,
    path: &Path,
    repeats: &Repeats,
    monitor: &Monitor,
) -> anyhow::Result<Exit> {
    if args.proof.is_some() {
        let cause = "each question needs a file of its own; put the option on the batch's lines";
        return Err(InputError::about("proof", cause, "").into());
    }
    let (limits, json) = (args.search.remembering(monitor), args.search.json);
    let mut batch = Batch {
        question: args.question()?,
        solver: Solver::new(&limits),
        limits,
        json,
        repeats,
        monitor,
    };
    let (mut file, mut text) = (TextFile::open(path)?, String::new());
    let (mut exit, mut number, mut questions) = (Exit::Answered, 0, 0);
    while !monitor.is_cancelled() && file.read_line(&mut text)? {
        let lines = text.strip_suffix("\r\n").unwrap_or(&text).split('\r').map(str::trim);
        for line in lines.take_while(|_| !monitor.is_cancelled()) {
            number += 1;
            if is_remark(line) {
                continue;
            } else if questions > 0 && !json {
                writeln!(io::stdout())?;
            }
            questions += 1;
            exit = exit.and(match batch.answer(line) {
                // Standard output is gone.
                Err(error) if error.is::<io::Error>() => return Err(error),
                Err(error) => {
                    if json {
                        let refusal =
                            json!({"status": "error", "line": number, "reason": message(&error)});
                        writeln!(io::stdout(), "{refusal}")?;
                    }
                    Exit::of_error(&error, &format!("{}, line {number}, ", path.display()))
                }
                Ok(exit) => exit,
            });
        }
        text.clear();
    }
    if questions == 0 && !monitor.is_cancelled() {
        return Err(InputError::new(path.display(), "it holds no question", EXAMPLE).into());
    }
    Ok(exit)
}

/// Whether a line is blank or a comment. A line that starts with `#` and has free cells is a board.
fn is_remark(line: &str) -> bool {
    let board = line.split_whitespace().next().is_some_and(|word| word.contains(['.', '|', '/']));
    line.is_empty() || line.starts_with("//") || line.starts_with('#') && !board
}

impl Batch<'_> {
    fn answer(&mut self, line: &str) -> anyhow::Result<Exit> {
        let fault = |cause: &str| InputError::new("the question", cause, EXAMPLE);
        let words = Question::words(line)?;
        self.repeats.warn(words.iter().map(String::as_str));
        let mut words =
            words.into_iter().skip_while(|it| it == "gridproof").skip_while(|it| it == "solve");
        let (mut asked, mut others) = (Vec::new(), Vec::new());
        while let Some(word) = words.next() {
            match word
                .split_once('=')
                .map_or((word.as_str(), None), |(flag, rest)| (flag, Some(rest)))
            {
                ("--batch", _) => return Err(fault("a batch cannot start another").into()),
                ("--proof" | "--threads" | "--memory" | "--time-limit", None) => {
                    others.extend([word].into_iter().chain(words.next()));
                }
                ("--proof" | "--threads" | "--memory" | "--time-limit" | "--json", _) => {
                    others.push(word)
                }
                (flag, Some(argument)) if flag.starts_with("--") => {
                    asked.push(format!("{flag}={}", expand(argument)?));
                }
                _ => asked.push(expand(&word)?),
            }
        }
        let question = self.question.clone().with_arguments(asked)?;
        if others.is_empty() {
            self.solver.set_limits(&self.limits);
            return solve::answer(&mut self.solver, question, None, self.json, self.monitor);
        }
        let Delivery { proof, search } = Delivery::try_parse_from(others).map_err(|error| {
            fault(
                error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: "),
            )
        })?;
        self.solver.set_limits(&search.resources.over(self.limits.clone()));
        solve::answer(
            &mut self.solver,
            question,
            proof.as_deref(),
            self.json || search.json,
            self.monitor,
        )
    }
}

/// The text of a word, which may name a file.
fn expand(word: &str) -> Result<String, InputError> {
    if word == "-" || word == "@-" {
        return Err(InputError::new("the question", "a line cannot read standard input", EXAMPLE));
    }
    files::expand(word)
}
