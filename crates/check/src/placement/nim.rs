//! Nim needs no lemmas: the checker knows Bouton's theorem.

use std::sync::Arc;

use rules::{Player, Verdict, placement::Nim};

use crate::{Lemmas, Rejection};

/// Bouton's theory of one position of Nim.
pub struct Bouton(pub Nim);

impl Bouton {
    /// The Grundy value: the exclusive or of the heaps. In misère play, 0 and 1 change places when
    /// no heap has more than one counter.
    pub fn nimber(&self) -> u64 {
        let Nim { heaps, misere, .. } = &self.0;
        heaps.iter().fold(0, |sum, size| sum ^ size)
            ^ u64::from(*misere && heaps.iter().all(|&size| size <= 1))
    }

    /// Who wins.
    pub fn winner(&self) -> Player {
        if self.nimber() == 0 { self.0.mover.opponent() } else { self.0.mover }
    }

    /// The winning moves, each as a heap's index and a count. A heap has at most one.
    pub fn winning_moves(&self) -> impl Iterator<Item = (usize, u64)> {
        let Nim { heaps, misere, .. } = &self.0;
        let sum = heaps.iter().fold(0, |sum, size| sum ^ size);
        let large = heaps.iter().filter(|&&size| size > 1).count();
        heaps.iter().enumerate().filter_map(move |(heap, &size)| {
            let left = sum ^ size ^ u64::from(*misere && large == usize::from(size > 1));
            (left < size).then(|| (heap, size - left))
        })
    }

    /// The winning move that takes the most counters, which wins soonest.
    pub fn quickest_move(&self) -> Option<(usize, u64)> {
        self.winning_moves().max_by_key(|&(_, count)| count)
    }

    /// The turns that the winner needs. From a lost position the loser takes one counter from a heap
    /// with the lowest set bit, after which every winning move takes one too. In misère play the
    /// winner takes two just once, when he removes the last large heap. Either way he makes half as
    /// many moves as there are counters, rounded down, less one if a large heap stands in misère play.
    pub fn length(&self) -> u64 {
        let mut heaps = self.0.heaps.clone();
        let opening = self.quickest_move().inspect(|&(heap, count)| heaps[heap] -= count);
        let saved = self.0.misere && heaps.iter().any(|&size| size > 1);
        u64::from(opening.is_some()) + heaps.iter().sum::<u64>() / 2 - u64::from(saved)
    }
}

/// Checks a claim about Nim.
pub fn check_nim(position: &Nim, claim: &Verdict) -> Result<Lemmas, Rejection> {
    let theory = Bouton(position.clone());
    let truth = Verdict {
        nimber: claim.nimber.map(|_| theory.nimber()),
        length: claim.length.map(|_| theory.length()),
        ..Verdict::won_by(theory.winner())
    };
    if *claim == truth {
        Ok(Lemmas::Nim(Arc::new(theory)))
    } else {
        Err(Rejection::claim("Bouton's theorem says otherwise"))
    }
}
