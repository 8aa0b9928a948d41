//! Turns of several stones.

use std::iter::repeat_n;

use super::Side;
use crate::{InputError, Setup, Square};

/// How many stones each turn has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bias {
    /// In a turn of O's, and of X's.
    pub stones: [usize; 2],
    /// In O's first turn.
    pub opening: usize,
}

impl Bias {
    /// One stone in every turn.
    pub const NONE: Self = Self { stones: [1, 1], opening: 1 };
    /// The most stones in a turn.
    const MAX_STONES: usize = 100;

    /// The bias that the options `bias` and `opening` give.
    pub(super) fn of(setup: &Setup) -> Result<Self, InputError> {
        let count = |text: &str| {
            text.trim().parse().ok().filter(|count| (1..=Self::MAX_STONES).contains(count))
        };
        let range = format!("from 1 to {}", Self::MAX_STONES);
        let typed = setup.bias.as_deref().unwrap_or("1,1");
        let bare = typed.trim().trim_start_matches('(').trim_end_matches(')');
        let stones = bare.split_once([',', ':']).and_then(|(o, x)| Some([count(o)?, count(x)?]));
        let stones = stones.ok_or_else(|| {
            let cause = format!(
                "{} is not two numbers {range}: O's stones a turn, then X's",
                InputError::quote(typed)
            );
            InputError::about("bias", cause, "2,1")
        })?;
        let opening = setup.opening.map_or(Some(stones[0]), |opening| count(&opening.to_string()));
        let opening = opening.ok_or_else(|| {
            InputError::about("opening", format!("O's first turn has {range} stones"), "2")
        })?;
        Ok(Self { stones, opening })
    }

    /// `setup` with the options that give this bias.
    pub(super) fn spelt_in(self, setup: Setup) -> Setup {
        let [o, x] = self.stones;
        Setup {
            bias: (self.stones != [1, 1]).then(|| format!("{o},{x}")),
            opening: (self.opening != o).then_some(self.opening as u64),
            ..setup
        }
    }

    /// Who plays each ply, for ever, if `first` begins.
    pub(super) fn plies(self, first: Side) -> impl Iterator<Item = Side> + Clone {
        let [of_o, of_x] = Side::BOTH.map(|side| repeat_n(side, self.stones[side as usize]));
        let before = repeat_n(Side::X, if first == Side::X { of_x.len() } else { 0 });
        before.chain(repeat_n(Side::O, self.opening)).chain(of_x.chain(of_o).cycle())
    }

    /// The plies from now on, if a game that O began on an empty board could have so many stones of
    /// each side.
    pub(super) fn plies_after(
        self,
        squares: &[Square],
    ) -> Option<impl Iterator<Item = Side> + Clone + use<>> {
        let [o, x] =
            Side::BOTH.map(|side| squares.iter().filter(|&&square| square == side.stone()).count());
        let mut plies = self.plies(Side::O);
        (plies.by_ref().take(o + x).filter(|&side| side == Side::O).count() == o).then_some(plies)
    }

    /// The most stones in any turn.
    pub(super) fn longest_turn(self) -> usize {
        self.stones.into_iter().fold(self.opening, usize::max)
    }
}
