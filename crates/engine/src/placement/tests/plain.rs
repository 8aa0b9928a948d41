//! Minimax straight from the rules, with no theory: the judge of every engine.

use std::collections::HashMap;

use proof::placement::Sum;
use rules::placement::Side;
use values::{Value, Values};

use crate::Genus;

/// What is known of one position with one side to move.
#[derive(Clone, Copy)]
pub struct Facts {
    pub wins: bool,
    /// The winner's turns, if he hurries and the loser delays.
    pub length: u64,
    /// Meaningful in an impartial game.
    pub nimber: u64,
}

/// Remembers the positions of one game.
#[derive(Default)]
pub struct Plain {
    facts: HashMap<(String, Side), Facts>,
    forms: HashMap<String, Value>,
    beside_heaps: HashMap<(String, u8, u8), u64>,
    pub values: Values,
}

impl Plain {
    pub fn facts(&mut self, position: &impl Sum, side: Side) -> Facts {
        let key = (position.spelling(), if position.is_partisan() { side } else { Side::Vertical });
        if let Some(&facts) = self.facts.get(&key).filter(|_| !position.is_restricted()) {
            return facts;
        }
        let options: Vec<_> =
            position.moves(side).map(|step| self.after(position, side, &step)).collect();
        let quickest =
            options.iter().filter(|option| !option.wins).map(|option| option.length + 1).min();
        let slowest = options.iter().map(|option| option.length).max();
        let free = |nimber: &u64| options.iter().all(|option| option.nimber != *nimber);
        let stuck_and_glad = options.is_empty() && position.is_misere();
        let facts = Facts {
            wins: quickest.is_some() || stuck_and_glad,
            length: quickest.or(slowest).unwrap_or(0),
            nimber: (u64::from(stuck_and_glad)..).find(free).unwrap(),
        };
        if !position.is_restricted() {
            self.facts.insert(key, facts);
        }
        facts
    }

    pub fn after<P: Sum>(&mut self, position: &P, side: Side, step: &P::Move) -> Facts {
        self.facts(&position.after(step), side.opponent())
    }

    pub fn value(&mut self, position: &impl Sum) -> Value {
        if let Some(&value) = self.forms.get(&position.spelling()) {
            return value;
        }
        let [left, right]: [Vec<_>; 2] = Side::BOTH.map(|side| {
            position.moves(side).map(|step| self.value(&position.after(&step))).collect()
        });
        let value = self.values.game(&left, &right).unwrap();
        self.forms.insert(position.spelling(), value);
        value
    }

    /// The genus, from the first eight exponents.
    pub fn genus(position: &impl Sum) -> Genus {
        let mut plain = Self::default();
        let mut exponents =
            Vec::from_iter((0..8).map(|twos| plain.grundy(position, true, twos, 0)));
        while matches!(exponents[..], [.., before, _, last] if last == before) {
            exponents.pop();
        }
        Genus { nimber: Self::default().grundy(position, false, 0, 0), exponents }
    }

    /// The Grundy value beside so many heaps of two and of one.
    fn grundy(&mut self, position: &impl Sum, misere: bool, twos: u8, ones: u8) -> u64 {
        let key = (position.spelling(), twos, ones);
        if let Some(&value) = self.beside_heaps.get(&key).filter(|_| !position.is_restricted()) {
            return value;
        }
        let on_board =
            position.moves(Side::Vertical).map(|step| (position.after(&step), twos, ones));
        let in_twos = [0, 1].map(|left| Some((twos.checked_sub(1)?, ones + left)));
        let in_heaps =
            in_twos.into_iter().chain([ones.checked_sub(1).map(|ones| (twos, ones))]).flatten();
        let options = on_board.chain(in_heaps.map(|(twos, ones)| (position.clone(), twos, ones)));
        let options = Vec::from_iter(
            options.map(|(next, twos, ones)| self.grundy(&next, misere, twos, ones)),
        );
        let value =
            (u64::from(misere && options.is_empty())..).find(|it| !options.contains(it)).unwrap();
        self.beside_heaps.extend((!position.is_restricted()).then_some((key, value)));
        value
    }
}
