//! `gridproof solve --batch`: a question a line.

use std::{
    env,
    io::{self, Write},
    mem,
    path::Path,
};

use clap::Parser;
use gridproof::Monitor;
use rules::InputError;
use serde_json::json;

use crate::{Command, Exit, files, solve};

const EXAMPLE: &str = "cram '..#|...' --value";

/// Answers each line in turn. A bad line is reported, and the rest are still answered.
pub fn run(args: &solve::Args, file: &Path, monitor: &Monitor) -> anyhow::Result<Exit> {
    if args.proof.is_some() {
        let cause = "each question needs a file of its own; put the option on the batch's lines";
        return Err(InputError::new("--proof", cause, "cram 3x5 --proof 3x5.proof").into());
    }
    let text = files::read_text(file)?.replace("\r\n", "\n");
    let lines =
        (1..).zip(text.split(['\n', '\r']).map(str::trim)).filter(|(_, line)| !is_remark(line));
    let (mut exit, mut questions) = (Exit::Answered, 0);
    for (number, line) in lines.take_while(|_| !monitor.is_cancelled()) {
        if questions > 0 && !args.search.json {
            writeln!(io::stdout())?;
        }
        questions += 1;
        let outcome = parse(line, args)
            .map_err(anyhow::Error::from)
            .and_then(|args| solve::run(&args, monitor));
        exit = exit.and(match outcome {
            Err(error) if Exit::of_error(&error) == Exit::BadInput => {
                eprintln!("error: {}, line {number}, {error}", file.display());
                if args.search.json {
                    writeln!(
                        io::stdout(),
                        "{}",
                        json!({"status": "error", "line": number, "reason": error.to_string()})
                    )?;
                }
                Exit::BadInput
            }
            outcome => outcome?,
        });
    }
    if questions == 0 {
        return Err(InputError::new(file.display(), "it holds no question", EXAMPLE).into());
    }
    Ok(exit)
}

/// Whether a line is blank or a comment. A line of `#` and `.` alone is a board.
fn is_remark(line: &str) -> bool {
    let board = line.split_whitespace().next().is_some_and(|word| word.contains(['.', '|', '/']));
    line.is_empty() || line.starts_with("//") || line.starts_with('#') && !board
}

/// The command that was run, with the words of `line` added.
fn parse(line: &str, batch: &solve::Args) -> Result<Box<solve::Args>, InputError> {
    let fault = |cause: &str| InputError::new("the question", cause, EXAMPLE);
    let words = words(line).ok_or_else(|| fault("a quotation mark is not closed"))?;
    let words =
        words.into_iter().skip_while(|word| word == "gridproof").skip_while(|word| word == "solve");
    match Command::try_parse_from(env::args_os().chain(words.map(Into::into))) {
        Ok(Command::Solve(args)) if args.batch == batch.batch => Ok(args),
        Ok(_) => Err(fault("a batch cannot start another")),
        Err(error) => Err(fault(
            error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: "),
        )),
    }
}

/// Splits at blanks outside quotes. Unlike a shell it gives `#`, `|` and `\` no meaning, since
/// boards and paths are full of them.
fn words(line: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut closing) = (Vec::new(), String::new(), None);
    for c in line.chars().chain([' ']) {
        match (closing, c) {
            (Some(quote), _) if c == quote => closing = None,
            (None, '\'' | '"') => closing = Some(c),
            (None, '‘') => closing = Some('’'),
            (None, '“') => closing = Some('”'),
            (None, _) if c.is_whitespace() => {
                words.extend((!word.is_empty()).then(|| mem::take(&mut word)))
            }
            _ => word.push(c),
        }
    }
    closing.is_none().then_some(words)
}
