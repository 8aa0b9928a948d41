//! The engine of the games that are won by completing a set: the search, on threads, and its prover.

use proof::Writer;
use rules::achievement::Board;

use super::{
    card_index::CardIndex,
    entry::Transpositions,
    hypergraph::{Hypergraph, stones_by_role, topic},
    potential,
    prover::Prover,
    schedule::Role,
    search::Search,
    stones::Stones,
    verdict::{Attack, Decision, Engine},
};
use crate::{
    Budget, Meter, Stop,
    bits::Bits,
    parallel::{self, Busy},
};

pub struct Achiever<'a, B> {
    graph: Hypergraph<B>,
    table: Transpositions<B>,
    card_index: Option<CardIndex>,
    budget: &'a Budget,
}

impl<'a, B: Bits> Achiever<'a, B> {
    pub fn new(board: &Board, budget: &'a Budget) -> Result<Self, Stop> {
        let graph = Hypergraph::new(board, budget)?;
        let card_index = CardIndex::new(board, budget)?;
        let table = Transpositions::new(budget.memory(), budget.memory().spare() / 3 * 2)?;
        let table = table.saved_as(|| topic::<B>(board), |_, _| true, budget)?;
        Ok(Self { graph, table, card_index, budget })
    }

    fn search<'s, 'm>(
        &'s self,
        attack: &Attack,
        meter: &'s mut Meter<'m>,
        busy: Option<&'s Busy>,
    ) -> Result<Search<'s, 'm, B>, Stop> {
        let own = stones_by_role(&attack.board, attack.attacker);
        let stones = Stones::new(&self.graph, own, self.budget)?;
        Ok(Search { stones, meter, table: &self.table, card_index: self.card_index.as_ref(), busy })
    }
}

impl<B: Bits> Engine for Achiever<'_, B> {
    fn decide(&self, attack: &Attack) -> Result<Decision, Stop> {
        let busy = (self.budget.threads() > 1).then(Busy::default);
        let left = self.graph.schedule.turn(attack.deadline).left[Role::Attacker];
        parallel::race(self.budget, |meter| {
            let mut search = self.search(attack, meter, busy.as_ref())?;
            let outcome = search.settle(attack.deadline)?;
            let step =
                outcome.step.map(u32::from).or_else(|| potential::heaviest(&search.stones, left));
            let step = step.filter(|_| outcome.winner == attack.mover());
            Ok((outcome.winner, step.map(|cell| cell as usize)))
        })
    }

    fn prove(&self, tasks: &[(Attack, Role)], writer: &mut Writer) -> Result<usize, Stop> {
        let Some((first, _)) = tasks.first() else { return Ok(0) };
        let mut meter = self.budget.meter();
        let mut prover = Prover::new(self.search(first, &mut meter, None)?)?;
        let mut starts = Vec::new();
        for (attack, hero) in tasks {
            let own = stones_by_role(&attack.board, attack.attacker);
            starts.push(prover.start(own, *hero, attack.deadline)?);
        }
        prover.lemmas.write(&starts, writer, self.budget)
    }
}
