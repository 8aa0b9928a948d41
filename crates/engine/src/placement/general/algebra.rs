//! Summaries of regions, and the arithmetic that combines them.
//!
//! A summary keeps just enough of a position to stand in for it in every sum: a nimber, a partisan
//! value, or where neither will do, the game tree.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rules::placement::Side;

use super::{partisan::Partisan, trees::Trees};
use crate::Stop;

/// The name of a summary, below 2^31. Threads share names, so they may stand in table keys.
pub type Summary = u32;

/// The summary of a position with no moves, in every algebra.
pub const NOTHING: Summary = 0;

/// One kind of summary.
pub enum Algebra {
    /// Impartial games in normal play. A summary is the nimber itself.
    Nimbers,
    /// Partisan games in normal play.
    Values(Partisan),
    /// Misère play, and play against a clock.
    Trees(Trees),
}

impl Algebra {
    fn apply(&mut self, operation: Operation, a: Summary, b: Summary) -> Result<u32, Stop> {
        match (self, operation) {
            (Self::Nimbers, Operation::Sum) => Ok(a ^ b),
            (Self::Nimbers, Operation::Negative) => Ok(a),
            (Self::Nimbers, Operation::Wins(_)) => Ok((a != b).into()),
            (Self::Values(values), Operation::Sum) => values.sum(a, b),
            (Self::Values(values), Operation::Negative) => values.negative(a),
            (Self::Values(values), Operation::Wins(side)) => values.wins(a, b, side).map(u32::from),
            (Self::Trees(trees), Operation::Sum) => trees.sum(a, b),
            (Self::Trees(trees), Operation::Negative) => trees.negative(a),
            (Self::Trees(_), Operation::Wins(_)) => unreachable!("a sum of trees is played out"),
        }
    }
}

#[derive(Clone, Copy)]
enum Operation {
    Sum,
    Negative,
    Wins(Side),
}

/// One thread's access to the shared algebra. It remembers results, and so seldom takes the lock.
pub struct Ledger<'a> {
    algebra: &'a Mutex<Algebra>,
    /// Direct-mapped: an operation with its operands, and the result. No question is 0.
    recent: Vec<(u64, u32)>,
}

impl<'a> Ledger<'a> {
    /// A ledger that remembers `2^bits` results.
    pub fn new(algebra: &'a Mutex<Algebra>, bits: u32) -> Self {
        Self { algebra, recent: vec![(0, 0); 1 << bits] }
    }

    pub fn lock(&self) -> MutexGuard<'a, Algebra> {
        self.algebra.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline(always)]
    pub fn sum(&mut self, a: Summary, b: Summary) -> Result<Summary, Stop> {
        if a == NOTHING || b == NOTHING { Ok(a | b) } else { self.ask(Operation::Sum, a, b) }
    }

    /// The same position with the sides exchanged.
    #[inline(always)]
    pub fn negative(&mut self, a: Summary) -> Result<Summary, Stop> {
        if a == NOTHING { Ok(a) } else { self.ask(Operation::Negative, a, NOTHING) }
    }

    /// Whether `side`, to move, wins the sum of two nimbers or two values.
    #[inline(always)]
    pub fn wins(&mut self, a: Summary, b: Summary, side: Side) -> Result<bool, Stop> {
        Ok(self.ask(Operation::Wins(side), a, b)? != 0)
    }

    /// The summary of a position whose options have these summaries, Vertical's first.
    pub fn game(&mut self, options: &[Vec<Summary>; 2]) -> Result<Summary, Stop> {
        match &mut *self.lock() {
            Algebra::Nimbers => {
                Ok(crate::placement::mex(options[0].iter().map(|&n| n.into())) as Summary)
            }
            Algebra::Values(values) => values.game(options),
            Algebra::Trees(trees) => trees.game(options),
        }
    }

    /// Fills `options` with what `side` can move `a` to.
    pub fn options(
        &mut self,
        a: Summary,
        side: Side,
        options: &mut Vec<Summary>,
    ) -> Result<(), Stop> {
        options.clear();
        if a != NOTHING {
            match &mut *self.lock() {
                Algebra::Nimbers => options.extend(0..a),
                Algebra::Values(values) => values.options(a, side, options)?,
                Algebra::Trees(trees) => trees.options(a, side, options)?,
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn ask(&mut self, operation: Operation, a: Summary, b: Summary) -> Result<u32, Stop> {
        let code = match operation {
            Operation::Sum => 0,
            Operation::Negative => 1,
            Operation::Wins(side) => 2 + side as u64,
        };
        let question = code << 62 | u64::from(a) << 31 | u64::from(b);
        let slot = (question.wrapping_mul(0x9e37_79b9_7f4a_7c15)
            >> (64 - self.recent.len().ilog2())) as usize;
        if self.recent[slot].0 != question {
            self.recent[slot] = (question, self.lock().apply(operation, a, b)?);
        }
        Ok(self.recent[slot].1)
    }
}
