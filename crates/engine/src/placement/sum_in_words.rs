//! How the values of regions add up, in sentences.

use rules::placement::{Placement, Side};
use values::{Game, Hand};

use crate::solution::ValuedRegion;

/// The most terms of a sum, and the most letters of a value, that a sentence spells out.
const MOST_TERMS: usize = 12;
const MOST_LETTERS: usize = 80;

/// A sentence on a lone region, or two on several. Each region must have a nimber, or in a partisan
/// game a value, and then their `total` must be given.
pub fn sum_in_words(
    position: &impl Placement,
    regions: &[&ValuedRegion],
    total: Option<&Game>,
) -> Vec<String> {
    let nimber = regions.iter().filter_map(|region| region.nimber).fold(0, |sum, it| sum ^ it);
    let (adding, total, outcome) = match total {
        Some(total) => ("Their values add up", written(total), partisan_outcome(position, total)),
        None => {
            ("Their nimbers add, by exclusive or,", star(nimber), impartial_outcome(nimber).into())
        }
    };
    let term = |region: &&ValuedRegion| {
        let value = region.value.as_ref().map(written).or(region.nimber.map(star));
        format!("{} at {}", value.unwrap_or_default(), region.cells[0])
    };
    let list = match regions.len() {
        1 => return vec![format!("The position is worth {total}. {outcome}")],
        ..=MOST_TERMS => format!(": {}", Vec::from_iter(regions.iter().map(term)).join(", ")),
        _ => String::new(),
    };
    vec![
        format!("Play goes on in {} separate regions{list}.", regions.len()),
        format!("{adding} to {total}. {outcome}"),
    ]
}

fn written(value: &Game) -> String {
    if value.as_str().len() <= MOST_LETTERS {
        value.to_string()
    } else {
        format!("a game of mean {} and temperature {}", value.mean(), value.temperature())
    }
}

/// A nimber as a value.
pub fn star(nimber: u64) -> String {
    match nimber {
        0 => "0".into(),
        1 => "*".into(),
        _ => format!("*{nimber}"),
    }
}

/// What a nimber means in normal play.
pub const fn impartial_outcome(nimber: u64) -> &'static str {
    if nimber == 0 {
        "From 0 the player to move loses: every move leaves something else, from which the other \
         player can return to 0."
    } else {
        "That is not 0, so the player to move wins, by a move that leaves 0."
    }
}

fn partisan_outcome(position: &impl Placement, value: &Game) -> String {
    let [left, right] = Side::BOTH.map(|side| position.player(side));
    match Hand::BOTH.map(|hand| value.wins_first(hand)) {
        [true, false] => format!("That is positive, so {left} wins whoever starts."),
        [false, true] => format!("That is negative, so {right} wins whoever starts."),
        [true, true] => {
            "That is neither above, below nor equal to 0, so whoever starts wins.".into()
        }
        [false, false] => "From 0, whoever starts loses.".into(),
    }
}
