//! Writing the proof of a placement game's answer.
//!
//! The prover walks the winner's strategy once more, asking the engines for each reply. It keeps a
//! copy of what the checker will know, so that it writes no lemma twice and can prefer a reply that
//! needs no new one.

mod lemmas;
mod nimbers;
#[cfg(test)]
mod tests;
mod victims;

use proof::placement::{Sum, obligations};
use rules::Verdict;

use self::lemmas::Prover;
use super::questions::Questions;
use crate::{
    Solution,
    search::{Budget, Stop},
};

/// Adds to `solution` its proof, or the reason why there is none. The answer stays as it is.
pub fn attach<P: Sum>(
    engines: &mut impl Questions<P>,
    position: &P,
    solution: &mut Solution,
    budget: &Budget,
) {
    let mut claim = solution.verdict.clone();
    claim.nimber.take_if(|_| position.is_restricted());
    let mut file = prove(engines, position, &claim, budget);
    // A misère value takes many more lemmas than its winner.
    if position.is_misere() && file == Err(Stop::Memory) && claim.nimber.take().is_some() {
        file = prove(engines, position, &claim, budget);
    }
    let unproved = [
        (claim != solution.verdict || solution.value.is_some()).then_some("the value"),
        solution.genus.as_ref().map(|_| "the genus"),
    ];
    let unproved = Vec::from_iter(unproved.into_iter().flatten());
    if file.is_ok() && !unproved.is_empty() {
        solution
            .notes
            .push(format!("The proof shows the winner, but not {}.", unproved.join(" or ")));
    }
    (solution.unproved, solution.proof) = (file.as_ref().err().copied(), file.ok());
}

fn prove<P: Sum>(
    engines: &mut impl Questions<P>,
    position: &P,
    claim: &Verdict,
    budget: &Budget,
) -> Result<Vec<u8>, Stop> {
    let mut prover = Prover::new(engines, budget)?;
    if claim.nimber.is_some() {
        prover.settle(position)?;
    }
    for obligation in
        obligations(position, claim).or(Err(Stop::Beyond("it has no winner to show")))?
    {
        prover.start(&obligation)?;
    }
    Ok(prover.writer.finish(position.setup(), claim.clone()))
}
