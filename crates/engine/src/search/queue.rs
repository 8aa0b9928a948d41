//! How threads share out the moves of a position.
//!
//! A thread puts off a move that another is searching, and comes back to it last, when its answer is
//! usually in the table. This is Weill's ABDADA.

use smallvec::SmallVec;

use super::{
    budget::Meter,
    race::{Busy, Mark, enter},
};

/// The moves of one position, by index, in the order in which this thread tries them.
///
/// ```
/// use gridproof_engine::search::{Budget, Key, MoveQueue};
///
/// let (budget, children) = (Budget::new(1, 0), [7_u64, 8, 9]);
/// let (mut queue, mut searched) = (MoveQueue::new(&budget.meter(), children.len()), Vec::new());
/// while let Some(index) = queue.next() {
///     if !queue.puts_off(|| children[index].mixed()) {
///         searched.push(children[index]);
///     }
/// }
/// assert_eq!(searched, children);
/// ```
pub struct MoveQueue<'a> {
    busy: Option<&'a Busy>,
    moves: usize,
    eldest: usize,
    /// How many were handed out, counting twice those that were put off.
    handed_out: usize,
    put_off: SmallVec<[u32; 4]>,
    mark: Mark<'a>,
}

impl<'a> MoveQueue<'a> {
    /// A queue of so many moves, of which the likeliest to win must come first.
    #[inline(always)]
    pub fn new(meter: &Meter<'a>, moves: usize) -> Self {
        let (put_off, mark) = Default::default();
        Self { busy: meter.busy(), moves, eldest: 1, handed_out: 0, put_off, mark }
    }

    /// Never puts off the first `count` moves, in place of the first one. If one of them wins, no
    /// other is needed, and threads that parted sooner would each prove a different win.
    #[inline(always)]
    #[must_use]
    pub const fn eldest(mut self, count: usize) -> Self {
        self.eldest = count;
        self
    }

    /// Ignores the other threads unless the position `is_large` enough to be worth a mark.
    #[inline(always)]
    #[must_use]
    pub fn shared_if(mut self, is_large: bool) -> Self {
        self.busy = self.busy.filter(|_| is_large);
        self
    }

    /// Whether other threads may be at work on these moves.
    #[inline(always)]
    pub const fn is_shared(&self) -> bool {
        self.busy.is_some()
    }

    /// Puts off the move that was last handed out, if another thread is inside the position that it
    /// leads to, whose `hash` is given. No move is put off twice.
    #[inline(always)]
    pub fn puts_off(&mut self, hash: impl FnOnce() -> u64) -> bool {
        let index = self.handed_out - 1;
        match enter(self.busy, hash, (self.eldest..self.moves).contains(&index)) {
            Some(mark) => self.mark = mark,
            None => {
                self.put_off.push(index as u32);
                return true;
            }
        }
        false
    }
}

impl Iterator for MoveQueue<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        self.mark = Mark::default();
        let index = match self.handed_out.checked_sub(self.moves) {
            None => self.handed_out,
            Some(turn) => *self.put_off.get(turn)? as usize,
        };
        self.handed_out += 1;
        Some(index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::{budget::Budget, race::Race};

    #[test]
    fn a_busy_move_comes_last_unless_it_is_among_the_eldest() {
        let (budget, race) = (Budget::new(2, 0), Race::default());
        race.busy.get_or_init(Busy::default);
        let meter = budget.racing_meter(1, &race, None);
        let hash = |index: usize| (index as u64) << 32;
        let order = |mut queue: MoveQueue| {
            let mut searched = Vec::new();
            while let Some(index) = queue.next() {
                searched.extend((!queue.puts_off(|| hash(index))).then_some(index));
            }
            searched
        };
        let held = [0, 1, 3].map(|index| meter.enter(|| hash(index), true));
        assert_eq!(order(MoveQueue::new(&meter, 5)), [0, 2, 4, 1, 3]);
        assert_eq!(order(MoveQueue::new(&meter, 5).eldest(2)), [0, 1, 2, 4, 3]);
        assert_eq!(order(MoveQueue::new(&meter, 5).shared_if(false)), [0, 1, 2, 3, 4]);
        drop(held);
        assert_eq!(order(MoveQueue::new(&meter, 5)), [0, 1, 2, 3, 4]);
    }
}
