//! Finding the cards that fit a position.
//!
//! Each of Maker's stones is taken in turn as a card's first, and a trie over the offsets of the
//! others leads to just the cards whose stones she has. Only their zones remain to be compared.

use rules::{Cell, Flip};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::card::{Card, SIDE};
use crate::{Stop, memory::Reservation};

/// The nodes of the cards with no stones, and with one.
const BARE: u32 = 0;
const SINGLE: u32 = 1;

/// One image of a card.
struct Entry {
    /// The part of its zone that is compared first.
    window: u128,
    /// Its first stone, or its corner if it has none.
    anchor: Cell,
    card: Card,
}

/// The 11 by 11 cells from 3 above `at` and 5 to its left, of a set that is given by rows.
fn window(row_of: impl Fn(usize) -> u32, at: Cell) -> u128 {
    (0..11).fold(0, |window, down| {
        let row = (at.row + down).checked_sub(3).map_or(0, &row_of);
        window << 11 | u128::from((u64::from(row) << 5 >> at.col) & 0x7ff)
    })
}

/// The way from a card's first stone to a later one.
const fn offset(from: Cell, to: Cell) -> u32 {
    ((to.row - from.row) * 2 * SIDE + SIDE + to.col - from.col) as u32
}

impl Entry {
    /// Where its corner lies if its anchor is on `at`, unless that is off the top or the left.
    fn corner(&self, at: Cell) -> Option<Cell> {
        Some(Cell::new(at.row.checked_sub(self.anchor.row)?, at.col.checked_sub(self.anchor.col)?))
    }

    /// Whether its zone lies in that of `other`, which has the same stones and so is of no more use.
    fn is_within(&self, other: &Self) -> bool {
        let inside = |corner: Cell| {
            let outer = |row: usize| other.card.zone(corner.row + row) >> corner.col;
            (0..self.card.rows.len()).all(|row| self.card.zone(row) & !outer(row) == 0)
        };
        self.window & !other.window == 0 && self.corner(other.anchor).is_some_and(inside)
    }
}

/// The cards for a board of one size.
pub struct Trie {
    size: (usize, usize),
    entries: Vec<Vec<Entry>>,
    children: FxHashMap<(u32, u32), u32>,
    held: Reservation,
}

impl Trie {
    pub fn new(size: (usize, usize), held: Reservation) -> Self {
        Self { size, entries: vec![Vec::new(), Vec::new()], children: FxHashMap::default(), held }
    }

    /// Adds the images of `card` that the board has room for.
    pub fn insert(&mut self, card: &Card) -> Result<(), Stop> {
        let (rows, cols) = self.size;
        let fits = |flip: &Flip| matches!(flip.size(card.size()), size if size.0 <= rows && size.1 <= cols);
        for card in Flip::all().filter(fits).filter_map(|flip| card.image(flip)) {
            let stones: SmallVec<[Cell; 16]> = card.stones().collect();
            let anchor = stones.first().copied().unwrap_or(Cell::new(0, 0));
            let mut node = if stones.is_empty() { BARE } else { SINGLE };
            let (nodes, bytes) =
                (self.entries.len(), 4 * size_of::<Entry>() + size_of_val(&*card.rows));
            for &stone in stones.iter().skip(1) {
                node = *self.children.entry((node, offset(anchor, stone))).or_insert_with(|| {
                    self.entries.push(Vec::new());
                    self.entries.len() as u32 - 1
                });
            }
            self.held.grow_by(96 * (self.entries.len() - nodes))?;
            let entry = Entry { window: window(|row| card.zone(row), anchor), anchor, card };
            let entries = &mut self.entries[node as usize];
            if !entries.iter().any(|other| other.is_within(&entry)) {
                self.held.grow_by(bytes)?;
                entries.retain(|other| !entry.is_within(other));
                entries.push(entry);
            }
        }
        Ok(())
    }

    /// Visits each card that fits, with the cell of its corner. Maker's `stones` are in reading
    /// order, and `barred` has the holes and Breaker's stones in each row.
    pub fn fitting(
        &self,
        stones: &[Cell],
        barred: &[u32; SIDE],
        mut visit: impl FnMut(&Card, Cell),
    ) {
        let (height, width) = self.size;
        let mut try_all = |node: u32, at: Cell, nearby: u128| {
            for entry in self.entries[node as usize].iter().filter(|it| it.window & nearby == 0) {
                let card = &entry.card;
                if let Some(corner @ Cell { row, col }) = entry.corner(at)
                    && row + card.rows.len() <= height
                    && col + card.cols <= width
                    && card
                        .rows
                        .iter()
                        .zip(&barred[row..])
                        .all(|(own, bar)| own.zone << col & bar == 0)
                {
                    visit(card, corner);
                }
            }
        };
        if !self.entries[BARE as usize].is_empty() {
            (0..height * width).for_each(|at| try_all(BARE, Cell::new(at / width, at % width), 0));
        }
        let mut paths = SmallVec::<[(u32, usize); 64]>::new();
        for (index, &first) in stones.iter().enumerate() {
            let nearby = window(|row| barred.get(row).copied().unwrap_or(0), first);
            paths.push((SINGLE, index + 1));
            while let Some((node, next)) = paths.pop() {
                try_all(node, first, nearby);
                for (index, &stone) in stones.iter().enumerate().skip(next) {
                    let child = self.children.get(&(node, offset(first, stone)));
                    paths.extend(child.map(|&child| (child, index + 1)));
                }
            }
        }
    }
}
