//! The picture of a paving, which takes a search.

use engine::achievement::plane::Paving;
use play::figure::Scene;

use crate::{Error, Figure, InputError, Limits, Stop};

impl Figure {
    /// A paving of the plane that blocks the animal `shape`, on a board of `size`, such as `6x8`.
    pub fn paving(shape: &str, size: &str, limits: &Limits) -> Result<Self, Error> {
        let goal = notation::read_goal(shape).map_err(InputError::of)?;
        let Some(&[rows @ 1..=100, cols @ 1..=100]) = notation::read_size(size).as_deref() else {
            let cause = "give rows by columns, each from 1 to 100";
            return Err(InputError::new("size", cause, "6x8").into());
        };
        let budget = limits.budget().renewed(limits.time);
        let none = "no paving was found that blocks this animal; a winner has none";
        let paving = Paving::find(&goal, &mut budget.meter()).map_err(Stop::of)?;
        Ok(Self(Scene::paving(&paving.ok_or(Stop::Beyond(none.into()))?, &goal, rows, cols)))
    }
}
