//! The search: can the mover net at least so many of the boxes that are left?
//!
//! `docs/methods/dots-and-boxes.md` argues in full for the rules used here.

use smallvec::SmallVec;

use super::network::{Chain, FIRST_JOINT, MAX_CHAINS, Network};
use crate::search::{Budget, Key as _, Meter, MoveQueue, Stop, Table, Wide, accelerated};

/// Threads tell each other of the moves in networks with more chains than this.
const WORTH_SHARING: usize = 16;

/// A position as its mover sees it: some boxes to capture, and then a network to move in.
///
/// He does best either to take them all and move in the rest, or to take all but the handout and
/// make the opponent move in the rest. With `v` the value of the rest, that nets `boxes + v`, or
/// `boxes - 2 * handout - v`.
#[derive(Clone)]
pub struct Offer {
    pub boxes: i32,
    /// The fewest boxes that he can decline so as to pass the move: 2 or 4, or 0 if he cannot.
    pub handout: i32,
    pub rest: Network,
}

impl Offer {
    /// Whether the offer nets `target`, if bounds on the value of the rest decide that.
    #[inline(always)]
    fn nets(&self, target: i32, rest: Bounds) -> Option<bool> {
        let (mut low, mut high) = (self.boxes + rest.low, self.boxes + rest.high);
        if self.handout > 0 {
            // The two choices add up to twice `boxes - handout`, so the better is at least that.
            let declined = self.boxes - 2 * self.handout;
            low = low.max(declined - rest.high).max(self.boxes - self.handout);
            high = high.max(declined - rest.low);
        }
        Bounds { low, high }.reach(target)
    }
}

/// What is known of a value: the mover's boxes less the other's, from now on.
#[derive(Clone, Copy)]
struct Bounds {
    low: i32,
    high: i32,
}

impl Bounds {
    #[inline(always)]
    const fn of(network: &Network) -> Self {
        Self { low: -network.boxes(), high: network.boxes() }
    }

    #[inline(always)]
    fn reach(self, target: i32) -> Option<bool> {
        (self.low >= target || self.high < target).then_some(self.low >= target)
    }

    #[inline(always)]
    const fn packed(self) -> u32 {
        (self.high as u32) << 16 | self.low as u16 as u32
    }

    #[inline(always)]
    const fn unpacked(word: u32) -> Self {
        Self { low: word as i16 as i32, high: word as i32 >> 16 }
    }
}

/// A network's name in the tables. Nearly all the networks of a search have short ones.
#[derive(Clone, Copy)]
enum Key {
    Short(u128),
    /// The key is made again when it is needed. This is its hash.
    Long(u64),
}

impl Key {
    #[inline(always)]
    fn mixed(self) -> u64 {
        match self {
            Self::Short(key) => key.mixed(),
            Self::Long(hash) => hash,
        }
    }
}

type LongKey = Wide<7>;

/// Bounds on the values of networks. A network has no geometry, so they serve every board.
pub struct Tables {
    short: Table<u128>,
    long: Table<LongKey>,
}

impl Tables {
    pub fn new(budget: &Budget, bytes: usize) -> Result<Self, Stop> {
        let topic = |keys| move || format!("dots-and-boxes/1 {keys}");
        let (short, long) =
            (Table::new(budget.memory(), bytes / 8 * 7)?, Table::new(budget.memory(), bytes / 8)?);
        Ok(Self {
            short: short.saved_as(topic("short"), |_, _| true, budget)?,
            long: long.saved_as(topic("long"), |_, _| true, budget)?,
        })
    }

    #[inline(always)]
    fn key(&self, network: &Network) -> Key {
        match network.key().inspect(|key| self.short.prefetch(key)) {
            Some(key) => Key::Short(key),
            None => Key::Long(network.key::<LongKey>().map_or(0, |key| key.mixed())),
        }
    }

    #[inline(always)]
    fn bounds(&self, node: &Node) -> Bounds {
        let (network, key) = (&node.offer.rest, node.key);
        let entry = match key {
            Key::Short(key) => self.short.get(&key),
            Key::Long(_) => network.key().and_then(|key| self.long.get(&key)),
        };
        entry.map_or(Bounds::of(network), Bounds::unpacked)
    }

    #[inline(always)]
    fn learn(&self, node: &Node, nodes: u64, new: Bounds) {
        let (network, key) = (&node.offer.rest, node.key);
        let revise = |old: Option<u32>| {
            let old = old.map_or(new, Bounds::unpacked);
            Bounds { low: old.low.max(new.low), high: old.high.min(new.high) }.packed()
        };
        match key {
            Key::Short(key) => self.short.update(&key, nodes, revise),
            Key::Long(_) => {
                network.key().iter().for_each(|key| self.long.update(key, nodes, revise))
            }
        }
    }
}

/// A position of the search, with the key of its network.
struct Node {
    offer: Offer,
    key: Key,
}

/// One thread's search.
pub struct Search<'a, 'b> {
    tables: &'a Tables,
    pub meter: &'a mut Meter<'b>,
    /// The positions on the current path, and their siblings. They are named by their places here.
    stack: Vec<Node>,
}

impl<'a, 'b> Search<'a, 'b> {
    pub const fn new(tables: &'a Tables, meter: &'a mut Meter<'b>) -> Self {
        Self { tables, meter, stack: Vec::new() }
    }

    /// Whether the mover nets at least `target` from `offer`.
    pub fn nets(&mut self, offer: Offer, target: i32) -> Result<bool, Stop> {
        self.stack.clear();
        self.stack.push(Node { key: self.tables.key(&offer.rest), offer });
        self.node_nets(0, target)
    }

    #[inline(always)]
    fn node_nets(&mut self, node: usize, target: i32) -> Result<bool, Stop> {
        let bounds = self.tables.bounds(&self.stack[node]);
        let offer @ &Offer { boxes, handout, .. } = &self.stack[node].offer;
        if let Some(known) = offer.nets(target, bounds) {
            return Ok(known);
        }
        let mut reaches =
            |target| bounds.reach(target).map_or_else(|| self.reaches(node, target), Ok);
        Ok(handout > 0 && !reaches(boxes - 2 * handout - target + 1)? || reaches(target - boxes)?)
    }

    /// Whether the value of a node's network is at least `target`.
    fn reaches(&mut self, node: usize, target: i32) -> Result<bool, Stop> {
        accelerated(
            #[inline(always)]
            || {
                self.meter.tick()?;
                let widest = Bounds::of(&self.stack[node].offer.rest);
                // A value has the parity of the boxes that are left.
                let target = target + ((target ^ widest.high) & 1);
                let (nodes, children) = (self.meter.nodes(), self.stack.len());
                // A move nets the target unless the opponent nets `1 - target` from it.
                let reached = self.push_children(node, 1 - target)
                    || self.some_child_falls_short(node, children, 1 - target)?;
                self.stack.truncate(children);
                let bounds = match reached {
                    true => Bounds { low: target, ..widest },
                    false => Bounds { high: target - 2, ..widest },
                };
                self.tables.learn(&self.stack[node], self.meter.nodes() - nodes, bounds);
                Ok(reached)
            },
        )
    }

    /// Pushes what each move offers, unless counting shows that the opponent nets `target` from it.
    /// Returns true at once if counting shows of some move that he does not.
    #[inline(always)]
    fn push_children(&mut self, node: usize, target: i32) -> bool {
        let network = self.stack[node].offer.rest.clone();
        let chains = network.chains();
        for (index, &chain) in chains.iter().enumerate() {
            let handout = chain.handout();
            if index > 0 && is_no_better(chain, chains[index - 1])
                || handout > 0 && chain.length() as i32 - handout >= target
            {
                continue;
            }
            let offer = Offer { boxes: 0, handout, rest: network.clone() };
            let Node { offer, key } = self.stack.push_mut(Node { offer, key: Key::Short(0) });
            offer.boxes = offer.rest.open(index);
            match offer.nets(target, Bounds::of(&offer.rest)) {
                Some(true) => drop(self.stack.pop()),
                Some(false) => return true,
                None => {
                    offer.rest.normalise();
                    *key = self.tables.key(&offer.rest);
                }
            }
        }
        false
    }

    /// Whether the opponent nets less than `target` from one of the children of `parent`, which are
    /// the nodes from `first` on.
    #[inline(always)]
    fn some_child_falls_short(
        &mut self,
        parent: usize,
        first: usize,
        target: i32,
    ) -> Result<bool, Stop> {
        let chains = self.stack[parent].offer.rest.chains().len();
        // The table is asked about every child before any is searched.
        let mut order = SmallVec::<[(i32, u32); 32]>::new();
        for (node, child) in (first as u32..).zip(&self.stack[first..]) {
            match child.offer.nets(target, self.tables.bounds(child)) {
                Some(true) => {}
                Some(false) => return Ok(true),
                None => order.push((lateness(&child.offer), node)),
            }
        }
        order.sort_unstable();

        let mut queue = MoveQueue::new(self.meter, order.len()).shared_if(chains > WORTH_SHARING);
        while let Some(index) = queue.next() {
            let node = order[index].1 as usize;
            if !queue.puts_off(|| self.stack[node].key.mixed()) && !self.node_nets(node, target)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Whether opening `chain` is no better than opening `shorter`, which sorts just before it.
///
/// Between the same ends, chains of one length are interchangeable. Of two long ones, the shorter
/// gives away `d` fewer boxes and leaves a long chain `d` longer, which moves a value by at most
/// `d`.
#[inline(always)]
fn is_no_better(chain: Chain, shorter: Chain) -> bool {
    chain == shorter || chain.ends() == shorter.ends() && shorter.handout() > 0
}

/// The order of moves. Who wins is too erratic to guess, so the cheapest to search comes first:
/// the one that most untangles the joints, since loose networks are few and soon in the table.
/// Opening a long chain comes last, as it seldom works.
#[inline(always)]
fn lateness(offer: &Offer) -> i32 {
    let (mut links, mut lateness) = ([0u8; MAX_CHAINS], 100 * offer.handout);
    for chain in offer.rest.chains() {
        lateness += match chain.length() {
            0 => 1,
            1 | 2 => 3,
            long => 7 - 4 * long as i32,
        };
        if chain.ends()[1] >= FIRST_JOINT {
            for end in chain.ends() {
                let links = &mut links[usize::from(end) % MAX_CHAINS];
                *links += 1;
                lateness += 2 * i32::from(*links);
            }
        }
    }
    lateness
}
