//! Writing the proof of a placement game's answer.
//!
//! The prover walks the winner's strategy once more, asking the engines for each reply. It keeps a
//! copy of what the checker will know, so that it writes no lemma twice and can prefer a reply that
//! needs no new one.

mod nimbers;
#[cfg(test)]
mod tests;
mod victims;

use proof::{
    Writer,
    placement::{Knowledge, MAX_CELLS, has_nimber, obligations},
};
use rules::{Game, Verdict, placement::Position};

use super::Solver;
use crate::{Budget, Meter, Solution, Stop, memory::Reservation};

/// Adds to `solution` its proof, or the reason why there is none. The answer stays as it is.
pub fn attach(solver: &mut Solver, position: &Position, solution: &mut Solution, budget: &Budget) {
    let nimber =
        solution.verdict.nimber.filter(|_| has_nimber(position) && !position.proviso.binds());
    let claim = Verdict { nimber, ..solution.verdict.clone() };
    let partial = claim != solution.verdict || solution.value.is_some();
    match prove(solver, position, claim, budget) {
        Ok(file) => {
            solution.proof = Some(file);
            solution
                .notes
                .extend(partial.then(|| "The proof shows the winner, but not the value.".into()));
        }
        Err(stop) => solution.unproved = Some(stop),
    }
}

fn prove(
    solver: &mut Solver,
    position: &Position,
    claim: Verdict,
    budget: &Budget,
) -> Result<Vec<u8>, Stop> {
    let mut prover = Prover {
        solver,
        known: Knowledge::default(),
        writer: Writer::default(),
        lemma_bytes: 0,
        held: budget.memory().reserve(0)?,
        meter: budget.meter(),
    };
    if claim.nimber.is_some() {
        prover.settle(position)?;
    }
    for obligation in
        obligations(position, &claim).or(Err(Stop::Beyond("it has no winner to show")))?
    {
        prover.start(&obligation)?;
    }
    Ok(prover.writer.finish(position.setup(), claim))
}

struct Prover<'a> {
    solver: &'a mut Solver,
    known: Knowledge,
    writer: Writer,
    lemma_bytes: usize,
    held: Reservation,
    meter: Meter<'a>,
}

impl Prover<'_> {
    /// Writes a line, for which the checker will keep `bytes`.
    fn write(&mut self, head: &str, replies: &[String], bytes: usize) -> Result<(), Stop> {
        self.writer.line(
            [head]
                .into_iter()
                .chain(replies.iter().map(String::as_str))
                .collect::<Vec<_>>()
                .join(" "),
        );
        self.lemma_bytes += bytes;
        self.held.grow_to(self.lemma_bytes + 2 * self.writer.size())?;
        self.meter.check()
    }
}

/// The boards of `position` as a lemma spells them, if they are small enough for one.
fn spelling(position: &Position) -> Result<String, Stop> {
    if position.boards.iter().map(|board| board.squares().len()).sum::<usize>() > MAX_CELLS {
        return Err(Stop::Beyond("no theorem of the checker's covers a board this large"));
    }
    Ok(position.boards.iter().map(ToString::to_string).collect::<Vec<_>>().join("+"))
}

/// An engine's answer could not be borne out. The fault is gridproof's.
const CONTRADICTION: Stop =
    Stop::Beyond("the engines contradict each other; please report this question");
