//! The engine of the games that are won by completing a set: the search, on threads, and its prover.

use proof::Writer;
use rules::achievement::Board;

use super::{
    arena::{Arena, stones_by_role, topic},
    clock::Role,
    ledger::Ledger,
    potential,
    prover::Prover,
    repertoire::Repertoire,
    search::Search,
    stones::Stones,
    verdict::{Attack, Decision, Engine},
};
use crate::{
    Budget, Meter, Stop,
    bits::Bits,
    parallel::{self, Busy},
};

pub struct Builder<'a, B> {
    arena: Arena<B>,
    ledger: Ledger<B>,
    repertoire: Option<Repertoire>,
    budget: &'a Budget,
}

impl<'a, B: Bits> Builder<'a, B> {
    pub fn new(board: &Board, budget: &'a Budget) -> Result<Self, Stop> {
        let arena = Arena::new(board, budget)?;
        let repertoire = Repertoire::new(board, budget)?;
        let ledger = Ledger::new(budget.memory(), budget.memory().spare() / 3 * 2)?;
        let ledger = ledger.saved_as(|| topic::<B>(board), |_, _| true, budget)?;
        Ok(Self { arena, ledger, repertoire, budget })
    }

    fn search<'s, 'm>(
        &'s self,
        attack: &Attack,
        meter: &'s mut Meter<'m>,
        busy: Option<&'s Busy>,
    ) -> Result<Search<'s, 'm, B>, Stop> {
        let own = stones_by_role(&attack.board, attack.attacker);
        let stones = Stones::new(&self.arena, own, self.budget)?;
        Ok(Search {
            stones,
            meter,
            ledger: &self.ledger,
            repertoire: self.repertoire.as_ref(),
            busy,
        })
    }
}

impl<B: Bits> Engine for Builder<'_, B> {
    fn decide(&self, attack: &Attack) -> Result<Decision, Stop> {
        let busy = (self.budget.threads() > 1).then(Busy::default);
        let left = self.arena.schedule.turn(attack.clock).left[Role::Attacker];
        parallel::race(self.budget, |meter| {
            let mut search = self.search(attack, meter, busy.as_ref())?;
            let outcome = search.settle(attack.clock)?;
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
            starts.push(prover.start(own, *hero, attack.clock)?);
        }
        prover.library.write(&starts, writer, self.budget)
    }
}
