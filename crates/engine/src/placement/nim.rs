//! Nim is answered by Bouton's theorem, which the checker knows too.

use proof::{Writer, placement::Bouton};
use rules::{Asks, Game, Move, Verdict, placement::Nim};

use crate::{
    Genus, Solution, Solve,
    search::{Budget, Stop},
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
