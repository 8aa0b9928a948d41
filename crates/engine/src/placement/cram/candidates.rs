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
use crate::{Stop, bits::Bits};

/// What each cell that a move leaves counts against it, on the scale of remoteness.
const PER_CELL: i32 = 16;
/// The same for each small value that the position left may still have.
const PER_VALUE: i32 = 4;
/// The same again for each of those below the value wanted.
const PER_SMALLER_VALUE: i32 = 8;
/// The remoteness of a move aside.
const ASIDE: i32 = 0;

/// Takes the next moves that are legal in `shape` from `steps`: `N` of them, or all that are left.
#[inline(always)]
pub fn next_legal<B: Bits, const N: usize>(
    steps: &mut std::slice::Iter<Step<B>>,
    shape: Shape<B>,
) -> (Lanes<B, N>, [i32; N], usize) {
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
    /// Returns the cells taken by a move that is known to win, or else lists all that may.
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
            let mut options = [(*parent, Shape::default()); N];
            for (lane, (question, pending)) in options.iter_mut().enumerate().take(count) {
                (question.region, question.name) = (regions.lane(lane), names.lane(lane));
                // In both conventions, a heap of one added to a heap flips its lowest bit.
                question.heap ^= lone_hubs.0[lane].count() % 2;
                let others = shapes.lane(lane).within(!question.region.cells);
                if !others.is_empty() || question.region.size() <= C::SMALL {
                    *pending = self.keep_largest(question, others)?;
                }
                shared.table.prefetch(&question.key());
            }
            for (lane, &(question, pending)) in options.iter().enumerate().take(count) {
                let candidate = Candidate { question, pending, taken: taken.0[lane] };
                if self.weigh(candidate, remoteness[lane], parent.heap, values) {
                    return Ok(Some(taken.0[lane]));
                }
            }
        }
        for (aside, worth) in shared.convention.moves_aside(parent.aside) {
            let mut question = Question { aside, ..*parent };
            shared.convention.add(&mut question, worth, self.meter)?;
            let candidate = Candidate { question, pending: Shape::default(), taken: B::EMPTY };
            if self.weigh(candidate, ASIDE, parent.heap, values) {
                return Ok(Some(B::EMPTY));
            }
        }
        Ok(None)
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

    /// Says whether a move is known to win, and lists it if it is not known to lose either.
    #[inline(always)]
    fn weigh(
        &mut self,
        candidate: Candidate<B, C>,
        remoteness: i32,
        heap: u32,
        values: &mut Values,
    ) -> bool {
        let question = &candidate.question;
        let known = self.shared.known(question);
        if candidate.pending.is_empty() {
            // The position has none of its options' values.
            if let Some(value) = known.exact()
                && C::shifts_values(heap ^ question.heap)
            {
                *values = values.without(value ^ heap ^ question.heap);
            }
            if let Some(lost) = known.settles(question.heap) {
                return lost;
            }
        }
        // Small positions are cheap to settle, and one that has shed other values, above all
        // smaller ones, is likelier to have the one wanted.
        let size =
            if known.exact().is_some() { candidate.pending.size() } else { question.region.size() };
        let size = size + self.shared.convention.size_aside(question.aside);
        let doubt = PER_VALUE * known.up_to(7).count() as i32
            + PER_SMALLER_VALUE * known.up_to(question.heap).count() as i32;
        let score = PER_CELL * size as i32 + remoteness + doubt;
        self.order.push(i64::from(score) << 32 | self.candidates.len() as i64);
        self.candidates.push(candidate);
        false
    }
}
