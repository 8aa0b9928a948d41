//! What stays the same throughout a search: the cells, the sets and the order of play.

use rules::{
    Cell, Game, Grid, Square,
    achievement::{Board, Layout, Side},
};

use super::{schedule::Schedule, symmetry::Symmetries};
use crate::search::{Bits, Budget, Meter, Reservation, Stop, Wide};

/// One bit for each of 256 sets: a vector register. A family of sets is a slice of blocks.
pub type Block = Wide<4>;

/// A game of winning sets as bitboards. Where both sides may attack, they have the same sets, so
/// one hypergraph serves both.
pub struct Hypergraph<B> {
    /// How many cells there are, holes included.
    pub size: usize,
    /// The cells that are not holes.
    pub cells: B,
    /// The sets of either player, in rising order.
    pub sets: Vec<B>,
    /// Which of them are each role's, by number.
    pub families: [Vec<usize>; 2],
    /// The size of each role's largest set.
    pub largest: [usize; 2],
    /// The blocks in a family.
    pub blocks: usize,

    /// For each cell a factor just below 1, that breaks ties towards the centre of a wide board.
    pub centrality: Vec<f32>,
    pub schedule: Schedule,
    pub symmetries: Symmetries,
    through: Vec<Block>,
    _held: Reservation,
}

impl<B: Bits> Hypergraph<B> {
    /// The most cells in a set.
    const LARGEST_SET: usize = 128;

    pub fn new(board: &Board, budget: &Budget) -> Result<Self, Stop> {
        let lists = Side::BOTH.map(|side| board.sets(side));
        let largest = lists.map(|sets| sets.iter().map(Vec::len).max().unwrap_or(0));
        if largest.iter().any(|&size| size > Self::LARGEST_SET) {
            return Err(Stop::Beyond("the search takes sets of at most 128 cells"));
        }
        let size = board.squares().len();
        let per_set = size_of::<B>() + size_of::<usize>() + size / 8;
        let held = budget.memory().reserve((lists[0].len() + lists[1].len()) * per_set)?;

        let mask = |set: &Vec<usize>| B::from_ones(set.iter().map(|&cell| cell as u32));
        let mut sets: Vec<B> = lists.iter().copied().flatten().map(mask).collect();
        sets.sort_unstable();
        sets.dedup();
        let number = |set| sets.partition_point(|other| *other < mask(set));
        let blocks = sets.len().div_ceil(Block::WIDTH as usize).max(1);
        let mut through = vec![Block::EMPTY; size * blocks];
        for (number, set) in sets.iter().enumerate() {
            set.ones().for_each(|cell| insert(&mut through[cell as usize * blocks..], number));
        }
        let is_cell = |&cell: &u32| board.squares()[cell as usize] != Square::Filled;
        Ok(Self {
            size,
            cells: B::from_ones((0..size as u32).filter(is_cell)),
            families: lists.map(|list| list.iter().map(number).collect()),
            sets,
            largest,
            blocks,

            centrality: (0..size).map(|cell| centrality(board.layout(), cell)).collect(),
            schedule: Schedule::new(board),
            symmetries: Symmetries::new(board, budget)?,
            through,
            _held: held,
        })
    }

    /// The family of the sets that hold `cell`.
    #[inline(always)]
    pub fn through(&self, cell: u32) -> &[Block] {
        &self.through[cell as usize * self.blocks..][..self.blocks]
    }

    /// Visits the cells of each set in `family`.
    #[inline(always)]
    pub fn each(&self, family: &[Block], mut visit: impl FnMut(B)) {
        each_number(
            family,
            #[inline(always)]
            |number| visit(self.sets[number]),
        );
    }

    /// The cells that lie in some set of `family`.
    #[inline(always)]
    pub fn union(&self, family: &[Block]) -> B {
        let mut union = B::EMPTY;
        self.each(family, |set| union |= set);
        union
    }
}

fn centrality(layout: &Layout, cell: usize) -> f32 {
    let &Layout::Grid { rows, cols, .. } = layout else { return 1.0 };
    let offset = |at: usize, side: usize| ((at as f32 + 0.5) / side as f32 - 0.5).powi(2);
    1.0 - 0.01 * (offset(cell / cols, rows) + offset(cell % cols, cols))
}

/// Counts a node. On a wide board one may take milliseconds, so each looks at the budget.
#[inline(always)]
pub fn tick<B: Bits>(meter: &mut Meter) -> Result<(), Stop> {
    meter.tick()?;
    if B::WIDTH > 128 { meter.check() } else { Ok(()) }
}

/// The journal's topic for the game on `board`. Stones are in the keys, so all positions share it.
pub fn topic<B: Bits>(board: &Board) -> String {
    let mut game = board.setup();
    match *board.layout() {
        // A deadline counts the listed plies from the question's position.
        _ if board.plies().is_some() => {}
        Layout::Grid { rows, cols, .. } => {
            let is_hole =
                |cell: Cell| board.squares()[cell.row * cols + cell.col] == Square::Filled;
            let bare = |cell| if is_hole(cell) { Square::Filled } else { Square::Free };
            (game.boards, game.first) = (vec![Grid::from_fn(rows, cols, bare).to_string()], None);
        }
        _ => (game.moves, game.first) = (Vec::new(), None),
    }
    format!("achievement/1 width {} {game}", B::WIDTH).replace('\n', " / ")
}

/// The stones on `board`, by role.
pub fn stones_by_role<B: Bits>(board: &Board, attacker: Side) -> [B; 2] {
    [attacker, attacker.opponent()].map(|side| B::from_ones(board.stones(side).map(|at| at as u32)))
}

/// Adds the set with this number to `family`.
#[inline(always)]
pub fn insert(family: &mut [Block], number: usize) {
    family[number / 256].0[number / 64 % 4] |= 1 << (number % 64);
}

/// Visits the number of each set in `family`.
#[inline(always)]
pub fn each_number(family: &[Block], mut visit: impl FnMut(usize)) {
    for (at, block) in family.iter().enumerate() {
        if block.is_empty() {
            continue;
        }
        for (word, first) in block.0.into_iter().zip((256 * at..).step_by(64)) {
            for bit in word.ones() {
                visit(first + bit as usize);
            }
        }
    }
}
