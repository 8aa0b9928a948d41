//! The values of a partisan game in normal play. Vertical is Left.
//!
//! A region's value is the game whose options are the values of what its moves leave, and a
//! position's is the sum of its regions'.

use std::collections::HashMap;

use rules::placement::Side;

use super::{
    games::{Form, Game, Games},
    sum::{Shape, Sum, mover},
};
use crate::{Forms, Limits, Rejection};

/// The most free cells of a position that is given a value, and so the most moves that a game can
/// last. It bounds the depth of recursion.
pub const MAX_VALUED_CELLS: usize = 1024;

/// The values of regions.
#[derive(Clone, Default)]
pub struct Values {
    games: Games,
    /// By a region's shape as Left sees it.
    regions: HashMap<Shape, Game>,
    /// Whether a region that has none yet is played out, and needs no lemma.
    searches: bool,
}

impl Values {
    /// Values that are found as they are needed, by trying every move.
    pub fn by_search() -> Self {
        Self { searches: true, ..Self::default() }
    }

    /// How many lemmas are recorded.
    pub fn lemmas(&self) -> usize {
        self.regions.len()
    }

    /// The values of the regions of `position`, if all are known. To exchange the sides is to negate.
    fn terms(
        &mut self,
        position: &impl Sum,
        limits: &Limits,
    ) -> Result<Option<Vec<Game>>, Rejection> {
        if !position.is_partisan()
            || position.is_misere()
            || position.free_cells() > MAX_VALUED_CELLS
        {
            return Ok(None);
        }
        let mut terms = Vec::new();
        for region in position.terms() {
            let seen_by = |side| self.regions.get(&position.shape(&region, side)).copied();
            if let Some(value) = seen_by(Side::Vertical) {
                terms.push(value);
            } else if let Some(negative) = seen_by(Side::Horizontal) {
                terms.push(self.games.negative(negative, limits)?);
            } else if self.searches {
                let Some(value) = self.learn(&position.of(vec![region]), limits)? else {
                    return Ok(None);
                };
                terms.push(value);
            } else {
                return Ok(None);
            }
        }
        Ok(Some(terms))
    }

    fn of(&mut self, position: &impl Sum, limits: &Limits) -> Result<Option<Game>, Rejection> {
        let Some(terms) = self.terms(position, limits)? else { return Ok(None) };
        self.games.total(terms, limits).map(Some)
    }

    /// Records the value of `position`, if it is one region and all that its moves leave is known.
    pub(super) fn learn(
        &mut self,
        position: &impl Sum,
        limits: &Limits,
    ) -> Result<Option<Game>, Rejection> {
        let [region] = &position.terms()[..] else { return Ok(None) };
        let mut form = Form::default();
        for side in Side::BOTH {
            for step in position.moves(side) {
                limits.tick()?;
                let Some(option) = self.of(&position.after(&step), limits)? else {
                    return Ok(None);
                };
                form[side as usize].push(option);
            }
        }
        let (shape, value) =
            (position.shape(region, Side::Vertical), self.games.simplest(form, limits)?);
        limits.keep(shape.bytes())?;
        self.regions.insert(shape, value);
        Ok(Some(value))
    }

    /// Whether the values show that the mover loses.
    pub fn mover_loses(&mut self, position: &impl Sum, limits: &Limits) -> Result<bool, Rejection> {
        let Some(mut terms) = self.terms(position, limits)? else { return Ok(false) };
        for term in terms.iter_mut().filter(|_| mover(position) == Side::Vertical) {
            *term = self.games.negative(*term, limits)?;
        }
        self.games.is_at_least_zero(terms, limits)
    }

    /// Whether they show that `position` equals the last of `forms`.
    pub(super) fn equals(
        &mut self,
        position: &impl Sum,
        forms: &Forms,
        limits: &Limits,
    ) -> Result<bool, Rejection> {
        let mut made: Vec<(Game, usize)> = Vec::new();
        for options in forms {
            limits.tick()?;
            let heights = options.iter().flatten().map(|&at| Some(made.get(at)?.1 + 1));
            let height = heights.into_iter().try_fold(0, |most, height| Some(height?.max(most)));
            let Some(height @ ..=MAX_VALUED_CELLS) = height else { return Ok(false) };
            let form = options.each_ref().map(|side| side.iter().map(|&at| made[at].0).collect());
            made.push((self.games.simplest(form, limits)?, height));
        }
        let (Some(&(claimed, _)), Some(value)) = (made.last(), self.of(position, limits)?) else {
            return Ok(false);
        };
        Ok(self.games.at_most(claimed, value, limits)?
            && self.games.at_most(value, claimed, limits)?)
    }
}
