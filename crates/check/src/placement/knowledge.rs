//! What the checker knows of a position without looking at its moves: the lemmas so far, and a few
//! theorems. `docs/proofs/placement.md` argues each.

use std::collections::{BTreeMap, HashMap, HashSet};

use rules::{
    Grid,
    placement::{CRAM, Position, Side},
};

use super::{
    genus::Genus,
    goal::Goal,
    sum::{Shape, Sum, mover, nimbers_add},
};

/// A goal under which no regions cancel.
const WHOLE: Goal = Goal::LosesWithin(i64::MAX);

/// A position as its mover sees it. Equal keys are the same game.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    /// The sorted shapes of the regions.
    Sum(Vec<Shape>),
    /// A proviso looks at the whole board, so the position is taken as it is written.
    Whole(String),
}

impl Key {
    /// The memory that it takes in a map, generously.
    fn bytes(&self) -> usize {
        128 + match self {
            Self::Sum(shapes) => shapes.iter().map(Shape::bytes).sum(),
            Self::Whole(text) => text.len(),
        }
    }
}

/// The nimbers of Cram's strips, which repeat from the length `start` on.
struct Period {
    start: usize,
    /// By length, to the end of the first period.
    nimbers: Vec<u64>,
}

impl Period {
    fn nimber(&self, length: usize) -> u64 {
        let (early, repeating) = self.nimbers.split_at(self.start);
        *early.get(length).unwrap_or_else(|| &repeating[(length - self.start) % repeating.len()])
    }
}

/// The lemmas checked so far, all about one game and one convention.
#[derive(Default)]
pub struct Knowledge {
    /// In normal play, the nimbers of regions.
    nimbers: HashMap<Shape, u64>,
    /// Where those do not add, the Grundy values of whole positions.
    whole_values: HashMap<Key, u64>,
    genera: HashMap<Key, Genus>,
    victims: HashSet<(Key, Goal)>,
    /// The pictures of those victims that were shown by a cut.
    cuts: HashMap<Key, Box<str>>,
    period: Option<Period>,
}

impl Knowledge {
    /// Whether the player to move is known to be the victim of `goal`.
    pub fn mover_is_victim(&self, position: &impl Sum, goal: Goal) -> bool {
        if let Some(met) = goal.expired() {
            return met;
        } else if goal == Goal::Loses && self.nimber(position) == Some(0) {
            return true;
        }
        let (regions, key, has_twins) = simplify(position, goal);
        let is_stuck =
            || if has_twins { has_no_move(&position.of(regions)) } else { has_no_move(position) };
        self.victims.contains(&(key, goal)) || !position.is_misere() && is_stuck()
    }

    /// Whether the player who has just moved is known to be the victim, with no reply needed.
    pub fn last_mover_is_victim(&self, position: &impl Sum, goal: Goal) -> bool {
        goal.expired().unwrap_or_else(|| position.is_misere() && has_no_move(position))
    }

    /// The Grundy value of `position`, normal or misère, if it has one and that is known.
    pub fn nimber(&self, position: &impl Sum) -> Option<u64> {
        if position.is_partisan() {
            None
        } else if !nimbers_add(position) {
            self.whole_value(position)
        } else {
            let (nimber, unknown) = self.reduce(position);
            unknown.is_empty().then_some(nimber)
        }
    }

    /// The Grundy value of an impartial position, or else the positions that need a
    /// `nimber` lemma before it is known.
    pub fn nimber_or_unknown<P: Sum>(&self, position: &P) -> Result<u64, Vec<P>> {
        if !nimbers_add(position) {
            return self
                .whole_value(position)
                .ok_or_else(|| vec![simplified(position, Goal::Loses)]);
        }
        let (nimber, unknown) = self.reduce(position);
        let alone = |region| position.of(vec![region]);
        if unknown.is_empty() { Ok(nimber) } else { Err(unknown.into_iter().map(alone).collect()) }
    }

    /// An impartial position in normal play, as the exclusive or of the nimbers that are known, and
    /// the other regions. Two regions of one shape cancel, whatever their nimber.
    pub fn reduce<P: Sum>(&self, position: &P) -> (u64, Vec<P::Region>) {
        let (mut sum, mut unknown) = (0, BTreeMap::new());
        for region in position.terms() {
            if let Some((period, length)) = self.period.as_ref().zip(position.strip(&region)) {
                sum ^= period.nimber(length);
                continue;
            }
            let shape = position.shape(&region, Side::Vertical);
            if let Some(nimber) = self.nimbers.get(&shape) {
                sum ^= nimber;
            } else if unknown.remove(&shape).is_none() && !position.mirrors_itself(&region) {
                unknown.insert(shape, region);
            }
        }
        (sum, unknown.into_values().collect())
    }

    fn whole_value(&self, position: &impl Sum) -> Option<u64> {
        let any = Some(&self.whole_values).filter(|values| !values.is_empty());
        let known = any.and_then(|values| values.get(&simplify(position, Goal::Loses).1));
        known.copied().or_else(|| has_no_move(position).then_some(position.is_misere().into()))
    }

    /// Records the Grundy value of `position`, and returns the bytes that this takes. It refuses a
    /// position with no move, and where nimbers add one that is not a single region.
    pub fn learn_nimber(&mut self, position: &impl Sum, nimber: u64) -> Option<usize> {
        match &position.terms()[..] {
            [_, ..] if !nimbers_add(position) && !has_no_move(position) => {
                let key = simplify(position, Goal::Loses).1;
                let bytes = key.bytes();
                self.whole_values.insert(key, nimber);
                Some(bytes)
            }
            [region] if nimbers_add(position) => {
                let shape = position.shape(region, Side::Vertical);
                let bytes = shape.bytes();
                self.nimbers.insert(shape, nimber);
                Some(bytes)
            }
            _ => None,
        }
    }

    /// The genus of an impartial position, if it is known.
    pub fn genus(&self, position: &impl Sum) -> Option<Genus> {
        if position.is_partisan() {
            None
        } else if has_no_move(position) {
            Some(Genus::of(&[]))
        } else {
            self.genera.get(&simplify(position, WHOLE).1).cloned()
        }
    }

    /// Records the genus of `position`, if those of its options are known, and returns the bytes
    /// that this takes.
    pub fn learn_genus(&mut self, position: &impl Sum) -> Option<usize> {
        let options =
            position.moves(mover(position)).map(|step| self.genus(&position.after(&step)));
        let (genus, key) =
            (Genus::of(&options.collect::<Option<Vec<_>>>()?), simplify(position, WHOLE).1);
        let bytes = key.bytes() + 256;
        self.genera.insert(key, genus);
        Some(bytes)
    }

    /// Records that the player to move is the victim, and returns the bytes that this takes. It
    /// refuses a position with regions that cancel, as its replies would not serve without them.
    pub fn learn_victim<P: Sum>(&mut self, position: &P, goal: Goal) -> Option<usize> {
        let (_, key, has_twins) = simplify(position, goal);
        let bytes = key.bytes();
        (!has_twins).then(|| {
            self.victims.insert((key, goal));
            bytes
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

    /// Records that Cram's strips repeat, if the known nimbers prove it. By Guy and Smith's theorem
    /// it is enough that they repeat from `start` to `2 * start + period + 1`.
    pub fn learn_period(&mut self, start: usize, period: usize) -> bool {
        let strip = |length| self.nimber(&Position::new(&CRAM, vec![Grid::empty(1, length)]));
        let repeats =
            |length| strip(length).is_some_and(|nimber| strip(length + period) == Some(nimber));
        let proved = self.period.is_none()
            && start > 0
            && period > 0
            && (start..2 * start + period + 2).all(repeats);
        let nimbers = || [Some(0)].into_iter().chain((1..start + period).map(strip)).collect();
        let Some(nimbers) = proved.then(nimbers).flatten() else { return false };
        self.period = Some(Period { start, nimbers });
        true
    }

    /// How many lemmas are recorded.
    pub fn lemmas(&self) -> usize {
        let nimbers = self.nimbers.len() + self.whole_values.len() + self.genera.len();
        nimbers + self.victims.len() + usize::from(self.period.is_some())
    }
}

fn has_no_move(position: &impl Sum) -> bool {
    position.moves(mover(position)).next().is_none()
}

/// The same game as a sum of regions, without those that are dead or that cancel.
pub fn simplified<P: Sum>(position: &P, goal: Goal) -> P {
    if position.is_restricted() {
        position.clone()
    } else {
        position.of(simplify(position, goal).0)
    }
}

/// The regions that do not cancel, the key of their sum, and whether any have cancelled.
fn simplify<P: Sum>(position: &P, goal: Goal) -> (Vec<P::Region>, Key, bool) {
    if position.is_restricted() {
        return (Vec::new(), Key::Whole(position.spelling()), false);
    }
    let (side, terms) = (mover(position), position.terms());
    let count = terms.len();
    let mut kept = BTreeMap::<Shape, Vec<P::Region>>::new();
    for region in terms {
        // In normal play two regions cancel if each side sees in one what the other side sees in the
        // other: each move in one is copied there.
        let cancels = goal == Goal::Loses && !position.is_misere() && !kept.is_empty();
        let negative = cancels.then(|| position.shape(&region, side.opponent()));
        if negative.and_then(|negative| kept.get_mut(&negative)?.pop()).is_none() {
            kept.entry(position.shape(&region, side)).or_default().push(region);
        }
    }
    let with_shape = |(shape, regions): (Shape, Vec<P::Region>)| {
        std::iter::repeat_n(shape, regions.len()).zip(regions)
    };
    let (shapes, regions): (Vec<_>, _) = kept.into_iter().flat_map(with_shape).unzip();
    let has_twins = shapes.len() < count;
    (regions, Key::Sum(shapes), has_twins)
}
