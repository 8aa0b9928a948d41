//! Nim is answered by Bouton's theorem, which the checker knows too.

use proof::{Writer, placement::Bouton};
use rules::{Asks, Game, Move, Verdict, placement::Nim};

use super::sum_in_words::{impartial_outcome, star};
use crate::{
    family::Solve,
    search::{Budget, Stop},
    solution::{Genus, Solution, ValuedRegion},
};

impl Solve for Nim {
    type Tables = ();

    fn solve(&self, (): &mut (), asks: Asks, _: &Budget) -> Result<Solution, Stop> {
        let theory = Bouton(self.clone());
        let name = |(heap, count)| Move::Take { heap, count };
        let verdict = Verdict {
            nimber: asks.value.then(|| theory.nimber()),
            length: asks.shortest.then(|| theory.length()),
            ..Verdict::won_by(theory.winner())
        };
        Ok(Solution {
            best_move: theory.quickest_move().map(name),
            winning_moves: asks.all_moves.then(|| theory.winning_moves().map(name).collect()),
            genus: asks.genus.then(|| genus(self)),
            notes: vec!["By Bouton's theorem, with no search.".into()],
            why: if asks.explain { why(self) } else { Vec::new() },
            regions: if asks.explain && !self.misere { heaps(self) } else { Vec::new() },
            proof: asks.proof.then(|| Writer::default().finish(self.setup(), verdict.clone())),
            ..verdict.into()
        })
    }
}

/// A heap of two is a heap like any other, so Bouton's theorem gives every exponent. With a heap of
/// two in play a misère value is the nimber, so they alternate from the second on.
fn genus(nim: &Nim) -> Genus {
    let nimber = nim.heaps.iter().fold(0, |sum, size| sum ^ size);
    let first = Bouton(Nim { misere: true, ..nim.clone() }).nimber();
    let exponents = [first, nimber ^ 2].into_iter().chain((first != nimber).then_some(nimber));
    Genus { nimber, exponents: exponents.collect() }
}

/// Each heap as a region, named by the move that takes all of it.
fn heaps(nim: &Nim) -> Vec<ValuedRegion> {
    let region = |(heap, &count)| ValuedRegion {
        cells: vec![Move::Take { heap, count }],
        nimber: Some(count),
        value: None,
    };
    nim.heaps.iter().enumerate().filter(|&(_, &size)| size > 0).map(region).collect()
}

fn why(nim: &Nim) -> Vec<String> {
    let count_from = |least| nim.heaps.iter().filter(|&&size| size >= least).count();
    let sum = nim.heaps.iter().fold(0, |sum, size| sum ^ size);
    let adding = || {
        format!(
            "By Bouton's theorem, the sizes of the heaps add by exclusive or, which is binary \
             addition with no carrying. Here they make {}. {}",
            star(sum),
            impartial_outcome(sum)
        )
    };
    let odd = "an odd number of single counters, of which the opponent must take the last.";
    match (nim.misere, count_from(2)) {
        (false, _) => vec![adding()],
        (true, 0) => vec![format!(
            "No heap has more than one counter, so every move takes one, and the game lasts {} \
             moves. Whoever makes the last loses.",
            count_from(1)
        )],
        (true, 1) => vec![format!(
            "Just one heap has more than one counter. The player to move takes all of it, or all \
             but one, to leave {odd}"
        )],
        (true, _) => vec![
            adding(),
            format!(
                "In misère play the winner does so until just one heap has more than one counter, \
                 and then leaves {odd}"
            ),
        ],
    }
}
