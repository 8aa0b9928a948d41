//! Proofs of avoidance: a table of moves by exact position, up to symmetry.
//!
//! An extra stone is a burden in this game, so no lemma speaks for a position but its own. The
//! number of free cells tells whose turn it is and how much time is left.

use std::collections::HashMap;

use rules::{
    Move, Square,
    achievement::{Board, Side},
};

use super::{
    Goal, Task, index,
    symmetry::{Symmetry, moved},
    through,
};
use crate::{Limits, Line, Reader, Rejection, Words};

/// The checked moves of one proof.
pub struct Table {
    /// The question.
    pub board: Board,
    /// What they show.
    pub tasks: Vec<Task>,
    through: Vec<Vec<usize>>,
    /// The symmetries by which they are looked up.
    pub symmetries: Vec<Symmetry>,
    /// For each position, a move by which the mover carries out his task.
    pub moves: HashMap<Vec<Square>, usize>,
}

fn free(squares: &[Square]) -> impl Iterator<Item = usize> {
    (0..squares.len()).filter(|&cell| squares[cell] == Square::Free)
}

impl Table {
    pub(super) fn check(
        board: &Board,
        tasks: Vec<Task>,
        reader: &mut Reader,
    ) -> Result<Self, Rejection> {
        let through = through(board.sets(Side::O), board.squares().len());
        let (symmetries, moves) = Default::default();
        let mut table = Self { board: board.clone(), tasks, through, symmetries, moves };
        while let Some(line) = reader.line()? {
            let mut words = line.words();
            match words.word("a keyword")? {
                "symmetry" => {
                    table.symmetries.push(Symmetry::read(board, &line, words, &reader.limits)?)
                }
                "move" => table.read_move(&line, words, &reader.limits)?,
                _ => return Err(line.reject("a line starts with move or symmetry")),
            }
        }
        for &task in &table.tasks {
            if !table.shows(task, board, &reader.limits)? {
                return Err(task.unproved(board));
            }
        }
        Ok(table)
    }

    /// Whether the moves carry out `task` from `board`.
    fn shows(&self, task: Task, board: &Board, limits: &Limits) -> Result<bool, Rejection> {
        let mut squares = board.squares().to_vec();
        match task.outcome(board, self.plies_left(task, &squares)) {
            Some(reached) => Ok(reached),
            None if board.mover() == task.hero => self.is_known(task, &squares, limits),
            None => Ok(self.escape(task, &mut squares, limits)?.is_none()),
        }
    }

    /// Whether they carry out the mover's task after his move `step`.
    pub(crate) fn keeps(&self, step: &Move, limits: &Limits) -> Result<bool, Rejection> {
        let begun = Task::begun(&self.tasks, &self.board, step);
        begun.map_or(Ok(false), |(task, after)| self.shows(task, &after, limits))
    }

    fn read_move(
        &mut self,
        line: &Line,
        mut words: Words,
        limits: &Limits,
    ) -> Result<(), Rejection> {
        let size = self.board.squares().len();
        limits.keep(2 * size + 160)?;
        let square = |symbol| {
            [Square::O, Square::X, Square::Filled, Square::Free].get("OX#.".find(symbol)?).copied()
        };
        let picture: Option<Vec<_>> =
            words.word("a picture")?.chars().take(size + 1).map(square).collect();
        let picture = (picture.filter(|squares| squares.len() == size)).ok_or_else(|| {
            line.reject(format!("a picture is {size} of the marks O, X, # and ."))
        })?;
        let cell = index(line, words.word("a cell")?, size, "a cell")?;
        words.finish()?;

        let is_task = |task: &&Task| Some(task.hero) == self.mover(&picture);
        let task = *self
            .tasks
            .iter()
            .find(is_task)
            .ok_or_else(|| line.reject("the claim needs no move here"))?;
        let mut after = picture.clone();
        if std::mem::replace(&mut after[cell], task.hero.stone()) != Square::Free
            || self.completes(&after, cell)
        {
            return Err(line.reject(format!("cell {cell} is not free, or loses at once")));
        } else if task.goal == Goal::Win && self.plies_left(task, &after) == 0 {
            return Err(line.reject("the game or the time runs out"));
        } else if let Some(reply) = self.escape(task, &mut after, limits)? {
            return Err(line.reject(format!("no earlier line answers the reply {reply}")));
        }
        self.moves.insert(picture, cell);
        Ok(())
    }

    /// Whose turn it is, unless the position has more free cells than the question's.
    fn mover(&self, squares: &[Square]) -> Option<Side> {
        let played = free(self.board.squares()).count().checked_sub(free(squares).count())?;
        Some(if played % 2 == 0 { self.board.mover() } else { self.board.mover().opponent() })
    }

    /// The plies until the board is full, or the defender has answered the attacker's last turn.
    fn plies_left(&self, task: Task, squares: &[Square]) -> usize {
        let at_start = free(self.board.squares()).count();
        let waits = usize::from(self.board.mover() != task.attacker());
        let spare = task.turns.map_or(0, |turns| at_start.saturating_sub(2 * turns + waits));
        free(squares).count().saturating_sub(spare)
    }

    /// Whether the stone on `cell` is part of a whole set.
    fn completes(&self, squares: &[Square], cell: usize) -> bool {
        let is_whole = |&set: &usize| {
            self.board.sets(Side::O)[set].iter().all(|&at| squares[at] == squares[cell])
        };
        self.through[cell].iter().any(is_whole)
    }

    /// Whether the hero defends, and has too few moves left to complete any set.
    fn is_safe(&self, task: Task, squares: &[Square]) -> bool {
        let moves = (self.plies_left(task, squares)
            + usize::from(self.mover(squares) == Some(task.hero)))
            / 2;
        let is_far = |set: &Vec<usize>| {
            set.iter().any(|&cell| squares[cell] == task.hero.opponent().stone())
                || set.iter().filter(|&&cell| squares[cell] != task.hero.stone()).count() > moves
        };
        task.goal == Goal::Hold && self.board.sets(task.hero).iter().all(is_far)
    }

    /// Whether the hero, who is to move, is known to succeed.
    fn is_known(&self, task: Task, squares: &[Square], limits: &Limits) -> Result<bool, Rejection> {
        Ok(self.is_safe(task, squares) || self.look_up(squares, limits)?.is_some())
    }

    /// An enemy move that neither loses at once nor leads to a known position.
    fn escape(
        &self,
        task: Task,
        squares: &mut [Square],
        limits: &Limits,
    ) -> Result<Option<usize>, Rejection> {
        if self.is_safe(task, squares) {
            return Ok(None);
        }
        for reply in free(squares).collect::<Vec<_>>() {
            limits.tick()?;
            squares[reply] = task.hero.opponent().stone();
            let is_met = self.completes(squares, reply) || self.is_known(task, squares, limits)?;
            squares[reply] = Square::Free;
            if !is_met {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    /// The move of the line for this position, or for an image of it.
    pub fn look_up(&self, squares: &[Square], limits: &Limits) -> Result<Option<usize>, Rejection> {
        if let Some(&cell) = self.moves.get(squares) {
            return Ok(Some(cell));
        }
        for symmetry in &self.symmetries {
            limits.tick()?;
            if let Some(cell) = self.moves.get(&moved(squares, &symmetry.cells)) {
                return Ok(symmetry.cells.iter().position(|image| image == cell));
            }
        }
        Ok(None)
    }
}
