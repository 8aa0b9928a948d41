//! `gridproof play`: any game in the terminal, against the engine, a proof or another person.

mod dialogue;

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

use clap::ValueHint;

use self::dialogue::Dialogue;
use super::{
    exit::Exit,
    files,
    options::{Options, Takes},
    print::say,
    resources::Resources,
};
use crate::{Game, InputError, Limits, Opponent, Player, Question, check_from};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("time_limit", |arg| arg.help("How long the engine thinks about a move [default: 1.6s]")))]
pub struct Args {
    /// Any game that `solve` takes. With --proof it may be left out
    #[arg(required_unless_present = "proof")]
    game: Option<String>,
    /// A size (5x7: rows by columns), a picture ('..#|...'), @FILE, or infinite
    #[arg(value_name = "BOARD")]
    boards: Vec<String>,
    /// Your side: a player's name, first, second, or both for two people [default: whoever is to
    /// move; with --proof, the side that the proof does not play]
    #[arg(long = "as", value_name = "PLAYER")]
    side: Option<String>,
    /// Play against this proof instead of the engine
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    proof: Option<PathBuf>,
    #[command(flatten)]
    options: Options<Self>,
    #[command(flatten)]
    resources: Resources,
}

impl Takes for Args {
    const OPTIONS: &[&str] = &["moves"];
}

const EXAMPLES: &str = "\
At the prompt, type a move, or hint, undo, moves, help or quit.

Examples:
  gridproof play cram 5x5
  gridproof play quadraphage 8x8 --piece king --quads 2 --as runner
  gridproof play --proof skinny.proof";

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    // A proof and the search for hints each get half of the memory.
    let shares = 1 + usize::from(args.proof.is_some());
    let untimed =
        Resources { time_limit: None, ..args.resources }.over(Limits::default().share(shares));
    let asked =
        args.game.as_ref().map(|game| args.options.question(game, &args.boards)).transpose()?;
    let (game, machine, proof) = match &args.proof {
        Some(path) => {
            let proof = match check_from(files::open(path)?, &untimed) {
                Ok(proof) => Opponent::proof(&proof),
                Err(rejection) => {
                    say(super::check::not_accepted(path, &rejection));
                    return Ok(Exit::Failed);
                }
            };
            let (game, player) = seat(&proof, asked.as_ref(), args.side.as_deref())?;
            (game, Some(player), Some(proof))
        }
        None => {
            let game = Game::new(&asked.unwrap_or(Question::new("")))?;
            let machine = machine_side(&game, args.side.as_deref().unwrap_or("first"))?;
            (game, machine, None)
        }
    };
    let (engine, given) = (Opponent::engine(&args.resources.over(untimed)), game.turns().len());
    let dialogue =
        Dialogue { given, game, machine, proof, engine, echo: !io::stdin().is_terminal() };
    dialogue.run(&mut io::stdin().lock(), &mut io::stdout().lock())?;
    Ok(Exit::Answered)
}

/// The opponent of the player that `--as` names, unless people play both sides.
fn machine_side(game: &Game, typed: &str) -> Result<Option<Player>, InputError> {
    let (next, other) = (game.to_move(), game.to_move().opponent());
    let is = |name: &str| name.eq_ignore_ascii_case(typed.trim());
    match [next, other].into_iter().find(|player| is(&player.to_string())) {
        Some(player) => Ok(Some(player.opponent())),
        None if is("first") => Ok(Some(other)),
        None if is("second") => Ok(Some(next)),
        None if is("both") => Ok(None),
        None => Err(InputError::about("as", format!("choose from {next}, {other} and both"), next)),
    }
}

/// The game to play against a proof, and the proof's side in it.
fn seat(
    proof: &Opponent,
    asked: Option<&Question>,
    side: Option<&str>,
) -> Result<(Game, Player), InputError> {
    let mut fault = InputError::about("proof", "the proof holds no strategy", "");
    for (question, _) in proof.seats()? {
        let own = Game::new(&question)?;
        // Where the question leaves open who starts, the proof's seat says.
        let game = match asked {
            Some(asked) if crate::Position::new(asked).is_ok_and(|it| it.to_move().is_some()) => {
                Game::new(asked)?
            }
            Some(asked) => Game::new(&asked.clone().first(own.to_move().to_string()))?,
            None => own,
        };
        let wanted = side.map(|side| machine_side(&game, side)).transpose()?;
        // In a drawn game the proof can play either side, and the person then starts.
        for player in [game.to_move().opponent(), game.to_move()] {
            match proof.plays(&game, player) {
                Ok(()) if wanted.is_none_or(|it| it == Some(player)) => return Ok((game, player)),
                Ok(()) => {
                    fault = InputError::about(
                        "as",
                        format!("the proof plays {}", player.title()),
                        player.opponent(),
                    )
                }
                Err(error) if fault.option() != Some("as") => fault = error,
                Err(_) => {}
            }
        }
    }
    Err(fault)
}
