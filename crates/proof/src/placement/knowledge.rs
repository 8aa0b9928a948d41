//! What the checker knows of a position without looking at its moves: the lemmas so far, and a few
//! theorems. `docs/proofs/placement.md` argues each.

use std::collections::{BTreeMap, HashMap, HashSet};

use rules::{
    Game, Grid,
    placement::{CRAM, Position, Proviso, Ruleset, Side, regions},
};

use super::{
    Goal,
    shape::{Shape, mirrors_itself},
};

/// A position as its mover sees it. Equal keys are the same game.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    /// The sorted shapes of the regions.
    Sum(Vec<Shape>),
    /// A proviso looks at the whole board, so the position is taken as it is written.
    Whole(String),
}

/// The lemmas checked so far, all about one game and one convention.
#[derive(Default)]
pub struct Knowledge {
    nimbers: HashMap<Shape, u64>,
    victims: HashSet<(Key, Goal)>,
    /// The pictures of those victims that were shown by a cut.
    cuts: HashMap<Key, Box<str>>,
    /// The length from which the nimbers of Cram's strips repeat, and their period.
    period: Option<(usize, usize)>,
}

impl Knowledge {
    /// Whether the player to move is known to be the victim of `goal`.
    pub fn mover_is_victim(&self, position: &Position, goal: Goal) -> bool {
        if let Some(met) = goal.expired() {
            return met;
        }
        let adds = goal == Goal::Loses && has_nimber(position) && !position.proviso.binds();
        if adds && self.nimber(position.ruleset, &position.boards) == Some(0) {
            return true;
        }
        let (position, key) = simplify(position, goal);
        if position.moves(mover(&position)).next().is_none() {
            return !position.misere;
        }
        self.victims.contains(&(key, goal))
    }

    /// Whether the player who has just moved is known to be the victim, with no reply needed.
    pub fn waiter_is_victim(&self, position: &Position, goal: Goal) -> bool {
        goal.expired()
            .unwrap_or_else(|| position.misere && position.moves(mover(position)).next().is_none())
    }

    /// The nimber of a sum of boards in normal play, if it is known: the exclusive or of its
    /// regions' nimbers. Two regions of one shape cancel, whatever their nimber.
    pub fn nimber(&self, ruleset: &Ruleset, boards: &[Grid]) -> Option<u64> {
        let (nimber, unknown) = self.reduce(ruleset, boards);
        unknown.is_empty().then_some(nimber)
    }

    /// A sum of boards as the nimber of its known regions, and the other regions.
    pub fn reduce(&self, ruleset: &Ruleset, boards: &[Grid]) -> (u64, Vec<Grid>) {
        let (mut sum, mut unknown) = (0, BTreeMap::new());
        for region in boards.iter().flat_map(regions).map(|region| self.shortened(region.grid)) {
            let shape = Shape::new(ruleset, &region, Side::Vertical);
            if let Some(nimber) = self.nimbers.get(&shape) {
                sum ^= nimber;
            } else if unknown.remove(&shape).is_none()
                && is_live(ruleset, &region)
                && !mirrors_itself(ruleset, &region)
            {
                unknown.insert(shape, region);
            }
        }
        (sum, unknown.into_values().collect())
    }

    /// A long strip, less whole periods.
    fn shortened(&self, region: Grid) -> Grid {
        match (self.period, region.squares().len()) {
            (Some((start, period)), length)
                if region.rows().min(region.cols()) == 1 && length >= start + period =>
            {
                Grid::empty(1, start + (length - start) % period)
            }
            _ => region,
        }
    }

    /// Records that the player to move is the victim, and returns the bytes that this takes. It
    /// refuses a position with regions that cancel, as its replies would not serve without them.
    pub fn learn_victim(&mut self, position: &Position, goal: Goal) -> Option<usize> {
        let (simple, key) = simplify(position, goal);
        let moves = |position: &Position| Side::BOTH.map(|side| position.moves(side).count());
        let bytes = match &key {
            Key::Sum(shapes) => shapes.iter().map(Shape::bytes).sum(),
            Key::Whole(text) => text.len(),
        };
        (moves(&simple) == moves(position)).then(|| {
            self.victims.insert((key, goal));
            128 + bytes
        })
    }

    /// As [`Self::learn_victim`], for a loss that the cut in `picture` shows.
    pub fn learn_cut(&mut self, position: &Position, picture: &str) -> Option<usize> {
        let bytes = self.learn_victim(position, Goal::Loses)?;
        self.cuts.insert(simplify(position, Goal::Loses).1, picture.into());
        Some(2 * bytes + picture.len())
    }

    /// The picture of the cut by which the player to move loses, if there is one.
    pub fn cut(&self, position: &Position) -> Option<&str> {
        let any = Some(&self.cuts).filter(|cuts| !cuts.is_empty());
        any?.get(&simplify(position, Goal::Loses).1).map(AsRef::as_ref)
    }

    /// Records the nimber of a region, and returns the bytes that this takes.
    pub fn learn_nimber(&mut self, ruleset: &Ruleset, region: &Grid, nimber: u64) -> usize {
        let shape = Shape::new(ruleset, region, Side::Vertical);
        let bytes = shape.bytes();
        self.nimbers.insert(shape, nimber);
        bytes
    }

    /// Records that Cram's strips repeat, if the known nimbers prove it. By Guy and Smith's theorem
    /// it is enough that they repeat from `start` to `2 * start + period + 1`.
    pub fn learn_period(&mut self, start: usize, period: usize) -> bool {
        let strip = |length| self.nimber(&CRAM, &[Grid::empty(1, length)]);
        let repeats =
            |length| strip(length).is_some_and(|nimber| strip(length + period) == Some(nimber));
        let proved = self.period.is_none()
            && start > 0
            && period > 0
            && (1..start).all(|length| strip(length).is_some())
            && (start..2 * start + period + 2).all(repeats);
        if proved {
            self.period = Some((start, period));
        }
        proved
    }

    /// How many lemmas are recorded.
    pub fn lemmas(&self) -> usize {
        self.nimbers.len() + self.victims.len() + usize::from(self.period.is_some())
    }
}

/// Whether the game is one whose regions have nimbers that add.
pub fn has_nimber(position: &Position) -> bool {
    !position.ruleset.partisan && !position.misere
}

/// The side to move. Every position that the checker makes has one.
pub fn mover(position: &Position) -> Side {
    position.mover.unwrap_or(Side::Vertical)
}

/// Whether anyone can move in a region. If not, nobody ever will.
fn is_live(ruleset: &Ruleset, region: &Grid) -> bool {
    Side::BOTH.iter().any(|&side| ruleset.moves(region, side).next().is_some())
}

/// The same game as a sum of regions, without those that are dead or that cancel.
pub fn simplified(position: &Position, goal: Goal) -> Position {
    simplify(position, goal).0
}

fn simplify(position: &Position, goal: Goal) -> (Position, Key) {
    if position.proviso.binds() {
        return (position.clone(), Key::Whole(position.setup().to_string()));
    }
    let (ruleset, side) = (position.ruleset, mover(position));
    let mut kept = BTreeMap::<Shape, Vec<Grid>>::new();
    for region in
        position.boards.iter().flat_map(regions).filter(|region| is_live(ruleset, &region.grid))
    {
        // In normal play a region cancels its transpose: each move in one is copied in the other.
        let cancels = goal == Goal::Loses && !position.misere && !kept.is_empty();
        let negative = cancels.then(|| Shape::new(ruleset, &region.grid, side.opponent()));
        if negative.and_then(|negative| kept.get_mut(&negative)?.pop()).is_none() {
            kept.entry(Shape::new(ruleset, &region.grid, side)).or_default().push(region.grid);
        }
    }
    let with_shape =
        |(shape, grids): (Shape, Vec<Grid>)| std::iter::repeat_n(shape, grids.len()).zip(grids);
    let (shapes, boards) = kept.into_iter().flat_map(with_shape).unzip();
    (Position { boards, proviso: Proviso::default(), ..*position }, Key::Sum(shapes))
}
