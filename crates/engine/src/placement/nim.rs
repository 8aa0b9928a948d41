//! Nim, by Bouton's theorem.

use proof::{Details, Writer};
use rules::{Asks, Game, Move, Verdict, placement::Nim};

use super::sum_in_words::{impartial_outcome, star};
use crate::{
    family::Solve,
    proving::names,
    search::{Budget, Stop},
    solution::{Genus, Solution, ValuedRegion},
};

impl Solve for Nim {
    type Tables = ();

    fn solve(&self, (): &mut (), asks: Asks, _: &Budget) -> Result<Solution, Stop> {
        let (nimber, winning) = (grundy(self, self.misere), winning_moves(self));
        let quickest = winning.iter().max_by_key(|&&(_, count)| count).copied();
        let name = |(heap, count)| Move::Take { heap, count };
        let verdict = Verdict {
            nimber: asks.value.then_some(nimber),
            length: asks.shortest.then(|| length(self, quickest)),
            ..Verdict::won_by(if nimber == 0 { self.mover.opponent() } else { self.mover })
        };
        let mut solution = Solution {
            best_move: quickest.map(name),
            winning_moves: asks.all_moves.then(|| winning.into_iter().map(name).collect()),
            genus: asks.genus.then(|| genus(self)),
            notes: vec!["By Bouton's theorem, with no search.".into()],
            why: if asks.explain { why(self) } else { Vec::new() },
            regions: if asks.explain && !self.misere { heaps(self) } else { Vec::new() },
            ..verdict.clone().into()
        };
        let details = || Details {
            genus: solution.genus.as_ref().map(Genus::to_string),
            best_move: solution.best_move.as_ref().map(Move::to_string),
            winning_moves: solution.winning_moves.as_deref().map(names),
            ..Details::default()
        };
        solution.proof =
            asks.proof.then(|| Writer::default().finish_with(self.setup(), verdict, details()));
        Ok(solution)
    }
}

/// How many heaps have more than one counter.
fn large_heaps(nim: &Nim) -> usize {
    nim.heaps.iter().filter(|&&size| size > 1).count()
}

/// The Grundy value. Misère play differs only where every move is forced to take one counter.
fn grundy(nim: &Nim, misere: bool) -> u64 {
    let sum = nim.heaps.iter().fold(0, |sum, size| sum ^ size);
    if misere && large_heaps(nim) == 0 { 1 - sum } else { sum }
}

/// Each winning move, as a heap and the count that is taken.
fn winning_moves(nim: &Nim) -> Vec<(usize, u64)> {
    let (sum, large) = (grundy(nim, false), large_heaps(nim));
    let winning = |(heap, &size): (usize, &u64)| {
        let (others, are_small) = (sum ^ size, large == usize::from(size > 1));
        let left = if nim.misere && are_small { 1 - others } else { others };
        size.checked_sub(left).filter(|&count| count > 0).map(|count| (heap, count))
    };
    nim.heaps.iter().enumerate().filter_map(winning).collect()
}

/// The turns that the winner needs, where `opening` is his quickest move if it is his turn. After
/// it, the loser can hold both to one counter a turn, except once in misère play.
fn length(nim: &Nim, opening: Option<(usize, u64)>) -> u64 {
    let Some((heap, count)) = opening else {
        return nim.heaps.iter().sum::<u64>() / 2 - u64::from(nim.misere && large_heaps(nim) > 0);
    };
    let mut after = nim.clone();
    after.heaps[heap] -= count;
    1 + length(&after, None)
}

/// A heap of two is a heap like any other, so Bouton's theorem gives every exponent. With a heap of
/// two in play a misère value is the nimber, so they alternate from the second on.
fn genus(nim: &Nim) -> Genus {
    let (nimber, first) = (grundy(nim, false), grundy(nim, true));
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
    let sum = grundy(nim, false);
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
