//! Lemmas that give a region's nimber.

use proof::placement::{NO_REPLY, moves_in_order};
use rules::{
    Grid, Square,
    placement::{CRAM, Move, Position},
};

use super::{CONTRADICTION, Prover, spelling};
use crate::Stop;

impl Prover<'_> {
    /// Makes the nimber of `position` known.
    pub(super) fn settle(&mut self, position: &Position) -> Result<(), Stop> {
        while let Some(region) =
            self.known.reduce(position.ruleset, &position.boards).1.into_iter().min_by_key(cells)
        {
            if *position.ruleset == CRAM && region.rows().min(region.cols()) == 1 {
                self.strips(cells(&region))?;
            } else {
                self.nimber(&Position::new(position.ruleset, vec![region]))?;
            }
        }
        Ok(())
    }

    /// Writes the lemma for a position that is one region.
    fn nimber(&mut self, region: &Position) -> Result<(), Stop> {
        let board = spelling(region)?;
        let nimber = self.solver.nimber(region, self.meter.budget())?;
        for lower in 0..nimber {
            self.option(region, lower)?.ok_or(CONTRADICTION)?;
        }
        let mut replies = Vec::new();
        for step in moves_in_order(region) {
            let next = region.after(&step);
            let reply =
                if self.known_nimber(&next).is_some() { None } else { self.option(&next, nimber)? };
            if reply.is_none() {
                self.settle(&next)?;
            }
            replies.push(reply.map_or(NO_REPLY.into(), |reply| next.name(&reply).to_string()));
        }
        let bytes = self.known.learn_nimber(region.ruleset, &region.boards[0], nimber);
        self.write(&format!("nimber {board} {nimber}"), &replies, bytes)
    }

    /// A move to a position that has `nimber`, which is made known; `None` only if the nimber of
    /// `position` is not greater. Moves that leave small regions unknown come first, since their lemmas are short and shared.
    fn option(&mut self, position: &Position, nimber: u64) -> Result<Option<Move>, Stop> {
        let mut open = Vec::new();
        for step in moves_in_order(position) {
            self.meter.tick()?;
            let (known, unknown) =
                self.known.reduce(position.ruleset, &position.after(&step).boards);
            if !unknown.is_empty() {
                let effort: usize = unknown.iter().map(|region| cells(region).pow(3)).sum();
                open.push((effort, step, nimber ^ known, unknown));
            } else if known == nimber {
                return Ok(Some(step));
            }
        }
        // A tuned engine's choice leads to what it has settled already, which keeps the proof small.
        if let Some(found) = self.solver.tuned_move_to(position, nimber, self.meter.budget()) {
            let Some(step) = found? else { return Ok(None) };
            return self.settle(&position.after(&step)).map(|()| Some(step));
        }
        open.sort_by_key(|(effort, ..)| *effort);
        for (_, step, wanted, unknown) in open {
            let rest = Position::new(position.ruleset, unknown);
            if self.solver.general.nimber_is(&rest, wanted, self.meter.budget())? {
                return self.settle(&rest).map(|()| Some(step));
            }
        }
        Ok(None)
    }

    /// Proves Cram's strips one by one, up to `longest` or until they show a period.
    fn strips(&mut self, longest: usize) -> Result<(), Stop> {
        for length in 2..=longest {
            let strip = Position::new(&CRAM, vec![Grid::empty(1, length)]);
            if self.known_nimber(&strip).is_some() {
                continue;
            }
            self.nimber(&strip)?;
            // The theorem needs the strips up to twice the start and the period, and one more.
            let reach = (length - 1) / 2;
            if let Some(period) =
                (1..reach).find(|&period| self.known.learn_period(reach - period, period))
            {
                return self.write(&format!("period {} {period}", reach - period), &[], 0);
            }
        }
        Ok(())
    }

    fn known_nimber(&self, position: &Position) -> Option<u64> {
        self.known.nimber(position.ruleset, &position.boards)
    }
}

fn cells(region: &Grid) -> usize {
    region.squares().iter().filter(|&&square| square == Square::Free).count()
}
