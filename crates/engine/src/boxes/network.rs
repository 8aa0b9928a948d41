//! A position with nothing to capture, stripped of its geometry.
//!
//! A box with three or four open sides is a *joint*. Every other open box has two, and so lies on a
//! *chain*, which runs from a joint or the ground (the outside) to another, or round a loop. A line
//! with no such box beside it is a chain of length 0. The chains, with their ends and lengths, are
//! all that matters to the rest of the game.
//!
//! ```text
//! +   +---+---+
//!   J               The joint J has three open sides, each on a chain to the ground.
//! +---+---+---+     Their lengths are 0, 0 and 2.
//! ```

use crate::search::Bits;

/// The end of a chain that leaves the board.
pub const GROUND: u8 = 0;
/// Both ends of a loop that meets no joint.
pub const LOOP: u8 = 1;
/// The least number of a joint.
pub const FIRST_JOINT: u8 = 2;

/// The most chains of a network. It has fewer joints than that, as each has three ends or more.
pub const MAX_CHAINS: usize = 64;

/// The higher end, the lower end and the length, packed so that chains sort in that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Chain(u32);

impl Chain {
    #[inline(always)]
    pub fn new(a: u8, b: u8, length: u32) -> Self {
        Self(u32::from(a.max(b)) << 24 | u32::from(a.min(b)) << 16 | length)
    }

    /// The higher end, then the lower.
    #[inline(always)]
    pub const fn ends(self) -> [u8; 2] {
        [(self.0 >> 24) as u8, (self.0 >> 16) as u8]
    }

    /// Its boxes, not counting the joints at its ends.
    #[inline(always)]
    pub const fn length(self) -> u32 {
        self.0 & 0xffff
    }

    /// How many boxes the opponent gives back if he wants to keep control when this chain is
    /// opened. A chain of two is opened in the middle, which leaves him no such choice.
    #[inline(always)]
    pub const fn handout(self) -> i32 {
        match (self.ends(), self.length()) {
            ([LOOP, _], _) => 4,
            (_, 3..) => 2,
            _ => 0,
        }
    }

    #[inline(always)]
    const fn far_end(self, near: u8) -> u8 {
        self.ends()[0] ^ self.ends()[1] ^ near
    }
}

/// The chains of a position.
#[derive(Clone, Debug)]
pub struct Network {
    chains: [Chain; MAX_CHAINS],
    count: usize,
    boxes: i32,
}

impl Network {
    pub const EMPTY: Self = Self { chains: [Chain(0); MAX_CHAINS], count: 0, boxes: 0 };

    /// The network of `chains`, which meet at `joints` joints, unless they are too many.
    pub fn new(chains: &[Chain], joints: usize) -> Option<Self> {
        let mut network = Self::EMPTY;
        network.chains.get_mut(..chains.len())?.copy_from_slice(chains);
        network.count = chains.len();
        network.boxes = (joints as u32 + chains.iter().map(|c| c.length()).sum::<u32>()) as i32;
        Some(network)
    }

    #[inline(always)]
    pub fn chains(&self) -> &[Chain] {
        &self.chains[..self.count]
    }

    /// The boxes not yet taken.
    #[inline(always)]
    pub const fn boxes(&self) -> i32 {
        self.boxes
    }

    /// Opens the chain at `index`, and removes every box that can then be captured. Returns how
    /// many those are.
    #[inline(always)]
    pub fn open(&mut self, index: usize) -> i32 {
        let (chain, before) = (self.remove(index), self.boxes);
        self.boxes -= chain.length() as i32;
        let [high, low] = chain.ends();
        self.mend(high);
        if low != high {
            self.mend(low);
        }
        before - self.boxes
    }

    #[inline(always)]
    fn remove(&mut self, index: usize) -> Chain {
        self.count -= 1;
        let last = self.chains[self.count];
        std::mem::replace(&mut self.chains[index], last)
    }

    /// Deals with a joint that has lost a chain, and so may be a joint no more.
    #[inline(always)]
    fn mend(&mut self, mut joint: u8) {
        while joint >= FIRST_JOINT {
            let (mut meeting, mut sides) = (0u64, 0);
            for (index, chain) in self.chains().iter().enumerate() {
                let [high, low] = chain.ends().map(|end| u64::from(end == joint));
                meeting |= (high | low) << index;
                sides += high + low;
            }
            if sides > 2 {
                return;
            }
            let last = self.remove(meeting.highest() as usize);
            if sides == 1 {
                // The chain that it lost began and ended here. The capture runs on down the stem.
                self.boxes -= last.length() as i32 + 1;
                joint = last.far_end(joint);
            } else if meeting.count() == 1 {
                self.chains[self.count] = Chain::new(LOOP, LOOP, last.length() + 1);
                self.count += 1;
                return;
            } else {
                let first = &mut self.chains[meeting.lowest() as usize];
                let length = first.length() + 1 + last.length();
                *first = Chain::new(first.far_end(joint), last.far_end(joint), length);
                return;
            }
        }
    }

    /// Numbers the joints by their surroundings, and sorts the chains. Two networks of the same
    /// shape then nearly always become equal, wherever on the board their chains lie. Renumbering
    /// changes no game, so a tie between joints costs a transposition at worst.
    #[inline(always)]
    pub fn normalise(&mut self) {
        let slot = |end: u8| usize::from(end) % MAX_CHAINS;
        let stir = |colour: u32, chain: &Chain| {
            let product = (colour ^ (chain.length() + 1)).wrapping_mul(0x9e37_79b1);
            product ^ product >> 15
        };
        let mut colours = [1 << 20; MAX_CHAINS];
        // A colour comes to sum up all that lies within two chains of its joint.
        for _ in 0..2 {
            colours[usize::from(GROUND)] = 1 << 21;
            let mut next = [0u32; MAX_CHAINS];
            for chain in self.chains() {
                let [high, low] = chain.ends().map(slot);
                next[high] = next[high].wrapping_add(stir(colours[low], chain));
                next[low] = next[low].wrapping_add(stir(colours[high], chain));
            }
            colours = next;
        }

        let (mut joints, mut count) = ([u32::MAX; MAX_CHAINS], 0);
        let present = self
            .chains()
            .iter()
            .fold(0u64, |set, chain| set | 1 << slot(chain.ends()[0]) | 1 << slot(chain.ends()[1]));
        for joint in (present & !u64::below(FIRST_JOINT.into())).ones() {
            joints[count] = colours[joint as usize] >> 9 << 8 | joint;
            count += 1;
        }
        let mut labels = [GROUND; MAX_CHAINS];
        labels[usize::from(LOOP)] = LOOP;
        for &joint in &joints[..count] {
            labels[slot(joint as u8)] = FIRST_JOINT + rank(&joints, count, joint) as u8;
        }

        // The index makes equal chains differ, so that each has a rank of its own.
        let mut tagged = [u32::MAX; MAX_CHAINS];
        for (index, chain) in self.chains().iter().enumerate() {
            let [a, b] = chain.ends().map(|end| labels[slot(end)]);
            tagged[index] = Chain::new(a, b, chain.length() << 6 | index as u32).0;
        }
        for &chain in &tagged[..self.count] {
            self.chains[rank(&tagged, self.count, chain)] =
                Chain(chain & !0xffff | (chain & 0xffff) >> 6);
        }
    }

    /// A normalised network written out in full, if it fits in `B`. After a leading 1, each chain
    /// is the rise of its higher end in unary, its lower end, and its length in Elias's gamma code.
    #[inline(always)]
    pub fn key<B: Bits>(&self) -> Option<B> {
        let (mut key, mut used, mut previous) = (B::from_word(1), 1, 0);
        for chain in self.chains() {
            let [high, low] = chain.ends().map(u32::from);
            let end_bits = u32::BITS - high.leading_zeros();
            let length_bits = 2 * (chain.length() + 1).ilog2() + 1;
            let code = ((1 << end_bits | low) << length_bits) | (chain.length() + 1);
            let bits = high - previous + 1 + end_bits + length_bits;
            key = key << (bits % 64) | B::from_word(code.into());
            used += bits;
            previous = high;
        }
        (used <= B::WIDTH).then_some(key)
    }
}

/// How many of the first `count` numbers are below `number`. The rest must be `u32::MAX`. Counting
/// whole vectors at a time sorts a short list with no branch to mispredict.
#[inline(always)]
fn rank(numbers: &[u32; MAX_CHAINS], count: usize, number: u32) -> usize {
    let below =
        |numbers: &[u32]| numbers.iter().map(|&other| u32::from(other < number)).sum::<u32>();
    (match count {
        0..=16 => below(&numbers[..16]),
        17..=32 => below(&numbers[..32]),
        _ => below(numbers),
    }) as usize
}
