//! The reduced game tree of an impartial position, for a question that needs all of its play.

use rules::placement::Side;
use smallvec::SmallVec;

use super::geometry::{Geometry, Part};
use crate::{
    placement::misere_trees::{Tree, Trees},
    search::{Memory, Meter, Stop, Table},
};

pub struct Reducer<'a, G: Geometry> {
    geometry: &'a G,
    trees: &'a Trees,
    by_region: Table<G::Region>,
}

impl<'a, G: Geometry> Reducer<'a, G> {
    pub fn new(geometry: &'a G, trees: &'a Trees, memory: &Memory) -> Result<Self, Stop> {
        Ok(Self { geometry, trees, by_region: Table::new(memory, memory.spare() / 4)? })
    }

    /// The tree of the sum of `parts`.
    pub fn sum(
        &self,
        mut parts: impl Iterator<Item = Part<G::Region>>,
        meter: &mut Meter,
    ) -> Result<Tree, Stop> {
        meter.tick()?;
        parts.try_fold(Tree::ZERO, |sum, part| {
            self.trees.sum(sum, self.tree(part.region, meter)?, meter)
        })
    }

    fn tree(&self, region: G::Region, meter: &mut Meter) -> Result<Tree, Stop> {
        let known = |region| self.by_region.get(&region).map(Tree);
        if let Some(tree) = known(region) {
            return Ok(tree);
        }
        let (start, same) = (meter.nodes(), self.geometry.representative(region));
        let tree = known(same).map_or_else(|| self.play_out(same, meter), Ok)?;
        [same, region]
            .iter()
            .for_each(|key| self.by_region.put(key, meter.nodes() - start, tree.0));
        Ok(tree)
    }

    fn play_out(&self, region: G::Region, meter: &mut Meter) -> Result<Tree, Stop> {
        let mut options = SmallVec::<[Tree; 64]>::new();
        let moves = self.geometry.moves(region, Side::Vertical);
        // A long list of moves is kept on the heap, for as long as they are played out.
        let listed = Some(moves.size_hint().0).filter(|&count| count > options.inline_size());
        let reserve = |count| meter.budget().memory().reserve(4 * count * size_of::<G::Region>());
        let _held = listed.map(reserve).transpose()?;
        for remains in moves {
            options.push(self.sum(self.geometry.parts(&remains), meter)?);
        }
        self.trees.game(options)
    }
}
