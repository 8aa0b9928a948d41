//! The order in which hopes are examined.
//!
//! A *tour* walks depth first from the root through the hopes that it leads to, and stops at each
//! that has no answer to some move. A complete tour on which nothing was learnt has seen a closed
//! set of standing hopes, so the eater wins. Tours without a limit on depth find the eater's wins
//! fast but can sink into a hopeless corner; shallow ones find the runner's short wins first. The
//! two take turns, in spells that double.

use rules::Player;

use super::hopes::{HopeId, Hopes};

const UNLIMITED: u32 = u32::MAX;
/// The hopes examined in the first spell.
const FIRST_SPELL: u64 = 1000;

/// What the search should do next.
pub enum Errand {
    Examine(HopeId),
    Announce(Player),
    /// Nothing, but look at the clock.
    Rest,
}

#[derive(Default)]
pub struct Tour {
    root: HopeId,
    /// The number of this tour.
    number: u32,
    /// The way from the root, each hope with how much deeper the tour may go.
    path: Vec<(HopeId, u32)>,
    /// The lessons that had been learnt when this tour began, unless none has begun.
    lessons: Option<usize>,
    was_cut: bool,
    was_idle: bool,
    /// The limit for shallow tours.
    depth: u32,
    /// The number of this spell. Odd ones are shallow.
    spell: u32,
    spell_left: u64,
}

impl Tour {
    pub fn restart(&mut self, root: HopeId) {
        *self = Self {
            root,
            number: self.number,
            depth: 1,
            spell_left: FIRST_SPELL,
            ..Self::default()
        };
    }

    pub fn root(&self) -> HopeId {
        self.root
    }

    /// Walks on to the next thing to do, given how many lessons have been learnt.
    pub fn errand(&mut self, hopes: &mut Hopes, lessons: usize) -> Errand {
        if hopes[self.root].is_refuted {
            return Errand::Announce(Player::Runner);
        }
        while let Some(&(id, depth)) = self.path.last().filter(|_| self.spell_left > 0) {
            let hope = &hopes[id];
            if hope.is_refuted {
                self.path.pop();
                continue;
            }
            let next = || hope.next.iter().map(|next| next.original());
            let visit =
                (self.number, if depth == UNLIMITED { depth } else { depth.saturating_sub(1) });
            let unseen = next().find(|&next| hopes[next].visit < visit);
            let is_new = hope.next.is_empty() && !hope.is_complete;
            let is_due = unseen.is_none() && !hope.is_complete && (depth > 0 || is_new);
            if is_due || next().any(|next| hopes[next].is_refuted) {
                (self.was_idle, self.spell_left) = (false, self.spell_left - 1);
                return Errand::Examine(id);
            } else if let Some(next) = unseen.filter(|_| depth > 0) {
                hopes[next].visit = visit;
                self.path.push((next, visit.1));
            } else {
                self.was_cut |= unseen.is_some() || !hope.is_complete;
                self.path.pop();
            }
        }
        let was_quiet = self.path.is_empty() && self.lessons == Some(lessons);
        if was_quiet && !self.was_cut {
            return Errand::Announce(Player::Eater);
        }
        self.depth += u32::from(was_quiet);
        self.begin(lessons);
        Errand::Rest
    }

    fn begin(&mut self, lessons: usize) {
        // A shallow tour that found nothing to examine may have seen all there is.
        if self.spell_left == 0 || self.was_idle && self.was_cut {
            self.spell += 1;
            self.spell_left = FIRST_SPELL << (self.spell / 2).min(10);
        }
        let depth = if self.spell.is_multiple_of(2) { UNLIMITED } else { self.depth };
        self.path.clear();
        self.path.push((self.root, depth));
        self.number += 1;
        (self.lessons, self.was_cut, self.was_idle) = (Some(lessons), false, true);
    }
}
