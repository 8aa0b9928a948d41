//! Choosing a geometry for the regions in hand, and keeping the engine built on it.

use rules::{Grid, placement::BYNUM};

use super::{
    bitboards::Bitboards,
    engine::{Engine, Purpose, Solve},
    rectangles::Rectangles,
};
use crate::{
    Budget, Stop,
    bits::{Bits, Wide},
    with_width,
};

/// The most cells that are played out one move at a time, each move a level of recursion.
const MOST_CELLS_IN_TREES: usize = 1 << 14;

struct Kept {
    purpose: Purpose,
    /// The largest rows and columns that it was built for.
    frame: (usize, usize),
    engine: Box<dyn Solve>,
}

/// The latest engine of each geometry. It is used again for as long as the questions fit it.
#[derive(Default)]
pub struct Engines {
    rectangles: Option<Kept>,
    bitboards: Option<Kept>,
}

impl Engines {
    /// An engine that can hold all of `regions`.
    pub fn fit(
        &mut self,
        purpose: Purpose,
        regions: &[Grid],
        budget: &Budget,
    ) -> Result<&dyn Solve, Stop> {
        let cells = || regions.iter().map(|grid| grid.squares().len()).sum::<usize>();
        if (purpose.misere || purpose.timed) && cells() > MOST_CELLS_IN_TREES {
            return Err(Stop::Beyond("the boards are too large to play out"));
        }
        let rectangles = *purpose.ruleset == BYNUM && regions.iter().all(Grid::is_empty);
        let slot = if rectangles { &mut self.rectangles } else { &mut self.bitboards };
        let holds = |kept: &Kept| regions.iter().all(|region| kept.engine.holds(region));

        let kept = match slot.take().filter(|kept| kept.purpose == purpose) {
            Some(kept) if holds(&kept) => kept,
            _ if rectangles => Kept {
                purpose,
                frame: (0, 0),
                engine: Box::new(Engine::new(Rectangles, purpose, budget)?),
            },
            old => {
                let old_frame = old.map(|kept| kept.frame);
                build(purpose, frame(regions), old_frame.unwrap_or_default(), budget)?
            }
        };
        let kept = slot.insert(kept);
        if holds(kept) { Ok(&*kept.engine) } else { Err(TOO_WIDE) }
    }
}

const TOO_WIDE: Stop = Stop::Beyond("a region is too large for the search to store");

/// The rows and columns that take each of `regions`, laid on its long side.
fn frame(regions: &[Grid]) -> (usize, usize) {
    regions.iter().fold((1, 1), |(rows, cols), grid| {
        (rows.max(grid.rows().min(grid.cols())), cols.max(grid.rows().max(grid.cols())))
    })
}

/// The narrowest engine for `frame`. If there is room it also takes the `old` frame, so that
/// questions of two shapes do not keep throwing out each other's table.
fn build(
    purpose: Purpose,
    frame: (usize, usize),
    old: (usize, usize),
    budget: &Budget,
) -> Result<Kept, Stop> {
    let bits = |(rows, cols): (usize, usize)| rows * (cols + 1) + usize::from(rows == 1);
    let both = (frame.0.max(old.0), frame.1.max(old.1));
    with_width!(bits(frame), B in [u64, u128, Wide<16>] => {
        let frame = if bits(both) <= B::WIDTH as usize { both } else { frame };
        let geometry = Bitboards::<B>::new(purpose.ruleset, purpose.misere, frame.0);
        Ok(Kept { purpose, frame, engine: Box::new(Engine::new(geometry, purpose, budget)?) })
    }, else Err(TOO_WIDE))
}
