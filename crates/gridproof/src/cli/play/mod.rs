//! `gridproof play`: any game in the terminal, against the engine, a proof or another person.

mod session;

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    time::Duration,
};

use clap::ValueHint;
use rules::{InputError, Player, Setup};

use self::session::Session;
use crate::{
    Exit,
    analyst::Analyst,
    check, files,
    opponent::{self, Script},
    options::{self, Resources, Rules},
    record::Record,
};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Any game that `solve` takes. With --proof it may be left out
    #[arg(required_unless_present = "proof")]
    game: Option<String>,
    /// A size (5x7: rows by columns), a picture ('..#|...'), @FILE, or infinite
    #[arg(value_name = "BOARD")]
    boards: Vec<String>,
    /// Play these moves first, such as "b1-b2 c3-d3"
    #[arg(long)]
    moves: Vec<String>,
    /// Your side: a player's name, first, second, or both for two people [default: whoever is to
    /// move; with --proof, the side that the proof does not play]
    #[arg(long = "as", value_name = "PLAYER")]
    side: Option<String>,
    /// Play against this proof instead of the engine
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    proof: Option<PathBuf>,
    /// How long the engine thinks about a move [default: 1.6s]
    #[arg(long, value_name = "TIME", value_parser = options::time, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    resources: Resources,
}

const EXAMPLES: &str = "\
At the prompt, type a move, or hint, undo, moves, help or quit.

Examples:
  gridproof play cram 5x5
  gridproof play quadraphage 8x8 --piece king --quads 2 --as runner
  gridproof play --proof skinny.proof";

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let mut analyst = Analyst::new(args.resources.threads(), args.resources.allowance());
    let asked = args.game.as_ref().map(|game| args.rules.setup(game, &args.boards, &args.moves));
    let asked = asked.transpose()?;
    let (record, machine, script) = match &args.proof {
        Some(path) => {
            // The proof and the search for hints each get half of the memory.
            let half = analyst.clear() / 2;
            analyst = Analyst::new(args.resources.threads(), half);
            let Some(script) = read_proof(path, half)? else { return Ok(Exit::Failed) };
            let (record, player) = seat(&script, asked.as_ref(), args.side.as_deref())?;
            (record, Some(player), Some(script))
        }
        None => {
            let record = Record::parse(&asked.unwrap_or_default())?;
            let machine = machine_side(&record, args.side.as_deref().unwrap_or("first"))?;
            (record, machine, None)
        }
    };
    let time = args.time_limit.unwrap_or(opponent::THINKING_TIME);
    let echo = !io::stdin().is_terminal();
    let session =
        Session { given: record.turns().len(), record, machine, script, analyst, time, echo };
    session.run(&mut io::stdin().lock(), &mut io::stdout().lock())?;
    Ok(Exit::Answered)
}

/// The proof in a file, unless it is rejected, which is reported.
fn read_proof(path: &Path, memory: usize) -> Result<Option<Script>, InputError> {
    let file = files::read(path, check::MAX_PROOF)?;
    let watch = proof::Watch::new(memory.saturating_sub(file.len()), None, Default::default());
    let report = |rejection: &_| eprintln!("{} is not accepted: {rejection}", path.display());
    Ok(proof::check(&file, watch).inspect_err(report).ok().map(Script::new))
}

/// The opponent of the player that `--as` names, unless people play both sides.
fn machine_side(record: &Record, typed: &str) -> Result<Option<Player>, InputError> {
    let (next, other) = (record.mover(), record.mover().opponent());
    let names = [(next.name(), other), (other.name(), next), ("first", other), ("second", next)];
    match names.iter().find(|(name, _)| name.eq_ignore_ascii_case(typed.trim())) {
        Some(&(_, machine)) => Ok(Some(machine)),
        None if typed.trim().eq_ignore_ascii_case("both") => Ok(None),
        None => Err(InputError::unknown_name("side", typed, &[next.name(), other.name(), "both"])
            .within("--as")),
    }
}

/// The game to play against a proof, and the proof's side in it.
fn seat(
    script: &Script,
    asked: Option<&Setup>,
    side: Option<&str>,
) -> Result<(Record, Player), InputError> {
    let mut seats = script.seats()?;
    seats.sort_by_key(|seat| seat.to_move);
    let about = script.theorem.position.game().setup();
    let mut fault = InputError::new("--proof", "the proof holds no strategy", &about);
    for seat in &seats {
        let setup = match asked {
            Some(asked) if asked.first.is_some() || about.first.is_some() => asked.clone(),
            Some(asked) => Setup { first: seat.setup.first.clone(), ..asked.clone() },
            None => seat.setup.clone(),
        };
        let record = Record::parse(&setup)?;
        let wanted = side.map(|side| machine_side(&record, side)).transpose()?;
        match record.players().map(|player| script.follow(&record, player).map(|_| player)) {
            // In a drawn game the proof can play either side, and the person then starts.
            [_, Ok(player)] | [Ok(player), _] if wanted.is_none_or(|it| it == Some(player)) => {
                return Ok((record, player));
            }
            [_, Ok(player)] | [Ok(player), _] => {
                let example = format!("--as {}", player.opponent().name());
                fault = InputError::new("--as", format!("the proof plays {player}"), example);
            }
            [Err(error), _] if fault.place != "--as" => fault = error,
            _ => {}
        }
    }
    Err(fault)
}
