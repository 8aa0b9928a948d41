//! The symmetries that a search uses.
//!
//! Of the spots that mirror each other, one is the *home*. Hopes are kept only at homes, so zones
//! are needed only there and one move away.

use super::{
    arena::{Arena, START, Spot},
    bitmap::Bitmap,
    hopes::Stones,
};

/// The number of a symmetry. The identity is 0.
pub type Symmetry = usize;

/// A lesson or a hope, seen through one of at most eight symmetries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Image(u32);

impl Image {
    /// The most things that can have images.
    pub const CAPACITY: usize = 1 << 28;

    pub fn new(original: usize, symmetry: Symmetry) -> Self {
        Self((8 * original + symmetry) as u32)
    }

    pub fn original(self) -> usize {
        self.0 as usize / 8
    }

    pub fn symmetry(self) -> Symmetry {
        self.0 as usize % 8
    }
}

/// A group of maps of an arena to itself.
pub struct Symmetries {
    maps: Vec<Vec<Spot>>,
    /// `products[a][b]` is `b` followed by `a`.
    products: Vec<Vec<Symmetry>>,
    /// For each spot, a symmetry that takes it home.
    homeward: Vec<u8>,
    /// The spots at which zones are looked up.
    stocked: Vec<u64>,
}

impl Symmetries {
    /// The arena's symmetries if they are `wanted`, or else only the identity.
    pub fn new(arena: &Arena, wanted: bool) -> Self {
        let maps = arena.symmetries[..if wanted { arena.symmetries.len() } else { 1 }].to_vec();
        let product = |outer: &[Spot], inner: &[Spot]| {
            let both = || inner.iter().map(|&spot| outer[usize::from(spot)]);
            maps.iter().position(|map| both().eq(map.iter().copied())).expect("they form a group")
        };
        let products = maps.iter().map(|a| maps.iter().map(|b| product(a, b)).collect()).collect();
        // The first of each orbit in reading order: such homes lie together, with few neighbours.
        let first = |spot: usize| (0..maps.len()).min_by_key(|&map| arena.point(maps[map][spot]));
        let homeward: Vec<u8> =
            (0..arena.spots()).map(|spot| first(spot).unwrap_or(0) as u8).collect();
        let mut stocked = vec![0; arena.words()];
        for home in (0..arena.spots() as Spot)
            .filter(|&spot| spot == START || homeward[usize::from(spot)] == 0)
        {
            let moves = (0..arena.directions).flat_map(|direction| arena.ray(home, direction, &[]));
            moves.chain([home]).for_each(|spot| stocked.add(spot));
        }
        Self { maps, products, homeward, stocked }
    }

    pub fn all(&self) -> impl Iterator<Item = Symmetry> + use<> {
        0..self.maps.len()
    }

    pub fn apply(&self, symmetry: Symmetry, spot: Spot) -> Spot {
        self.maps[symmetry][usize::from(spot)]
    }

    /// What `image` looks like through a further symmetry.
    pub fn turn(&self, symmetry: Symmetry, image: Image) -> Image {
        Image::new(image.original(), self.products[symmetry][image.symmetry()])
    }

    /// A symmetry that takes `spot` home, and its inverse.
    pub fn home_and_back(&self, spot: Spot) -> (Symmetry, Symmetry) {
        let home = usize::from(self.homeward[usize::from(spot)]);
        (home, self.products[home].iter().position(|&product| product == 0).unwrap_or(0))
    }

    /// For a piece in the centre of a square, a move towards a corner, and of each set of mirrored
    /// spots the one farthest from there. If the runner wins with all those eaten, then whichever
    /// single spot is eaten first, an image of his win misses it.
    pub fn dodge(&self, arena: &Arena) -> Option<(Spot, Stones)> {
        let images = |spot| self.all().map(move |symmetry| self.apply(symmetry, spot));
        if self.maps.len() < 8 || images(START).any(|image| image != START) {
            return None;
        }
        let moves = (0..arena.directions).flat_map(|direction| arena.ray(START, direction, &[]));
        let to = moves.min_by_key(|&to| (arena.depths(to), arena.point(to)))?;
        let farthest =
            |spot| images(spot).max_by_key(|&it| (arena.remoteness(to, it), arena.point(it)));
        let behind =
            (START + 1..arena.spots() as Spot).filter(|&spot| farthest(spot) == Some(spot));
        // A hope with thousands of stones would cost more than it could save.
        (!arena.is_goal(to) && arena.fence.is_small()).then(|| (to, behind.collect()))
    }

    pub fn is_stocked(&self, spot: Spot) -> bool {
        self.stocked.has(spot)
    }
}
