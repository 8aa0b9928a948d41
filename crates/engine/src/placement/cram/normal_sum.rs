//! A sum of regions in normal play: theorems first, and a search of what they leave.

use rules::{Cell, Grid, placement::Move};
use rustc_hash::FxHashMap;

use super::{engine::Engines, mirror::Mirror, part::Part, strip::Strip};
use crate::{
    Budget, Stop,
    placement::mirror::{least_flip, transposed},
};

/// The parts that matter to the nimber of a sum, with the hardest last.
pub struct NormalSum<'a> {
    parts: Vec<Part>,
    engines: &'a mut Engines,
    budget: &'a Budget,
}

impl<'a> NormalSum<'a> {
    /// The sum of `boards`, less what mirror play shows to be worth nothing.
    pub fn new(
        boards: &[Grid],
        engines: &'a mut Engines,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let (mut strips, mut hard) = (Vec::new(), Vec::new());
        for part in Part::all(boards, budget)? {
            budget.check()?;
            if Strip::of(part.grid()).is_some() {
                strips.push(part);
            } else if !matches!(Mirror::of(part.grid()), Mirror::Lost) {
                hard.push(part);
            }
        }
        strips.extend(without_twins(hard, budget)?);
        Ok(Self { parts: strips, engines, budget })
    }

    /// The nimber.
    pub fn nimber(mut self) -> Result<u32, Stop> {
        let parts = std::mem::take(&mut self.parts);
        parts.iter().try_fold(0, |sum, part| Ok(sum ^ self.nimber_of(part.grid())?))
    }

    /// A move to the nimber `goal`. There is one if the nimber is greater; if it is less, one may be
    /// missed. The hardest part is searched only as far as that needs.
    pub fn move_to(mut self, goal: u32) -> Result<Option<Move>, Stop> {
        let parts = std::mem::take(&mut self.parts);
        let Some((hardest, others)) = parts.split_last() else { return Ok(None) };
        let nimbers = others.iter().map(|part| self.nimber_of(part.grid()));
        let nimbers = nimbers.collect::<Result<Vec<_>, _>>()?;
        let wanted = nimbers.iter().fold(goal, |sum, nimber| sum ^ nimber);
        if let Some(cells) = self.move_in(hardest.grid(), wanted)? {
            return Ok(Some(hardest.step(cells)));
        }
        // So the hardest part's nimber is at most `wanted`. If it is less, another must be lowered.
        let excess = wanted ^ if wanted == 0 { 0 } else { self.nimber_of(hardest.grid())? };
        let Some((part, nimber)) = others.iter().zip(nimbers).find(|&(_, n)| n ^ excess < n) else {
            return Ok(None);
        };
        Ok(self.move_in(part.grid(), nimber ^ excess)?.map(|cells| part.step(cells)))
    }

    fn nimber_of(&mut self, grid: &Grid) -> Result<u32, Stop> {
        self.budget.check()?;
        match Strip::of(grid) {
            Some(strip) => Ok(strip.nimber()),
            None => self.engines.fitting(grid, self.budget)?.worth(grid, self.budget),
        }
    }

    fn move_in(&mut self, grid: &Grid, nimber: u32) -> Result<Option<Vec<Cell>>, Stop> {
        match (Strip::of(grid), Mirror::of(grid)) {
            (Some(strip), _) => Ok(strip.move_to(nimber)),
            (_, Mirror::WonBy(cells)) if nimber == 0 => Ok(Some(cells)),
            _ => {
                let engine = self.engines.fitting(grid, self.budget)?;
                engine.winning_move(grid, &[nimber], self.budget)
            }
        }
    }
}

/// `parts` less each pair of congruent ones, in which every move can be answered by its copy.
fn without_twins(parts: Vec<Part>, budget: &Budget) -> Result<Vec<Part>, Stop> {
    if parts.len() < 2 {
        return Ok(parts);
    }
    let (mut unpaired, mut kept) = (FxHashMap::default(), Vec::new());
    for part in parts {
        budget.check()?;
        let shape = least_flip(part.grid()).min(least_flip(&transposed(part.grid())));
        if let Some(twin) = unpaired.remove(&shape) {
            kept[twin] = None;
        } else {
            unpaired.insert(shape, kept.len());
            kept.push(Some(part));
        }
    }
    Ok(kept.into_iter().flatten().collect())
}
