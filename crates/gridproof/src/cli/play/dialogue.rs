//! The dialogue of one game.

use std::io::{BufRead, Read, Write};

use anyhow::Context;

use crate::{Game, Move, Opponent, Player};

/// The longest line that is read as one.
const MAX_LINE: u64 = 1 << 22;

const HELP: &str = "Type a move, or: hint, undo, moves (some legal ones), help, quit.";

pub struct Dialogue {
    pub game: Game,
    /// The number of moves that came before the dialogue, which cannot be taken back.
    pub given: usize,
    /// The side that no person plays.
    pub machine: Option<Player>,
    /// What plays that side, if the engine does not.
    pub proof: Option<Opponent>,
    pub engine: Opponent,
    /// Whether to repeat what is read, because no terminal shows it.
    pub echo: bool,
}

impl Dialogue {
    /// Plays until the game ends, the player quits, or the input runs out.
    pub fn run(mut self, input: &mut impl BufRead, out: &mut impl Write) -> anyhow::Result<()> {
        writeln!(out, "{}", self.game.position().description())?;
        if let Some(machine) = self.machine {
            let rival = if self.proof.is_some() { "the proof" } else { "the engine" };
            writeln!(
                out,
                "You are {}; {rival} is {}.",
                machine.opponent().title(),
                machine.title()
            )?;
        }
        writeln!(out, "{HELP}")?;
        loop {
            while self.game.result().is_none() && Some(self.game.to_move()) == self.machine {
                let mut name = self.game.to_move().title();
                name[..1].make_ascii_uppercase();
                let rival = self.proof.as_mut().unwrap_or(&mut self.engine);
                let reply = rival.choose(&self.game)?.context("the proof has no move here")?;
                self.game.play(&reply.step)?;
                writeln!(out, "{name} plays {reply}.")?;
            }
            let diagram = self.game.diagram();
            writeln!(out, "{}{diagram}", if diagram.is_empty() { "" } else { "\n" })?;
            if let Some(ending) = self.game.ending() {
                return Ok(writeln!(out, "{ending}")?);
            }
            self.show_plan(out)?;
            if !self.converse(input, out)? {
                return Ok(());
            }
        }
    }

    fn show_plan(&self, out: &mut impl Write) -> anyhow::Result<()> {
        let Some(plan) = self.proof.as_ref().and_then(|proof| proof.plan(&self.game)) else {
            return Ok(());
        };
        writeln!(out, "{}", plan.caption)?;
        let pairs = plan.pairs.iter().map(|[a, b]| format!("{a}/{b}")).collect();
        let [zone, held] =
            [&plan.zone, &plan.held].map(|cells| Vec::from_iter(cells.iter().map(Move::to_string)));
        for (title, cells) in [("Zone", zone), ("Held", held), ("Pairs", pairs)] {
            if !cells.is_empty() {
                writeln!(out, "{title}: {}", sample(cells.into_iter()))?;
            }
        }
        Ok(())
    }

    /// Takes commands until one changes the position. Returns whether to go on.
    fn converse(&mut self, input: &mut impl BufRead, out: &mut impl Write) -> anyhow::Result<bool> {
        loop {
            write!(out, "{}> ", self.game.to_move())?;
            out.flush()?;
            let mut bytes = Vec::new();
            if input.take(MAX_LINE).read_until(b'\n', &mut bytes)? == 0 {
                writeln!(out)?;
                return Ok(false);
            }
            let line = String::from_utf8_lossy(&bytes);
            let line = line.trim_start_matches('\u{feff}').trim();
            if self.echo {
                writeln!(out, "{}", line.replace(char::is_control, " "))?;
            }
            match line.to_lowercase().as_str() {
                "" => {}
                "quit" | "exit" => return Ok(false),
                "help" | "?" => writeln!(out, "{HELP}")?,
                "moves" => writeln!(out, "{}", sample(self.game.position().legal_moves()?))?,
                "hint" => {
                    let reply = self.engine.choose(&self.game)?.context("no move is left")?;
                    writeln!(out, "Try {reply}.")?;
                }
                "undo" if self.undo() => return Ok(true),
                "undo" => writeln!(out, "You have no move to take back.")?,
                _ => match self
                    .game
                    .position()
                    .read_move(line)
                    .and_then(|step| self.game.play(&step))
                {
                    Ok(()) => return Ok(true),
                    Err(error) => writeln!(out, "Illegal {error}")?,
                },
            }
        }
    }

    /// Takes back the last move of a person's, and the replies to it.
    fn undo(&mut self) -> bool {
        let last = self.game.turns().rposition(|(player, _)| Some(player) != self.machine);
        last.filter(|&last| last >= self.given).map(|last| self.game.rewind(last)).is_some()
    }
}

/// The first few of some names.
fn sample(mut names: impl Iterator<Item = impl ToString>) -> String {
    const SHOWN: usize = 60;
    let shown: Vec<_> = names.by_ref().take(SHOWN).map(|name| name.to_string()).collect();
    shown.join(" ") + if names.next().is_some() { " ..." } else { "" }
}
