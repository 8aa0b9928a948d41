//! Minimax straight from the rules, with no theory: the judge of every engine.

use std::collections::HashMap;

use rules::{
    Grid,
    placement::{Move, Position, Side},
};
use values::{Value, Values};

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
    facts: HashMap<(Vec<Grid>, Side), Facts>,
    forms: HashMap<Vec<Grid>, Value>,
    pub values: Values,
}

impl Plain {
    pub fn facts(&mut self, position: &Position, side: Side) -> Facts {
        let key = (
            position.boards.clone(),
            if position.ruleset.partisan { side } else { Side::Vertical },
        );
        if let Some(&facts) = self.facts.get(&key).filter(|_| !position.proviso.binds()) {
            return facts;
        }
        let options: Vec<_> =
            position.moves(side).map(|step| self.after(position, side, &step)).collect();
        let quickest =
            options.iter().filter(|option| !option.wins).map(|option| option.length + 1).min();
        let slowest = options.iter().map(|option| option.length).max();
        let free = |nimber: &u64| options.iter().all(|option| option.nimber != *nimber);
        let stuck_and_glad = options.is_empty() && position.misere;
        let facts = Facts {
            wins: quickest.is_some() || stuck_and_glad,
            length: quickest.or(slowest).unwrap_or(0),
            nimber: (u64::from(stuck_and_glad)..).find(free).unwrap(),
        };
        if !position.proviso.binds() {
            self.facts.insert(key, facts);
        }
        facts
    }

    pub fn after(&mut self, position: &Position, side: Side, step: &Move) -> Facts {
        self.facts(&position.after(step), side.opponent())
    }

    pub fn value(&mut self, position: &Position) -> Value {
        if let Some(&value) = self.forms.get(&position.boards) {
            return value;
        }
        let [left, right]: [Vec<_>; 2] = Side::BOTH.map(|side| {
            position.moves(side).map(|step| self.value(&position.after(&step))).collect()
        });
        let value = self.values.game(&left, &right).unwrap();
        self.forms.insert(position.boards.clone(), value);
        value
    }
}
