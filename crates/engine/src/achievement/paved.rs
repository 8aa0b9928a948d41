//! Blocking a large board with part of a periodic paving, before any search.
//!
//! The search looks for pairings one pair at a time, which on hundreds of cells goes astray.

use proof::Writer;
use rules::{Square, achievement::Rule};

use super::{
    attack::{Attack, Decision, Engine},
    paving::blockade::{self, Pairing},
    schedule::Role::{self, Defender},
};
use crate::search::{Budget, Stop};

/// Boards with no more free cells than this are left to the search.
const SMALL: usize = 48;

/// An engine that tries a paving first.
pub struct Paved {
    /// What decides the other attacks, or why nothing does.
    pub search: Result<Box<dyn Engine>, Stop>,
}

impl Paved {
    fn search(&self) -> Result<&dyn Engine, Stop> {
        self.search.as_deref().map_err(|&stop| stop)
    }
}

/// The part of a paving that stops `attack`, if one is found.
fn paving(attack: &Attack, budget: &Budget) -> Result<Option<Pairing>, Stop> {
    let free = attack.board.squares().iter().filter(|&&square| square == Square::Free).count();
    // A deadline is set only on an attack that is known to win, and nothing blocks that.
    let has_deadline = usize::from(attack.deadline.plies) < free;
    if free <= SMALL || has_deadline || attack.repeats() || attack.board.rule() == Rule::Avoid {
        return Ok(None);
    }
    blockade::pairing(&attack.board, attack.attacker, &mut budget.meter())
}

impl Engine for Paved {
    fn decide(&self, attack: &Attack, budget: &Budget) -> Result<Decision, Stop> {
        match paving(attack, budget)? {
            Some(pairing) => Ok((Defender, pairing.opening)),
            None => self.search()?.decide(attack, budget),
        }
    }

    fn prove(
        &self,
        tasks: &[(Attack, Role)],
        writer: &mut Writer,
        budget: &Budget,
    ) -> Result<usize, Stop> {
        let (mut cards, mut others) = (Vec::new(), Vec::new());
        for (attack, hero) in tasks {
            match paving(attack, budget)? {
                Some(pairing) => cards.push((attack, pairing)),
                None => others.push((attack.clone(), *hero)),
            }
        }
        let first =
            if others.is_empty() { 0 } else { self.search()?.prove(&others, writer, budget)? };
        for (number, (attack, pairing)) in (first..).zip(&cards) {
            if attack.board.plies().is_some() {
                writer.line(format_args!("attacker {}", attack.attacker.player()));
            }
            writer.line(card(attack, pairing));
            writer.line(format_args!("start {number}"));
        }
        Ok(first + cards.len())
    }

    fn pairs(&self, attack: &Attack, budget: &Budget) -> Result<Option<Vec<[usize; 2]>>, Stop> {
        match (paving(attack, budget)?, &self.search) {
            (Some(Pairing { opening: None, pairs }), _) => Ok(Some(pairs)),
            (_, Ok(search)) => search.pairs(attack, budget),
            (_, Err(_)) => Ok(None),
        }
    }
}

/// The line of the card that plays the opening, if there is one, and then follows the pairs.
fn card(attack: &Attack, Pairing { opening, pairs }: &Pairing) -> String {
    let mut picture = vec!['.'; attack.board.squares().len()];
    pairs.iter().flatten().chain(opening).for_each(|&cell| picture[cell] = '+');
    let pivot = opening.map_or(String::new(), |cell| format!(" {cell}"));
    let pairs: String = pairs.iter().map(|[a, b]| format!(" {a},{b}")).collect();

    format!("hold {} {}{pivot} pairs{pairs}", attack.deadline.plies, String::from_iter(picture))
}
