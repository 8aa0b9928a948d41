//! Long boards of Domineering, cut into bands that the player to move loses one by one.

use proof::placement::{Goal, Sum, bands, mover};

use super::lemmas::Prover;
use crate::{
    placement::{move_limit::MoveLimit, questions::Questions},
    search::Stop,
};

/// The most cells of a band that is searched. A board with no more is not cut.
const BAND_CELLS: usize = 64;

impl<P: Sum, Q: Questions<P>> Prover<'_, P, Q> {
    /// Groups of bands that cover `position` and are known to be lost, as a proof writes them. The
    /// first may have filled cells, and the others are rectangles.
    pub fn bands(&mut self, position: &P) -> Result<Option<String>, Stop> {
        let free_in = |line| Some(position.of(vec![position.band(line..line + 1)?]).free_cells());
        if position.is_misere() || free_in(0).is_none() || position.free_cells() <= BAND_CELLS {
            return Ok(None);
        }
        let free = Vec::from_iter((0..).map_while(free_in));
        let (length, across) = (free.len(), free[free.len() - 1]);
        let head = length - free.iter().rev().take_while(|&&count| count == across).count();
        let tail = position.band(head..length).map(|band| position.of(vec![band]).spelling());
        if across == 0 || length < 2 * across || tail.is_none_or(|tail| tail.contains('#')) {
            return Ok(None);
        }
        let group = |widths: &[usize], mut from| bands(position, widths, &mut from);

        // For each length, the widths of the last group of some that make it up. Two squares cancel.
        let mut last = vec![None; length - head + 1];
        last[0] = Some([0, 0]);
        allow(&mut last, [across, across]);
        let mut heads = Vec::from_iter((head == 0).then_some(0));
        for width in 0..=BAND_CELLS / across {
            if width > 0 && last.get(width) == Some(&None) && self.loses(group(&[width], head))? {
                allow(&mut last, [width, 0]);
            }
            if head > 0 && width >= head && self.loses(group(&[width], 0))? {
                heads.push(width);
            }
            let Some(&first) = heads.iter().find(|&&it| last[length - it].is_some()) else {
                continue;
            };
            let (mut words, mut end) = (Vec::new(), 0);
            while end < length {
                let widths = if end < first { Some([first, 0]) } else { last[length - end] };
                let widths = Vec::from_iter(widths.into_iter().flatten().filter(|&it| it > 0));
                let Some(group) = bands(position, &widths, &mut end) else { return Ok(None) };
                self.meter.tick()?;
                self.victim(&group, Goal::Loses)?;
                words.push(Vec::from_iter(widths.iter().map(usize::to_string)).join("+"));
            }
            return Ok(Some(words.join(" ")));
        }
        Ok(None)
    }

    fn loses(&mut self, group: Option<P>) -> Result<bool, Stop> {
        let (Some(group), budget) = (group, self.meter.budget()) else { return Ok(false) };
        Ok(!self.engines.wins_within(&group, mover(&group), MoveLimit::UNLIMITED, budget)?)
    }
}

/// Lets any number of groups with these `widths` be used.
fn allow(last: &mut [Option<[usize; 2]>], widths: [usize; 2]) {
    let width = widths[0] + widths[1];
    for total in width..last.len() {
        last[total] = last[total].or(last[total - width].and(Some(widths)));
    }
}
