//! Why a packing game ends as it does.

use rules::{Asks, packing::Position, placement::Placement};

use super::{dominoes::Dominoes, mirror, solver::Solver};
use crate::{
    Solution, ValuedRegion,
    placement::{
        self,
        questions::Questions,
        reasons::{conclude, searched, unless_beyond},
        sum_in_words::sum_in_words,
    },
    search::{Budget, Stop},
};

/// A region with no more moves, of both sides together, is valued in a moment.
const MOST_PIECES: usize = 32;

/// Notes the mirror, if it left nothing to search; and explains `solution`, if asked.
pub fn add(
    solver: &mut Solver,
    position: &Position,
    asks: Asks,
    solution: &mut Solution,
    budget: &Budget,
) -> Result<(), Stop> {
    if !position.is_partisan()
        && let Some(cram) = Dominoes::of(position)
    {
        return placement::explain::add(&mut solver.tuned, &cram.position, asks, solution, budget);
    }
    let mirror = by_mirror(position);
    let is_searched = mirror.is_none() && position.pieces().next().is_some();
    solution.notes.extend(mirror.clone());
    if !asks.explain {
        return Ok(());
    }
    solution.why.extend(mirror);
    let ended =
        if position.misere { Ok(()) } else { add_regions(solver, position, solution, budget) };
    // The value of a lone region is no reason, but a sum of values is.
    if is_searched && solution.why.len() < 2 {
        solution.why.push(searched(position, solution));
    }
    conclude(ended, asks, solution)
}

fn by_mirror(position: &Position) -> Option<String> {
    let essence = mirror::essence(position);
    if let Some(step) = mirror::opening(&essence) {
        if position.after(&step).pieces().next().is_none() {
            return Some(format!("After {} no move is left.", position.name(&step)));
        }
        return Some(format!(
            "After {} the position is symmetric and no move meets its own image, so the first player \
             answers each move with its image.",
            position.name(&step)
        ));
    }
    let cancels = essence.free_cells() == 0 && position.pieces().next().is_some();
    cancels.then(|| {
        "The position is symmetric and no move meets its own image, so whoever moves second answers \
         each move with its image."
            .into()
    })
}

/// Adds every region, with its value if that is quick to find; and if all have one, how they add up.
fn add_regions(
    solver: &mut Solver,
    position: &Position,
    solution: &mut Solution,
    budget: &Budget,
) -> Result<(), Stop> {
    let (regions, is_partisan) = (position.regions(), position.is_partisan());
    let is_known =
        regions.len() == 1 && (solution.value.is_some() || solution.verdict.nimber.is_some());
    for cells in regions {
        let alone = position.only(cells.iter().copied());
        let cells = cells.iter().map(|&cell| position.lists.name(&[cell])).collect();
        let mut region = ValuedRegion { cells, nimber: None, value: None };
        if is_known
            || alone.pieces().count() <= MOST_PIECES
            || mirror::essence(&alone).free_cells() == 0
        {
            if is_partisan {
                region.value = unless_beyond(solver.value(&alone, budget))?;
            } else {
                region.nimber = unless_beyond(solver.nimber(&alone, budget))?;
            }
        }
        solution.regions.push(region);
    }
    let regions = Vec::from_iter(&solution.regions);
    if !regions.is_empty() && regions.iter().all(|it| it.nimber.is_some() || it.value.is_some()) {
        let total = is_partisan.then(|| solver.value(position, budget)).transpose()?;
        solution.why.extend(sum_in_words(position, &regions, total.as_ref()));
    }
    Ok(())
}
