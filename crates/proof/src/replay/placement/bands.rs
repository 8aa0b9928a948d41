//! Playing Domineering on a board that is cut into bands: each group of them is a game of its own.

use std::{collections::HashMap, sync::Arc};

use check::placement::{Checked, Goal, Start, bands};
use rules::{
    Cell, Game, InputError, Move,
    placement::{self, Position, Side},
};

use super::Replay;
use crate::strategy::{Strategy, out_of_turn};

pub struct Bands {
    proof: Arc<Checked<Position>>,
    position: Position,
    victim: Side,
    /// The board as it was cut.
    whole: Position,
    /// Where each group begins, and the widths of its bands.
    groups: Vec<(usize, Vec<usize>)>,
    /// The games of the groups in which there has been a move.
    begun: HashMap<usize, Replay<Position>>,
    next: Option<Move>,
}

impl Bands {
    pub fn new(
        proof: Arc<Checked<Position>>,
        Start { obligation, opening, .. }: &Start<Position>,
        groups: &[Vec<usize>],
    ) -> Option<Self> {
        let (position, victim) = (obligation.start.clone(), obligation.victim);
        let (mut whole, mut end) = (position.clone(), 0);
        opening.iter().try_for_each(|step| whole.make_move(step)).ok()?;
        let place = |widths: &Vec<usize>| {
            let start = end;
            end += widths.iter().sum::<usize>();
            (start, widths.clone())
        };
        let (groups, next) = (groups.iter().map(place).collect(), opening.clone());
        Some(Self { proof, position, victim, whole, groups, begun: HashMap::new(), next })
    }

    /// The answer to a move of the victim's, from the game of its group.
    fn answer(&mut self, cells: &[Cell]) -> Option<Move> {
        let victim = self.victim;
        let at = if victim == Side::Vertical { cells[0].col } else { cells[0].row };
        let (from, widths) = &self.groups[self.groups.partition_point(|it| it.0 <= at) - 1];
        let start = |board: usize| from + widths[..board].iter().sum::<usize>();
        let shifted = |cells: &[Cell], steps| {
            let (down, right) = victim.opponent().along(steps);
            cells.iter().map(|cell| cell.shifted(down, right)).collect::<Option<Vec<_>>>()
        };

        let group = bands(&self.whole, widths, &mut from.clone())?;
        let begin = || Replay::new(self.proof.clone(), group, victim.opponent(), Goal::Loses);
        let game = self.begun.entry(*from).or_insert_with(begin);
        let board = (0..widths.len()).rfind(|&board| start(board) <= at)?;
        let step = placement::Move { board, cells: shifted(cells, -(start(board) as isize))? };
        game.opponent_plays(&game.position.name(&step)).ok()?;
        let Move::Cells { board, cells } = game.play()? else { return None };
        shifted(&cells, start(board.unwrap_or(0)) as isize).map(Move::of_cells)
    }
}

impl Strategy for Bands {
    fn opponent_plays(&mut self, step: &Move) -> Result<(), InputError> {
        if self.position.mover != Some(self.victim) {
            return Err(out_of_turn(step));
        }
        self.position.make_move(step)?;
        self.next = self.answer(step.cells());
        Ok(())
    }

    fn play(&mut self) -> Option<Move> {
        self.next.take().filter(|step| self.position.make_move(step).is_ok())
    }
}
