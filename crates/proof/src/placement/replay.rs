//! Playing a placement game from a checked proof.
//!
//! What the checker knows is closed under play: after any move from a position in which the mover
//! is known to be the victim, some reply leads to another such position. So a strategy only has to
//! look for one. A cut is the exception: once play reaches one, the strategy keeps to its pieces.

use std::sync::Arc;

use rules::{
    Cell, Game, InputError, Player,
    placement::{Move, Position, Side, regions},
};

use super::{
    Goal, Knowledge, Obligation,
    domineering::{Cut, Overlay},
    mover,
};
use crate::{Evidence, Strategy};

/// An accepted proof.
pub struct Checked {
    pub known: Knowledge,
    pub obligations: Vec<Obligation>,
}

impl Evidence for Checked {
    fn summary(&self) -> String {
        match self.known.lemmas() {
            0 => "It follows from the checker's theorems alone.".into(),
            lemmas => format!("Lemmas checked, each against every move: {lemmas}."),
        }
    }

    fn strategy(self: Arc<Self>, player: Player, first: Player) -> Option<Box<dyn Strategy>> {
        let mut wins =
            self.obligations.iter().filter(|it| !matches!(it.goal, Goal::NoWinWithin(_)));
        let open = wins.clone().count() > 1;
        let found = wins.find(|Obligation { start, victim, .. }| {
            start.player(victim.opponent()) == player && (!open || start.to_move() == Some(first))
        })?;
        let (position, side, goal) = (found.start.clone(), found.victim.opponent(), found.goal);
        Some(Box::new(Replay { proof: self, position, side, goal, echo: None, cut: None }))
    }
}

struct Replay {
    proof: Arc<Checked>,
    position: Position,
    side: Side,
    goal: Goal,
    /// The half-turn image of the last move within its region: on a large board, the likely reply.
    echo: Option<Move>,
    cut: Option<Overlay>,
}

impl Replay {
    fn advance(&mut self, step: &Move) {
        self.position.apply(step);
        self.goal = self.goal.later();
    }

    fn echo_of(&self, step: &Move) -> Option<Move> {
        let holds = |region: &rules::placement::Region| {
            let first =
                step.cells[0].shifted(-(region.corner.row as isize), -(region.corner.col as isize));
            first.is_some_and(|cell| region.grid.is_free(cell))
        };
        let region = regions(&self.position.boards[step.board]).into_iter().find(holds)?;
        let far = region.on_board(Cell::new(region.grid.rows() - 1, region.grid.cols() - 1));
        let image = |cell: &Cell| {
            Cell::new(
                region.corner.row + far.row - cell.row,
                region.corner.col + far.col - cell.col,
            )
        };
        Some(Move { board: step.board, cells: step.cells.iter().rev().map(image).collect() })
    }
}

impl Strategy for Replay {
    fn opponent_plays(&mut self, step: &rules::Move) -> Result<(), InputError> {
        if mover(&self.position) == self.side {
            return Err(crate::strategy::out_of_turn(step));
        }
        let step = self.position.legal(step, self.side.opponent())?;
        if self.cut.is_none() && self.goal == Goal::Loses {
            let cut =
                self.proof.known.cut(&self.position).and_then(|picture| Cut::parse(picture).ok());
            self.cut = cut.and_then(|cut| Overlay::new(cut, &self.position));
        }
        self.echo = self.echo_of(&step);
        self.advance(&step);
        Ok(())
    }

    fn play(&mut self) -> Option<rules::Move> {
        let position = &self.position;
        if mover(position) != self.side {
            return None;
        }
        let echo =
            self.echo.take().and_then(|echo| position.legal(&position.name(&echo), self.side).ok());
        let keeps_the_win = |step: &Move| match &mut self.cut {
            Some(cut) => cut.survives(position, step),
            None => self.proof.known.mover_is_victim(&position.after(step), self.goal.later()),
        };
        let step = echo.into_iter().chain(position.moves(self.side)).find(keeps_the_win)?;
        self.advance(&step);
        Some(self.position.name(&step))
    }
}
