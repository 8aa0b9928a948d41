//! A sum of regions in normal play: theorems first, and a search of what they leave.

use rules::{
    Cell, Grid,
    placement::{CRAM, Move},
};

use super::{engine::Engines, strip::Strip};
use crate::{
    placement::{
        mirror::{self, Reduced},
        part::Part,
    },
    search::{Budget, Stop},
};

/// The parts that matter to the nimber of a sum, with the hardest last.
pub struct NormalSum<'a> {
    parts: Vec<Part<'a>>,
    engines: &'a mut Engines,
    budget: &'a Budget,
}

impl<'a> NormalSum<'a> {
    /// The sum of `boards`, less what mirror play shows to be worth nothing.
    pub fn new(
        boards: &'a [Grid],
        engines: &'a mut Engines,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let mut parts = Reduced::new(&CRAM, boards, budget)?.parts;
        parts.sort_by_cached_key(|part| Strip::of(&part.grid).is_none());
        Ok(Self { parts, engines, budget })
    }

    /// The nimber.
    pub fn nimber(mut self) -> Result<u32, Stop> {
        let parts = std::mem::take(&mut self.parts);
        parts.iter().try_fold(0, |sum, part| Ok(sum ^ self.nimber_of(&part.grid)?))
    }

    /// A move to the nimber `goal`. There is one if the nimber is greater; if it is less, one may be
    /// missed. The hardest part is searched only as far as that needs.
    pub fn move_to(mut self, goal: u32) -> Result<Option<Move>, Stop> {
        let parts = std::mem::take(&mut self.parts);
        let Some((hardest, others)) = parts.split_last() else { return Ok(None) };
        let nimbers = others.iter().map(|part| self.nimber_of(&part.grid));
        let nimbers = nimbers.collect::<Result<Vec<_>, _>>()?;
        let wanted = nimbers.iter().fold(goal, |sum, nimber| sum ^ nimber);
        if let Some(cells) = self.move_in(hardest, wanted)? {
            return Ok(Some(hardest.step(cells)));
        }
        // So the hardest part's nimber is at most `wanted`. If it is less, another must be lowered.
        let excess = wanted ^ if wanted == 0 { 0 } else { self.nimber_of(&hardest.grid)? };
        let Some((part, nimber)) = others.iter().zip(nimbers).find(|&(_, n)| n ^ excess < n) else {
            return Ok(None);
        };
        Ok(self.move_in(part, nimber ^ excess)?.map(|cells| part.step(cells)))
    }

    fn nimber_of(&mut self, grid: &Grid) -> Result<u32, Stop> {
        self.budget.check()?;
        match Strip::of(grid) {
            Some(strip) => Ok(strip.nimber()),
            None => self.engines.fitting(grid, self.budget)?.worth(grid, self.budget),
        }
    }

    /// A move that leaves `nimber` of `part`. Mirror play comes first, as the easiest to teach.
    fn move_in(&mut self, part: &Part, nimber: u32) -> Result<Option<Vec<Cell>>, Stop> {
        let (grid, budget) = (&*part.grid, self.budget);
        if nimber == 0
            && let Some(cells) = mirror::opening_in(&CRAM, part, budget)?
        {
            return Ok(Some(cells));
        }
        match Strip::of(grid) {
            Some(strip) => Ok(strip.move_to(nimber)),
            None => self.engines.fitting(grid, budget)?.winning_move(grid, &[nimber], budget),
        }
    }
}
