//! Lemmas that follow from those of all the options: a partisan value, and a genus.

use proof::placement::{MAX_VALUED_CELLS, Sum, mover};
use rules::placement::{BYNUM, Side};

use super::lemmas::{Prover, spelling};
use crate::{proving::CONTRADICTION, search::Stop};

/// About what the checker keeps for a region's value, with its share of the sums.
const VALUE_BYTES: usize = 1024;

/// Whether the values of all the regions that can arise are fewer than the lemmas of a strategy. So
/// it is in Bynum's game on rectangles, where every move leaves rectangles.
pub fn are_cheap<P: Sum>(position: &P) -> bool {
    let is_rectangle = |region| !position.of(vec![region]).spelling().contains('#');
    position.is_partisan()
        && !position.is_misere()
        && position.free_cells() <= MAX_VALUED_CELLS
        && position.setup().game == BYNUM.names[0]
        && position.terms().into_iter().all(is_rectangle)
}

impl<P: Sum, Q> Prover<'_, P, Q> {
    /// Makes the value of each region of `position` known.
    pub fn values(&mut self, position: &P) -> Result<(), Stop> {
        if position.free_cells() > MAX_VALUED_CELLS {
            return Err(Stop::Beyond("a value is proved for at most 1024 free cells"));
        }
        for region in position.terms() {
            self.meter.tick()?;
            if self.is_valued(position, &region) {
                continue;
            }
            let shape = position.shape(&region, Side::Vertical);
            let alone = position.of(vec![region]);
            let board = spelling(&alone)?;
            for step in Side::BOTH.into_iter().flat_map(|side| alone.moves(side)) {
                self.values(&alone.after(&step))?;
            }
            self.write(format!("value {board}"), &[], VALUE_BYTES)?;
            self.valued.insert(shape);
        }
        Ok(())
    }

    /// Whether the checker can add up the value of `position`.
    pub fn has_values(&self, position: &P) -> bool {
        !self.valued.is_empty()
            && position.free_cells() <= MAX_VALUED_CELLS
            && position.terms().iter().all(|region| self.is_valued(position, region))
    }

    /// A region whose negative has a value has one too.
    fn is_valued(&self, position: &P, region: &P::Region) -> bool {
        Side::BOTH.iter().any(|&side| self.valued.contains(&position.shape(region, side)))
    }

    /// Makes the genus of `position` known.
    pub fn genus(&mut self, position: &P) -> Result<(), Stop> {
        self.meter.tick()?;
        if self.known.genus(position).is_some() {
            return Ok(());
        }
        let boards = spelling(position)?;
        for step in position.moves(mover(position)) {
            self.genus(&position.after(&step))?;
        }
        let bytes = self.known.learn_genus(position).ok_or(CONTRADICTION)?;
        self.write(format!("genus {boards}"), &[], bytes)
    }
}
