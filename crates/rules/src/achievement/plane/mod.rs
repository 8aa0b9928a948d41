//! An animal game on the infinite plane. A move is `x:y`, two whole numbers, with y downwards.

use super::{Goal, Rule, Side};
use crate::{Asks, Cell, Game, InputError, Player, Setup, Winner};

/// A position on the plane.
#[derive(Clone, Debug)]
pub struct Plane {
    /// What the players try to make.
    pub goal: Goal,
    /// What making it does.
    pub rule: Rule,
    /// Who placed, or will place, the first stone.
    pub first: Side,
    played: Vec<(i64, i64)>,
    completed: Option<Side>,
}

impl Plane {
    /// The empty plane.
    pub const fn new(goal: Goal, rule: Rule, first: Side) -> Self {
        Self { goal, rule, first, played: Vec::new(), completed: None }
    }

    /// The stones so far as (x, y), in the order played.
    pub fn played(&self) -> &[(i64, i64)] {
        &self.played
    }

    /// Whose turn it is.
    pub const fn mover(&self) -> Side {
        if self.played.len().is_multiple_of(2) { self.first } else { self.first.opponent() }
    }

    /// Whether the last stone completed a copy.
    fn last_completes(&self) -> bool {
        let own: Vec<_> = self.played.iter().rev().step_by(2).copied().collect();
        let owns = |form: &[Cell], last: &Cell| {
            let (x, y) = (own[0].0 - last.col as i64, own[0].1 - last.row as i64);
            form.iter().all(|cell| own.contains(&(x + cell.col as i64, y + cell.row as i64)))
        };
        self.goal.forms().iter().any(|form| form.iter().any(|last| owns(form, last)))
    }
}

fn name((x, y): (i64, i64)) -> String {
    format!("{x}:{y}")
}

impl Game for Plane {
    fn setup(&self) -> Setup {
        Setup {
            shape: Some(self.goal.to_string()),
            first: (self.first == Side::X).then(|| "X".into()),
            moves: self.played.iter().copied().map(name).collect(),
            ..self.rule.setup("animal", "infinite")
        }
    }

    fn description(&self) -> String {
        format!("{} of {} on the plane", self.rule.title(), self.goal.title())
    }

    fn diagram(&self, _: Option<&str>) -> String {
        String::new()
    }

    fn to_move(&self) -> Option<Player> {
        Some(self.mover().player())
    }

    /// The free cells, ring by ring around the origin.
    fn legal_moves(&self) -> Box<dyn Iterator<Item = String> + '_> {
        let ring = |r: i64| {
            let square = (-r..=r).flat_map(move |y| (-r..=r).map(move |x| (x, y)));
            square.filter(move |(x, y)| x.abs().max(y.abs()) == r)
        };
        let rings = (0..).take_while(|_| self.completed.is_none());
        Box::new(rings.flat_map(ring).filter(|point| !self.played.contains(point)).map(name))
    }

    fn play(&mut self, text: &str) -> Result<(), InputError> {
        let illegal =
            |cause| InputError::new(format!("move {}", InputError::quote(text)), cause, "3:-1");
        let number = |text: &str| text.trim().parse::<i32>().ok().map(i64::from);
        let point = text.split_once(':').and_then(|(x, y)| number(x).zip(number(y)));
        let point =
            point.ok_or_else(|| illegal("a cell of the plane is x:y, two whole numbers"))?;
        if self.completed.is_some() {
            return Err(illegal("the game is over"));
        } else if self.played.contains(&point) {
            return Err(illegal("the cell is not free"));
        }
        let side = self.mover();
        self.played.push(point);
        let builds = side == Side::O || self.rule != Rule::Weak;
        self.completed = (builds && self.last_completes()).then_some(side);
        Ok(())
    }

    fn result(&self) -> Option<Winner> {
        let side = self.completed?;
        Some(if self.rule == Rule::Avoid { side.opponent() } else { side }.player().into())
    }

    fn admit(&self, _: Asks) -> Result<(), InputError> {
        Ok(())
    }
}
