//! Listing a position's moves, and weeding them with the table before any is searched.
//!
//! Most positions end here, on a move to a position known to be lost. The moves are made `N` at a
//! time, so that the bit work is shared and the table's cache misses overlap, and from the middle
//! outwards, since that is where the known winning moves are.

use super::{
    frame::Step,
    grundy::Values,
    lanes::Lanes,
    search::{Candidate, Convention, Question, Search},
    shape::{Shape, Shapes},
};
use crate::search::{Bits, Stop};

/// Takes the next moves that are legal in `shape` from `steps`: `N` of them, or all that are left.
#[inline(always)]
pub fn next_legal<B: Bits, const N: usize>(
    steps: &mut std::slice::Iter<Step<B>>,
    shape: Shape<B>,
) -> (Lanes<B, N>, [u32; N], usize) {
    let (mut taken, mut remoteness, mut count) = (Lanes::all(B::EMPTY), [0; N], 0);
    while count < N
        && let Some(step) = steps.next()
    {
        (taken.0[count], remoteness[count]) = (step.cells, step.remoteness);
        count += usize::from((step.cells & !shape.cells | step.hub & !shape.hubs).is_empty());
    }
    (taken, remoteness, count)
}

impl<B: Bits, C: Convention<B>, const N: usize> Search<'_, '_, B, C, N> {
    /// Returns the cells taken by a move that is known to win, or else lists the moves that leave
    /// an unknown value.
    #[inline(always)]
    pub fn list_candidates(
        &mut self,
        parent: &Question<B, C>,
        values: &mut Values,
    ) -> Result<Option<B>, Stop> {
        let (shared, frame) = (self.shared, self.frame);
        let mut steps = frame.steps.iter();
        while steps.len() > 0 {
            let (taken, remoteness, count) = next_legal::<B, N>(&mut steps, parent.region);
            let (shapes, lone_hubs) = Shapes::all(parent.region).within(!taken).simplified(frame);
            let regions = shapes.first_regions(frame);
            let names = regions.names(frame);
            let first = self.candidates.len();
            for lane in 0..count.min(N) {
                // In both conventions, a heap of one added to a heap flips its lowest bit.
                let heap = parent.heap ^ (lone_hubs.0[lane].count() % 2);
                let (region, name) = (regions.lane(lane), names.lane(lane));
                let mut question = Question { region, name, heap, aside: parent.aside };
                let mut pending = shapes.lane(lane).within(!region.cells);
                if !pending.is_empty() || region.size() <= C::SMALL {
                    pending = self.keep_largest(&mut question, pending)?;
                }
                shared.settled.prefetch(&question.key());
                let (taken, remoteness) = (taken.0[lane], remoteness[lane]);
                self.candidates.push(Candidate { question, pending, taken, remoteness });
            }
            if let Some(taken) = self.weed(first, parent.heap, values) {
                return Ok(Some(taken));
            }
        }
        let first = self.candidates.len();
        for (aside, worth) in shared.convention.moves_aside(parent.aside) {
            let mut question = Question { aside, ..*parent };
            shared.convention.add(&mut question, worth, self.meter)?;
            shared.settled.prefetch(&question.key());
            let (pending, taken, remoteness) = Default::default();
            self.candidates.push(Candidate { question, pending, taken, remoteness });
        }
        Ok(self.weed(first, parent.heap, values))
    }

    /// Makes the largest of its region and `others` the question's region, and adds the worths of
    /// the rest. Returns those whose worths are not known.
    #[inline(always)]
    fn keep_largest(
        &mut self,
        question: &mut Question<B, C>,
        mut others: Shape<B>,
    ) -> Result<Shape<B>, Stop> {
        let mut pending = Shape::default();
        loop {
            let (mut region, mut name) = match others.split_off(self.frame) {
                Some(region) => (region, region.name(self.frame)),
                None if (1..=C::SMALL).contains(&question.region.size()) => Default::default(),
                None => return Ok(pending),
            };
            if region.is_empty() || region.size() > question.region.size() {
                std::mem::swap(&mut region, &mut question.region);
                std::mem::swap(&mut name, &mut question.name);
            }
            match C::known_worth(self.shared, name) {
                Some(worth) => self.shared.convention.add(question, worth, self.meter)?,
                None => pending = pending.with(region),
            }
        }
    }

    /// Looks for a known win among the candidates from `first` on, and queues those whose values
    /// are not known. The position has none of its options' values.
    #[inline(always)]
    fn weed(&mut self, first: usize, heap: u32, values: &mut Values) -> Option<B> {
        for (index, candidate) in self.candidates.iter().enumerate().skip(first) {
            let question = &candidate.question;
            match self.shared.value(question) {
                Some(value) if candidate.pending.is_empty() => {
                    if value == question.heap {
                        return Some(candidate.taken);
                    }
                    if C::shifts_values(heap ^ question.heap) {
                        *values = values.without(value ^ heap ^ question.heap);
                    }
                }
                _ => self.queue.push((0, index as u32)),
            }
        }
        None
    }
}
