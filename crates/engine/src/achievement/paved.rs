//! Blocking a large board with part of a periodic paving, before any search.
//!
//! The search looks for pairings one pair at a time, which on hundreds of cells goes astray.

use proof::Writer;
use rules::{Square, achievement::Rule};

use super::{
    plane::{self, Pairing},
    schedule::Role::{self, Defender},
    verdict::{Attack, Decision, Engine},
};
use crate::{Budget, Stop};

/// Boards with no more free cells than this are left to the search.
const SMALL: usize = 48;

/// An engine that tries a paving first.
pub struct Paved<'a> {
    /// What decides the other attacks, or why nothing does.
    pub search: Result<Box<dyn Engine + 'a>, Stop>,
    pub budget: &'a Budget,
}

impl Paved<'_> {
    fn search(&self) -> Result<&dyn Engine, Stop> {
        self.search.as_deref().map_err(|&stop| stop)
    }

    fn pairing(&self, attack: &Attack) -> Result<Option<Pairing>, Stop> {
        let free = attack.board.squares().iter().filter(|&&square| square == Square::Free).count();
        // A deadline is set only on an attack that is known to win, and nothing blocks that.
        if free <= SMALL
            || usize::from(attack.deadline.plies) < free
            || attack.board.rule() == Rule::Avoid
        {
            return Ok(None);
        }
        plane::pairing(&attack.board, attack.attacker, &mut self.budget.meter())
    }
}

impl Engine for Paved<'_> {
    fn decide(&self, attack: &Attack) -> Result<Decision, Stop> {
        match self.pairing(attack)? {
            Some(pairing) => Ok((Defender, pairing.opening)),
            None => self.search()?.decide(attack),
        }
    }

    fn prove(&self, tasks: &[(Attack, Role)], writer: &mut Writer) -> Result<usize, Stop> {
        let (mut cards, mut others) = (Vec::new(), Vec::new());
        for (attack, hero) in tasks {
            match self.pairing(attack)? {
                Some(pairing) => cards.push(card(attack, &pairing)),
                None => others.push((attack.clone(), *hero)),
            }
        }
        let first = if others.is_empty() { 0 } else { self.search()?.prove(&others, writer)? };
        for (number, card) in (first..).zip(&cards) {
            writer.line(card);
            writer.line(format_args!("start {number}"));
        }
        Ok(first + cards.len())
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
