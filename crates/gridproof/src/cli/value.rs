//! `gridproof value` and `gridproof compare`: a calculator for game values.

use std::{
    io::{self, IsTerminal, Write},
    path::Path,
};

use serde_json::json;

use super::{
    exit::{Exit, message},
    files::{self, TextFile},
    print::{report, say},
    progress,
    resources::Search,
};
use crate::{Calculator, Monitor, words::flag};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Values and boards in quotes, or @FILE [default: a prompt, which takes one a line]
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    expression: Option<String>,
    /// Print only the value, in this form
    #[arg(long, value_enum, conflicts_with = "json")]
    format: Option<Form>,
    #[command(flatten)]
    search: Search,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    /// As CGSuite prints it
    Plain,
    /// As CGSuite reads it
    Cgsuite,
    /// For LaTeX's maths mode
    #[value(alias = "tex")]
    Latex,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridproof compare 'domineering(2x5) + domineering(3x4)' -1")]
pub struct CompareArgs {
    /// An expression, as for `value`
    #[arg(allow_hyphen_values = true)]
    a: String,
    /// Another
    #[arg(allow_hyphen_values = true)]
    b: String,
    #[command(flatten)]
    search: Search,
}

const EXAMPLES: &str = r#"Examples:
  gridproof value '{2|-1/2} + domineering("..|..|.#") - ^*'
  gridproof value '3*{2||1|0} + cram(3x4)'
  gridproof value 'domineering(3x7).Cool(1)' --format latex"#;

pub fn run(args: &Args, monitor: &Monitor) -> anyhow::Result<Exit> {
    let mut calculator = Calculator::new(&args.search.remembering(monitor));
    match &args.expression {
        Some(expression) => args.answer(&mut calculator, &files::expand(expression)?, monitor),
        None => args.prompt(&mut calculator, monitor),
    }
}

pub fn compare(args: &CompareArgs, monitor: &Monitor) -> anyhow::Result<Exit> {
    let mut calculator = Calculator::new(&args.search.remembering(monitor));
    let (a, b) = (files::expand(&args.a)?, files::expand(&args.b)?);
    let comparison =
        progress::during("Comparing", monitor, || calculator.compare(&a, &b))?.worded(flag);
    report(&comparison, args.search.json)?;
    Ok(comparison.status.into())
}

impl Args {
    fn answer(
        &self,
        calculator: &mut Calculator,
        text: &str,
        monitor: &Monitor,
    ) -> anyhow::Result<Exit> {
        let found =
            progress::during("Calculating", monitor, || calculator.evaluate(text))?.worded(flag);
        match (self.format, &found.value) {
            (None, _) => report(&found, self.search.json)?,
            (Some(_), None) => say(&found),
            (Some(form), Some(value)) => {
                found.notes.iter().for_each(say);
                let text = match form {
                    Form::Plain => value.to_string(),
                    Form::Cgsuite => value.cgsuite(),
                    Form::Latex => value.latex(),
                };
                report(&text, false)?;
            }
        }
        Ok(found.status.into())
    }

    /// Answers each line as it arrives. One that fails does not end the rest.
    fn prompt(&self, calculator: &mut Calculator, monitor: &Monitor) -> anyhow::Result<Exit> {
        const HELP: &str =
            "Type an expression, such as {2|-1/2} + cram(3x4) - ^*. End with quit, or Ctrl-D.";
        let (is_typed, mut input) = (io::stdin().is_terminal(), TextFile::open(Path::new("-"))?);
        if is_typed {
            say(HELP);
        }
        let mut exit = Exit::Answered;
        for number in 1.. {
            if is_typed {
                let _ = write!(io::stderr(), "> ");
            }
            let mut line = String::new();
            if monitor.is_cancelled()
                || !input.read_line(&mut line)?
                || ["quit", "exit"].contains(&line.trim())
            {
                break;
            } else if line.trim() == "help" {
                say(HELP);
                continue;
            } else if line.trim().is_empty() || line.starts_with('#') || line.starts_with("//") {
                continue;
            }
            exit = exit.and(match self.answer(calculator, line.trim_end(), monitor) {
                Err(error) if error.is::<io::Error>() => return Err(error),
                Err(error) if is_typed => Exit::of_error(&error, ""),
                Err(error) => {
                    if self.search.json {
                        report(
                            &json!({"status": "error", "line": number, "reason": message(&error)}),
                            true,
                        )?;
                    }
                    Exit::of_error(&error, &format!("line {number}, "))
                }
                Ok(exit) => exit,
            });
        }
        Ok(if is_typed { Exit::Answered } else { exit })
    }
}
