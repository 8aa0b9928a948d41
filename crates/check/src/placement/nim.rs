//! Nim needs no lemmas: the checker knows Bouton's theorem.

use std::sync::Arc;

use rules::{Game, Move, Player, Verdict, placement::Nim};

use super::genus::Genus;
use crate::{
    Lemmas, Reader, Rejection,
    details::{Details, are_the_same, check_moves},
};

/// Bouton's theory of one position of Nim.
#[derive(Clone)]
pub struct Bouton {
    /// The position.
    pub nim: Nim,
    /// Whether a best move must also win soonest.
    hurries: bool,
}

impl Bouton {
    /// The Grundy value: the exclusive or of the heaps. In misère play, 0 and 1 change places when
    /// no heap has more than one counter.
    fn nimber(&self) -> u64 {
        let Nim { heaps, misere, .. } = &self.nim;
        heaps.iter().fold(0, |sum, size| sum ^ size)
            ^ u64::from(*misere && heaps.iter().all(|&size| size <= 1))
    }

    /// A heap of two is a heap like any other. Beside one, a misère value is the nimber.
    fn genus(&self) -> Genus {
        let [normal, misere] = [false, true]
            .map(|misere| Self { nim: Nim { misere, ..self.nim.clone() }, ..*self }.nimber());
        Genus::new(normal, vec![misere, normal ^ 2, normal])
    }

    /// Whether `step` wins, and if that is claimed, soonest.
    pub(crate) fn keeps(&self, step: &Move) -> bool {
        let mut after = self.clone();
        after.nim.make_move(step).is_ok()
            && after.nimber() == 0
            && (!self.hurries || after.length() + 1 == self.length())
    }

    /// Who wins.
    pub fn winner(&self) -> Player {
        if self.nimber() == 0 { self.nim.mover.opponent() } else { self.nim.mover }
    }

    /// The winning moves, each as a heap's index and a count. A heap has at most one.
    fn winning_moves(&self) -> impl Iterator<Item = (usize, u64)> {
        let Nim { heaps, misere, .. } = &self.nim;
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
    fn length(&self) -> u64 {
        let mut heaps = self.nim.heaps.clone();
        let opening = self.quickest_move().inspect(|&(heap, count)| heaps[heap] -= count);
        let saved = self.nim.misere && heaps.iter().any(|&size| size > 1);
        u64::from(opening.is_some()) + heaps.iter().sum::<u64>() / 2 - u64::from(saved)
    }
}

/// Checks a claim about Nim.
pub fn check_nim(
    position: &Nim,
    claim: &Verdict,
    details: &Details,
    reader: &mut Reader,
) -> Result<Lemmas, Rejection> {
    let section = |position: &Nim, claim: &Verdict, details: &Details, reader: &mut Reader| {
        let theory = Bouton { nim: position.clone(), hurries: claim.length.is_some() };
        let truth = Verdict {
            nimber: claim.nimber.map(|_| theory.nimber()),
            length: claim.length.map(|_| theory.length()),
            ..Verdict::won_by(theory.winner())
        };
        let winning = || theory.winning_moves().map(|(heap, count)| Move::Take { heap, count });
        let are_winning =
            |all: &Vec<String>| are_the_same(winning().map(|it| it.to_string()), all.clone());
        let holds = *claim == truth
            && details.genus.iter().all(|genus| *genus == theory.genus().to_string())
            && details.winning_moves.iter().all(are_winning)
            && details.value.is_none()
            && details.openings.is_empty();
        Rejection::unless(holds, "Bouton's theorem says otherwise").and_then(|()| reader.finish())
    };
    section(position, claim, details, reader)?;
    check_moves(position, claim, details, reader, section)?;
    Ok(Lemmas::Nim(Arc::new(Bouton { nim: position.clone(), hurries: claim.length.is_some() })))
}
