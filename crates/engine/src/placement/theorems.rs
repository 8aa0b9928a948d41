//! Naming the theorems that answer a position with no search.

use rules::placement::{CRAM, Position, Side};

use super::{
    cram::{CramStrips, Strip},
    domineering,
    mirror::{self, Reduced},
    part::Part,
    route::is_normal_domineering,
};
use crate::search::{Budget, Stop};

/// What theorems say of a position.
#[derive(Default)]
pub struct Theorems {
    /// A sentence or two on each that applies.
    pub sentences: Vec<String>,
    /// Whether together they give the winner.
    pub are_enough: bool,
}

impl Theorems {
    /// The theorems for `position`, which `domineering` has just solved if that is its game.
    pub fn of(
        position: &Position,
        domineering: &mut domineering::Solver,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        if let Some(sentence) = no_move(position) {
            return Ok(Self { sentences: vec![sentence], are_enough: true });
        } else if position.misere || position.proviso.no_echo {
            return Ok(Self::default());
        }
        let sum = Reduced::new(position.ruleset, &position.boards, budget)?;
        let mut sentences = cancelled(&sum, position.ruleset.partisan);
        let rest = if sum.parts.is_empty() {
            Some(Vec::new())
        } else if position.proviso.binds() {
            return Ok(Self::default());
        } else if is_normal_domineering(position) {
            match count_of_moves(&sum.parts) {
                Some(sentence) => Some(vec![sentence]),
                None => bands(position, domineering, budget)?.map(|sentence| vec![sentence]),
            }
        } else {
            opening_and_strips(position, &sum.parts, budget)?
        };
        let are_enough = rest.is_some();
        sentences.extend(rest.into_iter().flatten());
        Ok(Self { sentences, are_enough })
    }
}

/// The sides that may be to move.
pub fn movers(position: &Position) -> impl Iterator<Item = Side> + Clone {
    Side::BOTH.into_iter().filter(|&side| position.mover.is_none_or(|mover| mover == side))
}

fn no_move(position: &Position) -> Option<String> {
    if movers(position).any(|side| position.moves(side).next().is_some()) {
        return None;
    }
    let who =
        position.mover.map_or("whoever starts".into(), |side| position.player(side).to_string());
    let fate = if position.misere { "in misère play that wins" } else { "that loses" };
    Some(format!("There is no move for {who}, and {fate}."))
}

/// Why the regions that were dropped from `sum` count for nothing.
fn cancelled(sum: &Reduced, partisan: bool) -> Vec<String> {
    const SYMMETRIC: &str = "the same after a half turn, and no move meets its own image";
    let mirrored = match sum.mirrored {
        0 => None,
        1 if sum.parts.is_empty() && sum.twins == 0 => Some(format!(
            "Mirror play: the free cells look {SYMMETRIC}. So the second player answers each move \
             with its image, and moves last."
        )),
        count => Some(format!(
            "Mirror play: {} {SYMMETRIC}. Each move there is answered by its image, so {} for nothing.",
            if count == 1 {
                "one region looks".into()
            } else {
                format!("{count} regions each look")
            },
            if count == 1 { "it counts" } else { "they count" },
        )),
    };
    let twins = (sum.twins > 0).then(|| {
        format!(
            "Twins cancel: {} {}, so each move in one is answered by its mirror image in the other.",
            if sum.twins == 1 { "two regions".into() } else { format!("in {} pairs, the two regions", sum.twins) },
            if partisan { "are a quarter turn apart" } else { "have the same shape" },
        )
    });
    mirrored.into_iter().chain(twins).collect()
}

/// The reasons that settle `parts` of an impartial game: an opening that leads to mirror play, and
/// in Cram the period of strips.
fn opening_and_strips(
    position: &Position,
    parts: &[Part],
    budget: &Budget,
) -> Result<Option<Vec<String>>, Stop> {
    let opening = |part: &Part| {
        let cells = mirror::opening_in(position.ruleset, part, budget)?;
        Ok(cells.map(|cells| {
            format!(
                "Mirror play: {} leaves its region the same after a half turn, and no move then \
                 meets its own image. So the first player answers each move there with its image.",
                position.name(&part.step(cells))
            )
        }))
    };
    if let [part] = parts
        && let Some(sentence) = opening(part)?
    {
        return Ok(Some(vec![sentence]));
    } else if *position.ruleset != CRAM {
        return Ok(None);
    }
    let (mut strips_nimber, mut others) = (0, Vec::new());
    for part in parts {
        match Strip::of(&part.grid) {
            Some(strip) => strips_nimber ^= strip.nimber(),
            None => others.push(part),
        }
    }
    let period = || CramStrips::get().note();
    Ok(match others[..] {
        [] => Some(vec![period()]),
        [part] if strips_nimber == 0 => opening(part)?.map(|sentence| vec![period(), sentence]),
        _ => None,
    })
}

/// Domineering on `parts` that are all lines.
fn count_of_moves(parts: &[Part]) -> Option<String> {
    parts.iter().all(Part::is_line).then(|| {
        let vertical: usize = parts.iter().map(|part| part.bounds.rows / 2).sum();
        let horizontal: usize = parts.iter().map(|part| part.bounds.cols / 2).sum();
        format!(
            "A line one cell wide is for one player alone, so it is enough to count the dominoes \
             that fit: {vertical} for Vertical and {horizontal} for Horizontal."
        )
    })
}

/// Domineering on a long rectangle, if cuts settled it whoever may be to move.
fn bands(
    position: &Position,
    domineering: &mut domineering::Solver,
    budget: &Budget,
) -> Result<Option<String>, Stop> {
    let sizes =
        movers(position).map(|side| domineering.rectangle_cut(&position.boards, side, budget));
    let sizes: Option<Vec<_>> = sizes.collect::<Result<_, _>>()?;
    Ok(sizes.map(|sizes| {
        let (rows, cols) = sizes[0];
        format!(
            "The winner cuts the {rows}x{cols} rectangle into bands, never plays across a cut, and \
             still wins their sum. So the whole needs no search."
        )
    }))
}
