//! A card: the lemma that its hero reaches his goal from every position that fits it.
//!
//! A position fits if the hero owns each `O` of the picture, the enemy has no `+`, and each enemy
//! set either holds a stone of the hero's or is short of complete by its *need*, counting each `X`
//! as the enemy's. The picture is stated. The needs are computed here, from the earlier cards.
//!
//! Every rule rests on one fact: in these games an extra stone never hurts its owner. So a hero
//! whose move is his already may play anywhere, and an enemy move on an `X` is no worse than a
//! pass.

use rules::achievement::Side;

use super::{Goal, order::Order};

/// What a card says of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// `O`: the hero's.
    Own,
    /// `+`: not the enemy's.
    Zone,
    /// `X`: counted as the enemy's.
    Ceded,
    /// `.`: anything.
    Any,
}

/// How the hero meets some replies.
#[derive(Clone, Copy, Debug)]
pub enum Answer {
    /// By the earlier card with this number.
    Card(usize),
    /// By always taking the heaviest cell.
    Potential,
}

/// How the hero goes on after his pivots.
#[derive(Debug)]
pub enum Ending {
    /// He owns one of his sets.
    Done,
    /// He answers a stone in a pair by taking its partner.
    Pairs(Vec<[usize; 2]>),
    /// The enemy places one stone. The last answer is for every cell that no answer lists.
    Replies(Vec<(Answer, Vec<usize>)>),
}

/// Why a card holds.
#[derive(Debug)]
pub enum Reason {
    /// The hero takes these cells, his *pivots*, and goes on.
    Play(Vec<usize>, Ending),
    /// It is the image of this earlier card under this symmetry.
    Image(usize, usize),
}

/// A checked card.
pub struct Card {
    /// What its hero achieves.
    pub goal: Goal,
    /// Whose deadline the clock runs to. Where turns alternate it makes no difference, and is O.
    pub attacker: Side,
    /// The plies left.
    pub clock: usize,
    /// What it says of each cell.
    pub picture: Vec<Mark>,
    /// One for each of the enemy's sets. A need past the set's size says that it must be blocked.
    pub needs: Vec<u16>,
    /// Why it holds.
    pub reason: Reason,
}

/// The game as the hero of one goal sees it.
pub struct View {
    pub attacker: Side,
    pub order: Order,
    pub own_sets: Vec<Vec<usize>>,
    pub enemy_sets: Vec<Vec<usize>>,
    /// For each cell, the numbers of the enemy's sets that hold it.
    pub through: Vec<Vec<usize>>,
}

/// A set's weight in the potential of Erdős and Selfridge: 2^-gap, in units of 2^-64, rounded up.
pub fn weight(gap: usize) -> u128 {
    1 << (64 - gap.min(64))
}

/// One card in the middle of its check: the position after the pivots.
pub struct Step<'a> {
    view: &'a View,
    goal: Goal,
    clock: usize,
    picture: Vec<Mark>,
    needs: Vec<u16>,
}

impl<'a> Step<'a> {
    /// Plays the pivots.
    pub fn new(
        view: &'a View,
        goal: Goal,
        clock: usize,
        picture: &[Mark],
        pivots: &[usize],
    ) -> Result<Self, String> {
        let run = view.order.hero_run(clock);
        if pivots.len() > run {
            return Err(format!(
                "the hero places {run} stones at this clock, not {}",
                pivots.len()
            ));
        }
        let mut picture = picture.to_vec();
        for &pivot in pivots {
            if std::mem::replace(&mut picture[pivot], Mark::Own) != Mark::Zone {
                return Err(format!("the pivot {pivot} is not in the zone"));
            }
        }
        Ok(Self { view, goal, clock: clock - run, picture, needs: vec![0; view.enemy_sets.len()] })
    }

    /// The hero has a set. The enemy must not have finished first.
    pub fn done(&mut self) -> Result<(), String> {
        self.needs.fill(1);
        let is_own = |set: &Vec<usize>| set.iter().all(|&cell| self.picture[cell] == Mark::Own);
        if self.view.own_sets.iter().any(is_own) {
            Ok(())
        } else {
            Err("the hero has no set".into())
        }
    }

    /// The attacker never gets both cells of a pair. His other sets must be too far for his time.
    pub fn pairs(&mut self, pairs: &[[usize; 2]]) -> Result<(), String> {
        self.defends(!pairs.is_empty())?;
        self.needs.fill(self.view.order.attacker_stones(self.clock) as u16 + 1);
        let mut unpaired = self.picture.clone();
        for &[a, b] in pairs {
            for cell in [a, b] {
                if std::mem::replace(&mut unpaired[cell], Mark::Any) != Mark::Zone {
                    return Err(format!("cell {cell} is not in the zone, or is paired twice"));
                }
            }
            let has_both = |&&set: &&usize| self.view.enemy_sets[set].contains(&b);
            self.view.through[a].iter().filter(has_both).for_each(|&set| self.needs[set] = 0);
        }
        Ok(())
    }

    /// The cells where the enemy may reply, less those that are `listed`.
    pub fn other_replies(&self, listed: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut picture = self.picture.clone();
        listed.for_each(|cell| picture[cell] = Mark::Own);
        (0..picture.len()).filter(|&cell| matches!(picture[cell], Mark::Zone | Mark::Any)).collect()
    }

    /// After a pass, or any one of `replies`, the position fits `child`.
    pub fn answer(&mut self, child: &Card, replies: &[usize]) -> Result<(), String> {
        if self.clock == 0
            || child.goal != self.goal
            || !self.view.order.serves(child.clock, self.clock - 1)
        {
            return Err("it is for another goal or clock".into());
        } else if child.attacker != self.view.attacker {
            return Err("it is for another attacker".into());
        }
        // The child's `X`s that are not ours each shorten the sets through them.
        let mut needs = child.needs.clone();
        for (cell, (&ours, &theirs)) in self.picture.iter().zip(&child.picture).enumerate() {
            match (theirs, ours) {
                (Mark::Own | Mark::Zone, Mark::Own) | (Mark::Zone, Mark::Zone) => {}
                (Mark::Own, _) => return Err(format!("it needs the hero to own cell {cell}")),
                (Mark::Zone, _) => return Err(format!("it needs cell {cell} in the zone")),
                (Mark::Ceded, Mark::Ceded) | (Mark::Any, _) => {}
                (Mark::Ceded, _) => {
                    self.view.through[cell].iter().for_each(|&set| needs[set] = raised(needs[set]))
                }
            }
        }
        self.needs.iter_mut().zip(&needs).for_each(|(ours, &need)| *ours = need.max(*ours));
        // So does the reply, unless the child has counted it.
        for &reply in replies {
            match child.picture[reply] {
                Mark::Own | Mark::Zone => {
                    return Err(format!("it does not answer the reply {reply}"));
                }
                Mark::Ceded => {}
                Mark::Any => {
                    for &set in &self.view.through[reply] {
                        self.needs[set] = self.needs[set].max(raised(needs[set]));
                    }
                }
            }
        }
        Ok(())
    }

    /// After a pass, or any one of `replies`, the potential of the sets that the attacker has time
    /// for is below 1. No set may be nearer than the picture shows, unless it is out of time still.
    pub fn potential(&mut self, replies: &[usize]) -> Result<(), String> {
        self.defends(true)?;
        let Some(left) = self.view.order.attacker_stones(self.clock).checked_sub(1) else {
            return Err("no ply is left".into());
        };
        let mut gaps = Vec::new();
        for (set, need) in self.view.enemy_sets.iter().zip(&mut self.needs) {
            let is_blocked = set.iter().any(|&cell| self.picture[cell] == Mark::Own);
            let gap = set.iter().filter(|&&cell| self.picture[cell] != Mark::Ceded).count();
            *need = (gap.min(left + 2) as u16).max(*need);
            gaps.push(if is_blocked { usize::MAX } else { gap });
        }
        let timely = |gap: usize| if gap <= left { weight(gap) } else { 0 };
        let after_pass: u128 = gaps.iter().map(|&gap| timely(gap)).sum();
        if after_pass >= weight(0) {
            return Err("it is not below 1".into());
        }
        for &reply in replies {
            // No gap is 0, since the potential is below 1.
            let gain = |&set: &usize| timely(gaps[set] - 1) - timely(gaps[set]);
            if after_pass + self.view.through[reply].iter().map(gain).sum::<u128>() >= weight(0) {
                return Err(format!("it is not below 1 after the reply {reply}"));
            }
        }
        Ok(())
    }

    /// The card's needs. A set with a stone of the hero's needs nothing.
    pub fn needs(mut self) -> Vec<u16> {
        for (_, sets) in
            self.picture.iter().zip(&self.view.through).filter(|(mark, _)| **mark == Mark::Own)
        {
            sets.iter().for_each(|&set| self.needs[set] = 0);
        }
        self.needs
    }

    fn defends(&self, answers_each_stone: bool) -> Result<(), String> {
        if self.goal == Goal::Win {
            Err("blocking wins nothing".into())
        } else if answers_each_stone && self.view.order.attacker_repeats(self.clock) {
            Err("the attacker has turns of several stones".into())
        } else {
            Ok(())
        }
    }
}

/// The need before one more enemy stone lands in the set. To need nothing is to need nothing.
fn raised(need: u16) -> u16 {
    if need == 0 { 0 } else { need.saturating_add(1) }
}
