//! Tiles, and where they can lie on a grid that may wrap round.

use crate::{
    Cell, Flip,
    achievement::Shape,
    placement::{Ruleset, Side},
};

/// Which edges of a board are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    /// None.
    Flat,
    /// The left and the right.
    Cylinder,
    /// Those, and the top and the bottom.
    Torus,
}

impl Wrap {
    /// The cell that `cell` stands for on a board of this size, unless it is past an open edge.
    pub fn cell(self, cell: Cell, (rows, cols): (usize, usize)) -> Option<Cell> {
        let inside =
            (self == Self::Torus || cell.row < rows) && (self != Self::Flat || cell.col < cols);
        inside.then_some(Cell::new(cell.row % rows, cell.col % cols))
    }
}

/// A way to turn a board that leaves the game the same, or the same with the sides exchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    /// How the board is turned.
    pub flip: Flip,
    /// Whether Left's tiles become Right's.
    pub exchanges_sides: bool,
}

/// The rules of a game of tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiles {
    /// The shapes that either side may place, turned or mirrored.
    pub shared: Vec<Shape>,
    /// The shapes that only Left may place, then those of Right, exactly as they lie.
    pub own: [Vec<Shape>; 2],
    /// How the boards wrap round.
    pub wrap: Wrap,
    /// Cram or Domineering, if the game was asked for under that name.
    pub called: Option<&'static Ruleset>,
}

impl Tiles {
    /// The game's name.
    pub const GAME: &str = "tiles";

    /// The options that it takes. Cram and Domineering take the first five.
    pub const OPTIONS: &[&str] =
        &["misere", "moves", "first", "cylinder", "torus", "tile", "left", "right"];

    /// The most shapes in a question.
    pub const MAX_SHAPES: usize = 64;

    /// The tiles of Domineering if `partisan`, and else of Cram.
    pub fn dominoes(partisan: bool, wrap: Wrap) -> Self {
        let domino = |cell| Vec::from_iter(Shape::new([Cell::new(0, 0), cell]));
        let (upright, lying) = (domino(Cell::new(1, 0)), domino(Cell::new(0, 1)));
        let (shared, own) =
            if partisan { (Vec::new(), [upright, lying]) } else { (lying, Default::default()) };
        Self { shared, own, wrap, called: None }
    }

    /// Whether a side has tiles of its own.
    pub fn is_partisan(&self) -> bool {
        self.own.iter().any(|shapes| !shapes.is_empty())
    }

    /// What `side` may place, in each orientation, in order.
    pub fn of(&self, side: Side) -> Vec<Shape> {
        let shared = self.shared.iter().flat_map(Shape::images);
        sorted(shared.chain(self.own[side as usize].iter().cloned()))
    }

    /// The cells of each place for a tile of `side` on a board of this size, numbered in reading
    /// order. A tile that wraps round counts if its cells stay distinct. Places may repeat.
    pub fn places(&self, side: Side, size: (usize, usize)) -> impl Iterator<Item = Vec<usize>> {
        let (rows, cols) = size;
        self.of(side).into_iter().flat_map(move |shape| {
            (0..rows * cols).filter_map(move |corner| {
                let number = |cell: &Cell| {
                    let cell = Cell::new(cell.row + corner / cols, cell.col + corner % cols);
                    self.wrap.cell(cell, size).map(|cell| cell.row * cols + cell.col)
                };
                let cells = sorted(shape.cells().iter().map(number).collect::<Option<Vec<_>>>()?);
                (cells.len() == shape.cells().len()).then_some(cells)
            })
        })
    }

    /// The flips that keep or exchange the two sides' tiles. The first changes nothing.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let [left, right] = Side::BOTH.map(|side| self.of(side));
        let symmetry = |flip: Flip| {
            let image = |shape: &Shape| {
                let size = (shape.rows(), shape.cols());
                Shape::new(shape.cells().iter().map(|&cell| flip.cell(cell, size)))
            };
            let images = [&left, &right].map(|shapes| sorted(shapes.iter().flat_map(image)));
            let keeps = images[0] == left && images[1] == right;
            let exchanges = images[0] == right && images[1] == left;
            (keeps || exchanges).then_some(Symmetry { flip, exchanges_sides: !keeps })
        };
        // A cylinder on its side is no cylinder of this game.
        let flips = Flip::all().filter(|flip| self.wrap != Wrap::Cylinder || !flip.transposes);
        flips.filter_map(symmetry).collect()
    }
}

/// `items` in order, each once.
pub(super) fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort();
    items.dedup();
    items
}
