//! The dialogue of one game.

use std::{
    io::{BufRead, Read, Write},
    time::{Duration, Instant},
};

use anyhow::Context;
use notation::Describe;
use rules::Player;

use crate::{
    analyst::Analyst,
    opponent::{self, Basis, Reply, Script},
    record::{Record, capitalised},
};

/// The longest line that is read as one.
const MAX_LINE: u64 = 1 << 22;

const HELP: &str = "Type a move, or: hint, undo, moves (some legal ones), help, quit.";

pub struct Session {
    pub record: Record,
    /// The number of moves that came before the session, which cannot be taken back.
    pub given: usize,
    /// The side that no person plays.
    pub machine: Option<Player>,
    /// What plays that side, if the engine does not.
    pub script: Option<Script>,
    pub analyst: Analyst,
    /// The time for a move or a hint.
    pub time: Duration,
    /// Whether to repeat what is read, because no terminal shows it.
    pub echo: bool,
}

impl Session {
    /// Plays until the game ends, the player quits, or the input runs out.
    pub fn run(mut self, input: &mut impl BufRead, out: &mut impl Write) -> anyhow::Result<()> {
        writeln!(out, "{}", self.record.now().description())?;
        if let Some(machine) = self.machine {
            let rival = if self.script.is_some() { "the proof" } else { "the engine" };
            writeln!(out, "You are {}; {rival} is {machine}.", machine.opponent())?;
        }
        writeln!(out, "{HELP}")?;
        loop {
            while self.record.result().is_none() && Some(self.record.mover()) == self.machine {
                let (player, Reply { step, basis }) = (self.record.mover(), self.reply()?);
                self.record.make_move(step.clone())?;
                writeln!(out, "{} plays {step} ({basis}).", capitalised(&player.to_string()))?;
            }
            let diagram = self.record.now().diagram(None);
            writeln!(out, "{}{diagram}", if diagram.is_empty() { "" } else { "\n" })?;
            if let Some(ending) = self.record.ending() {
                return Ok(writeln!(out, "{ending}")?);
            }
            self.show_plan(out)?;
            if !self.converse(input, out)? {
                return Ok(());
            }
        }
    }

    fn reply(&mut self) -> anyhow::Result<Reply> {
        match &self.script {
            Some(script) => {
                let step = script.follow(&self.record, self.record.mover())?.play();
                Ok(Reply { step: step.context("the proof has no move here")?, basis: Basis::Proof })
            }
            None => self.think(),
        }
    }

    fn think(&mut self) -> anyhow::Result<Reply> {
        const A_YEAR: Duration = Duration::from_secs(365 * 86_400);
        let deadline = Instant::now() + self.time.min(A_YEAR);
        opponent::choose(&mut self.analyst, &self.record, deadline).context("no move is left")
    }

    fn show_plan(&self, out: &mut impl Write) -> anyhow::Result<()> {
        let Some((script, machine)) = self.script.as_ref().zip(self.machine) else { return Ok(()) };
        let Some(plan) = script.follow(&self.record, machine)?.plan() else { return Ok(()) };
        writeln!(out, "{}", plan.caption)?;
        let pairs = plan.pairs.iter().map(|[a, b]| format!("{a}/{b}")).collect();
        let [zone, held] = [&plan.zone, &plan.held]
            .map(|cells| Vec::from_iter(cells.iter().map(ToString::to_string)));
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
            write!(out, "{}> ", self.record.mover().name())?;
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
                "moves" => writeln!(out, "{}", sample(self.record.now().game().legal_moves()))?,
                "hint" => {
                    let Reply { step, basis } = self.think()?;
                    writeln!(out, "Try {step} ({basis}).")?;
                }
                "undo" if self.undo() => return Ok(true),
                "undo" => writeln!(out, "You have no move to take back.")?,
                _ => match self.record.play(&joined(line)) {
                    Ok(()) => return Ok(true),
                    Err(error) => writeln!(out, "Illegal {error}")?,
                },
            }
        }
    }

    /// Takes back the last move of a person's, and the replies to it.
    fn undo(&mut self) -> bool {
        let last = self.record.turns().iter().rposition(|turn| Some(turn.player) != self.machine);
        last.filter(|&last| last >= self.given).map(|last| self.record.rewind(last)).is_some()
    }
}

/// A move whose cells were typed with blanks or commas between them, with dashes instead.
fn joined(line: &str) -> String {
    notation::split_moves(line).join("-")
}

/// The first few of some names.
fn sample(mut names: impl Iterator<Item = impl ToString>) -> String {
    const SHOWN: usize = 60;
    let shown: Vec<_> = names.by_ref().take(SHOWN).map(|name| name.to_string()).collect();
    shown.join(" ") + if names.next().is_some() { " ..." } else { "" }
}
