//! Why a packing game ends as it does.

use proof::placement::nimbers_add;
use rules::{Asks, packing::Position, placement::Placement};

use super::{mirror, solver::Solver};
use crate::{
    Solution, ValuedRegion,
    placement::questions::Questions,
    search::{Budget, Stop},
};

/// Names the mirror where it gives the answer; and if `asks` wants an explanation, adds the regions
/// with their values.
pub fn add(
    solver: &mut Solver,
    position: &Position,
    asks: Asks,
    solution: &mut Solution,
    budget: &Budget,
) -> Result<(), Stop> {
    if position.misere {
        return Ok(());
    }
    let (regions, essence) = (position.regions(), mirror::essence(position));
    let by_mirror = match mirror::opening(&essence) {
        Some(step) => Some(format!(
            "After {} the position is symmetric and no move meets its own image, so the first player answers each move with its image.",
            position.name(&step)
        )),
        None => (essence.free_cells() == 0 && !regions.is_empty()).then(|| {
            "The position is symmetric and no move meets its own image, so whoever moves second answers each move with its image.".into()
        }),
    };
    // The one region of a searched position has a value that tells no more than the winner does.
    let has_sum = asks.explain && by_mirror.is_none() && (regions.len() > 1 || asks.value);
    solution.why.extend(by_mirror);
    if !has_sum {
        return Ok(());
    }
    let valued = |cells: Vec<usize>| {
        let alone = position.only(cells.iter().copied());
        Ok(ValuedRegion {
            cells: cells.iter().map(|&cell| position.lists.name(&[cell])).collect(),
            nimber: nimbers_add(position).then(|| solver.nimber(&alone, budget)).transpose()?,
            value: position.is_partisan().then(|| solver.value(&alone, budget)).transpose()?,
        })
    };
    match regions.into_iter().map(valued).collect() {
        Ok(regions) => solution.regions = regions,
        Err(Stop::Cancelled) => return Err(Stop::Cancelled),
        Err(stop) => solution.notes.push(format!("The regions have no values here: {stop}.")),
    }
    Ok(())
}
