//! Nim is answered by Bouton's theorem, which the checker knows too.

use proof::{Writer, placement::Bouton};
use rules::{Asks, Game, Move, Verdict, placement::Nim};

use crate::{
    Solution, Solve,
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
            notes: vec!["By Bouton's theorem, with no search.".into()],
            proof: asks.proof.then(|| Writer::default().finish(self.setup(), verdict.clone())),
            ..verdict.into()
        })
    }
}
