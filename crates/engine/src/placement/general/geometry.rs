//! What the search needs to know of boards: regions, and how moves break them up.

use rules::{Grid, placement::Side};

use crate::table::Key;

/// Regions up to this size are few, and their summaries are simple.
pub const TINY: u32 = 8;

/// A region in standard position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Part<R> {
    /// The one image that stands for all that are congruent to it. The default is no region at all.
    pub region: R,
    /// Whether that image is a quarter turn away in a partisan game, so that the sides change places.
    pub turned: bool,
    /// How many cells it has.
    pub size: u32,
}

/// One way to store the regions of one game.
pub trait Geometry: Send + Sync {
    /// A connected set of free cells.
    type Region: Key + Default + Eq;
    /// What a move leaves of a region.
    type Remains: Copy;

    /// The size up to which a region gets a nimber or a value whenever it is met.
    const SMALL: u32;

    /// All that the meaning of a stored region depends on, for the journal.
    fn layout(&self) -> String;

    /// Whether a region with this bounding box can be stored.
    fn holds(&self, rows: usize, cols: usize) -> bool;

    /// The region drawn by `grid`, which is its bounding box.
    fn part(&self, grid: &Grid) -> Part<Self::Region>;

    /// The moves of `side`. Of moves that are images of each other, some may be left out.
    fn moves(&self, region: Self::Region, side: Side) -> impl Iterator<Item = Self::Remains>;

    /// The regions that remain. Those in which nobody can move may be left out.
    fn parts(&self, remains: Self::Remains) -> impl Iterator<Item = Part<Self::Region>>;

    /// A guess at how much `side` has gained by leaving `remains`. It only orders the search.
    fn promise(&self, remains: Self::Remains, side: Side) -> i32;
}
