//! `gridproof bench`: a fixed workload for every engine.
//!
//! On one thread its node count is the same on every machine, so it shows whether a change has
//! altered the search.

use std::fmt;

use indicatif::HumanCount;
use serde::Serialize;

use super::{
    exit::Exit,
    print::{report, say},
    progress,
    resources::Search,
};
use crate::{Limits, Monitor, Question, Status};

#[derive(clap::Args)]
#[command(mut_arg("threads", |arg| arg.help("How many threads search [default: 1]")))]
pub struct Args {
    #[command(flatten)]
    search: Search,
}

/// The memory that the node count is defined for: the size of a table affects what it forgets.
const MEMORY: u64 = 500_000_000;

fn workload() -> Vec<(&'static str, Question)> {
    let ask = |game, board| Question::new(game).board(board);
    vec![
        ("Cram 5x7, nimber", ask("cram", "5x7").value()),
        ("Cram 3x10, misère", ask("cram", "3x10").misere().value()),
        ("Domineering 7x9", ask("domineering", "7x9").first("vertical")),
        ("Domineering 4x6, value", ask("domineering", "4x6").value()),
        ("Nimbi 4x5, misère", ask("nimbi", "4x5").misere().value()),
        ("Skinny 7x7, shortest", ask("animal", "7x7").shape("skinny").shortest()),
        ("Y 5x5, weak", ask("animal", "5x5").shape("Y").weak()),
        ("Knight 14x14, three quads", ask("quadraphage", "14x14").piece("knight").quads(3)),
    ]
}

#[derive(Serialize)]
struct Work {
    name: &'static str,
    nodes: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct Bench {
    questions: Vec<Work>,
    nodes: u64,
    seconds: f64,
}

impl fmt::Display for Bench {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = Work { name: "Total", nodes: self.nodes, seconds: self.seconds };
        let line = |work: &Work| {
            format!(
                "{:<28}{:>12} nodes{:>9.3} s",
                work.name,
                HumanCount(work.nodes).to_string(),
                work.seconds
            )
        };
        f.write_str(&self.questions.iter().chain([&total]).map(line).collect::<Vec<_>>().join("\n"))
    }
}

pub fn run(args: &Args, monitor: &Monitor) -> anyhow::Result<Exit> {
    let limits =
        args.search.resources.over(Limits::default().monitor(monitor).threads(1).memory(MEMORY));
    let mut questions = Vec::new();
    for (name, question) in workload() {
        let answer = progress::during(name, monitor, || crate::solve(&question, &limits))?;
        if answer.status != Status::Solved {
            say(format_args!("{name} is unknown: {}", answer.reason.unwrap_or_default()));
            return Ok(Exit::Unknown);
        }
        questions.push(Work { name, nodes: answer.nodes, seconds: answer.seconds });
    }
    let (nodes, seconds) = (
        questions.iter().map(|work| work.nodes).sum(),
        questions.iter().map(|work| work.seconds).sum(),
    );
    report(&Bench { questions, nodes, seconds }, args.search.json).map(|()| Exit::Answered)
}
