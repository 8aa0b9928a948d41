//! Maker's cards: wins of the weak game that serve wherever they fit, in this search or a later one.
//!
//! A card says: if Maker is to move, owns these stones, and Breaker has none in this zone, she wins
//! by playing the pivot. It may be turned, mirrored and shifted. The search files its costly wins
//! here, and `gridproof store seed` adds those of a checked proof.
//!
//! To find the cards that fit, each of Maker's stones is taken as a card's first, and a trie over
//! the offsets of the others leads to just the cards whose stones she has.

use std::sync::{PoisonError, RwLock};

use proof::WinningCard;
use rules::{
    Cell, Flip,
    achievement::{Board, Goal, Layout, Rule},
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::clock::Role::{Attacker, Defender};
use crate::{
    Budget, Stop,
    bits::Bits,
    journal::{Chapter, Page, Record},
    memory::Reservation,
};

/// The longest side of a card, and of a board on which cards are used.
const SIDE: usize = 32;

/// A set of cells, as a mask of columns for each row.
type Rows = [u32; SIDE];

/// A card, pushed against the top and the left.
#[derive(Clone, PartialEq)]
struct Card {
    /// For each row: the zone, stones and pivot included, and then the stones.
    rows: SmallVec<[[u32; 2]; 16]>,
    pivot: Cell,
}

impl Card {
    /// `zone` must hold `pivot` and `stones`.
    fn new(pivot: Cell, stones: &[Cell], zone: &[Cell]) -> Option<Self> {
        let top = zone.iter().map(|cell| cell.row).min()?;
        let left = zone.iter().map(|cell| cell.col).min()?;
        let lowered = |cell: &Cell| Cell::new(cell.row - top, cell.col - left);
        let height = zone.iter().map(|cell| lowered(cell).row).max()? + 1;
        if height > SIDE || zone.iter().any(|cell| lowered(cell).col >= SIDE) {
            return None;
        }
        let mut rows: SmallVec<[[u32; 2]; 16]> = SmallVec::from_elem([0; 2], height);
        for (part, cells) in [zone, stones].into_iter().enumerate() {
            cells.iter().map(lowered).for_each(|Cell { row, col }| rows[row][part] |= 1 << col);
        }
        Some(Self { rows, pivot: lowered(&pivot) })
    }

    fn read(Record { words, head, .. }: Record) -> Self {
        let rows = words.iter().map(|&word| [word as u32, (word >> 32) as u32]).collect();
        Self { rows, pivot: Cell::new((head >> 16) as usize, head as u16 as usize) }
    }

    fn write(&self, cost: u8, to: impl FnOnce(Record)) {
        let word = |&[zone, stones]: &[u32; 2]| u64::from(stones) << 32 | u64::from(zone);
        let words: SmallVec<[u64; SIDE]> = self.rows.iter().map(word).collect();
        to(Record { cost, words: &words, head: (self.pivot.row << 16 | self.pivot.col) as u32 });
    }

    fn size(&self) -> (usize, usize) {
        let columns = self.rows.iter().fold(0, |columns, row| columns | row[0]);
        (self.rows.len(), SIDE - columns.leading_zeros() as usize)
    }

    /// The cells of the zone if `part` is 0, or of the stones if it is 1, in reading order.
    fn cells(&self, part: usize) -> impl Iterator<Item = Cell> {
        self.rows.iter().enumerate().flat_map(move |(row, masks)| {
            u64::from(masks[part]).ones().map(move |col| Cell::new(row, col as usize))
        })
    }

    fn image(&self, flip: Flip) -> Option<Self> {
        let size = self.size();
        let image = |part| self.cells(part).map(|cell| flip.cell(cell, size)).collect::<Vec<_>>();
        Self::new(flip.cell(self.pivot, size), &image(1), &image(0))
    }
}

/// The cells around a card's first stone that are compared first: 11 by 11, from 3 up and 5 left.
fn glimpse(row_of: impl Fn(usize) -> u32, at: Cell) -> u128 {
    (0..11).fold(0, |glimpse, down| {
        let row = (at.row + down).checked_sub(3).map_or(0, &row_of);
        glimpse << 11 | u128::from((u64::from(row) << 5 >> at.col) & 0x7ff)
    })
}

/// One image of a card, as it hangs in the trie.
struct Entry {
    glimpse: u128,
    /// Its first stone, or its corner if it has none.
    anchor: Cell,
    cols: usize,
    card: Card,
}

/// Node 0 of the trie holds the cards with no stones, and node 1 those with one.
struct Trie {
    entries: Vec<Vec<Entry>>,
    children: FxHashMap<(u32, u32), u32>,
    cards: usize,
    held: Reservation,
}

/// The way from a card's first stone to a later one.
const fn offset(from: Cell, to: Cell) -> u32 {
    ((to.row - from.row) * 2 * SIDE + SIDE + to.col - from.col) as u32
}

impl Trie {
    /// Hangs the images of `card` that fit a board of this size.
    fn insert(&mut self, card: &Card, (rows, cols): (usize, usize)) -> Result<(), Stop> {
        let fits =
            |flip: &Flip| flip.size(card.size()).0 <= rows && flip.size(card.size()).1 <= cols;
        let mut is_new = false;
        for card in Flip::all().filter(fits).filter_map(|flip| card.image(flip)) {
            let stones: SmallVec<[Cell; 16]> = card.cells(1).collect();
            self.held.grow_by(2 * size_of::<Entry>() + 96 * stones.len() + 8 * SIDE)?;
            let anchor = stones.first().copied().unwrap_or(Cell::new(0, 0));
            let mut node = u32::from(!stones.is_empty());
            for &stone in stones.iter().skip(1) {
                node = *self.children.entry((node, offset(anchor, stone))).or_insert_with(|| {
                    self.entries.push(Vec::new());
                    self.entries.len() as u32 - 1
                });
            }
            let glimpse = glimpse(|row| card.rows.get(row).map_or(0, |row| row[0]), anchor);
            let entry = Entry { glimpse, anchor, cols: card.size().1, card };
            let entries = &mut self.entries[node as usize];
            if !entries.iter().any(|other| other.is_within(&entry)) {
                entries.retain(|other| !entry.is_within(other));
                entries.push(entry);
                is_new = true;
            }
        }
        self.cards += usize::from(is_new);
        Ok(())
    }
}

impl Entry {
    /// Whether its zone lies in that of `other`, which has the same stones and so is of no more use.
    fn is_within(&self, other: &Self) -> bool {
        let (Some(down), Some(right)) = (
            other.anchor.row.checked_sub(self.anchor.row),
            other.anchor.col.checked_sub(self.anchor.col),
        ) else {
            return false;
        };
        let outer = |row: usize| other.card.rows.get(row + down).map_or(0, |row| row[0] >> right);
        self.glimpse & !other.glimpse == 0
            && self.card.rows.iter().enumerate().all(|(row, masks)| masks[0] & !outer(row) == 0)
    }
}

/// A card that fits the position.
pub struct Fit<B> {
    pub pivot: u32,
    pub zone: B,
}

/// The cards of one animal, shared by the threads of a search.
pub struct Repertoire {
    size: (usize, usize),
    trie: RwLock<Trie>,
    chapter: Option<Chapter>,
}

fn topic(goal: &Goal) -> String {
    let goal = match goal {
        Goal::Animal(shape) => &Goal::Animal(shape.canonical()),
        Goal::Row(_) => goal,
    };
    format!("{}cards/1 {goal}", Page::LIBRARY)
}

/// The cards of a checked proof as pages of the journal, with how many they are.
pub fn pages(cards: &[WinningCard]) -> (Vec<Page>, usize) {
    let (mut pages, mut count) = (Vec::new(), 0);
    for cards in cards.chunk_by(|a, b| a.goal == b.goal) {
        let mut page = Page::new(topic(&cards[0].goal));
        for card in cards.iter().filter_map(|card| Card::new(card.pivot, &card.stones, &card.zone))
        {
            card.write(1, |record| page.push(record));
            count += 1;
        }
        pages.push(page);
    }
    (pages, count)
}

impl Repertoire {
    /// The repertoire for `board`, with what the journal has, if cards apply to its game.
    pub fn new(board: &Board, budget: &Budget) -> Result<Option<Self>, Stop> {
        let &Layout::Grid { rows, cols, ref goal, torus: false } = board.layout() else {
            return Ok(None);
        };
        if board.rule() != Rule::Weak || rows.max(cols) > SIDE {
            return Ok(None);
        }
        let (entries, held) = (vec![Vec::new(), Vec::new()], budget.memory().reserve(0)?);
        let mut trie = Trie { entries, children: FxHashMap::default(), cards: 0, held };
        let read = |record: Record| {
            // Cards only save time, so they give way when memory is short.
            if budget.memory().spare() > budget.memory().total() / 2 {
                trie.insert(&Card::read(record), (rows, cols))?;
            }
            budget.check()
        };
        let chapter =
            budget.journal().map(|journal| journal.open(topic(goal), read)).transpose()?;
        Ok(Some(Self { size: (rows, cols), trie: trie.into(), chapter }))
    }

    /// Files Maker's win from the position with these `stones`, if the `nodes` that it took were enough.
    pub fn learn<B: Bits>(
        &self,
        stones: [B; 2],
        Fit { pivot, zone }: Fit<B>,
        nodes: u64,
        budget: &Budget,
    ) {
        if nodes < knob("FILE", 64) || budget.memory().spare() < budget.memory().total() / 8 {
            return;
        }
        let cells = |set: B| set.ones().map(|bit| self.cell(bit)).collect::<Vec<_>>();
        let (own, zone) = (cells(zone & stones[Attacker]), cells(zone & !stones[Defender]));
        let Some(card) = Card::new(self.cell(pivot), &own, &zone) else { return };
        let _ = self.trie.write().unwrap_or_else(PoisonError::into_inner).insert(&card, self.size);
        if let Some(chapter) = self.chapter.as_ref().filter(|_| nodes >= knob("SAVE", 2048)) {
            card.write(nodes.ilog2() as u8 + 1, |record| chapter.write(record));
        }
    }

    /// Visits each card that fits where Maker has `own`, and `barred` cells are holes or Breaker's.
    pub fn fitting<B: Bits>(&self, own: B, barred: B, mut visit: impl FnMut(Fit<B>)) {
        let trie = self.trie.read().unwrap_or_else(PoisonError::into_inner);
        if trie.cards == 0 {
            return;
        }
        let (height, width) = self.size;
        let mut rows: Rows = [0; SIDE];
        barred.ones().map(|bit| self.cell(bit)).for_each(|Cell { row, col }| rows[row] |= 1 << col);
        let mut try_all = |entries: &[Entry], at: Cell, nearby: u128| {
            for Entry { anchor, cols, card, .. } in
                entries.iter().filter(|it| it.glimpse & nearby == 0)
            {
                if let (Some(top), Some(left)) =
                    (at.row.checked_sub(anchor.row), at.col.checked_sub(anchor.col))
                    && top + card.rows.len() <= height
                    && left + cols <= width
                    && card
                        .rows
                        .iter()
                        .zip(&rows[top..])
                        .all(|(masks, row)| masks[0] << left & row == 0)
                {
                    let start = |row: usize| ((top + row) * width + left) as u32;
                    let lines = card.rows.iter().enumerate();
                    let zone = lines.fold(B::EMPTY, |zone, (row, masks)| {
                        zone | B::from_word(masks[0].into()) << start(row)
                    });
                    visit(Fit { pivot: start(card.pivot.row) + card.pivot.col as u32, zone });
                }
            }
        };
        if !trie.entries[0].is_empty() {
            (0..height * width).for_each(|bit| try_all(&trie.entries[0], self.cell(bit as u32), 0));
        }
        let stones: SmallVec<[Cell; 32]> = own.ones().map(|bit| self.cell(bit)).collect();
        let mut paths = SmallVec::<[(u32, usize); 64]>::new();
        for (index, &first) in stones.iter().enumerate() {
            let nearby = glimpse(|row| rows.get(row).copied().unwrap_or(0), first);
            paths.push((1, index + 1));
            while let Some((node, next)) = paths.pop() {
                try_all(&trie.entries[node as usize], first, nearby);
                for (index, &stone) in stones.iter().enumerate().skip(next) {
                    paths.extend(
                        trie.children
                            .get(&(node, offset(first, stone)))
                            .map(|&child| (child, index + 1)),
                    );
                }
            }
        }
    }

    const fn cell(&self, bit: u32) -> Cell {
        Cell::new(bit as usize / self.size.1, bit as usize % self.size.1)
    }
}

pub fn knob(name: &'static str, default: u64) -> u64 {
    thread_local!(static KNOBS: std::cell::RefCell<Vec<(&'static str, u64)>> = const { std::cell::RefCell::new(Vec::new()) });
    KNOBS.with_borrow_mut(|knobs| {
        if let Some(found) = knobs.iter().find(|knob| knob.0 == name) {
            return found.1;
        }
        let value = std::env::var(name).map_or(default, |text| text.parse().unwrap());
        knobs.push((name, value));
        value
    })
}
