//! Finding the cards that fit a position.
//!
//! Each of Maker's stones is taken in turn as a card's first, and a trie over the offsets of the
//! others leads to just the cards whose stones she has. Only their zones remain to be compared.

use proof::WinningCard;
use rules::{Cell, Flip};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::record::{self, SIDE};
use crate::search::{Reservation, Stop};

/// The nodes of the cards with no stones, and with one.
const BARE: u32 = 0;
const SINGLE: u32 = 1;

/// One image of a card, less the stones that lead to it.
pub struct Entry {
    /// The part of its zone that is compared first.
    window: u128,
    /// Its first stone, or its corner if it has none.
    anchor: Cell,
    pub pivot: Cell,
    /// The zone's columns in each row.
    pub rows: Box<[u32]>,
    cols: usize,
}

/// The 11 by 11 cells from 3 above `at` and 5 to its left, of a set that is given by rows.
fn window(rows: &[u32], at: Cell) -> u128 {
    (0..11).fold(0, |window, down| {
        let row =
            (at.row + down).checked_sub(3).and_then(|row| rows.get(row).copied()).unwrap_or(0);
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

    /// Whether its zone lies in that of `other`, which has the same stones and so is of no more
    /// use.
    fn is_within(&self, other: &Self) -> bool {
        let inside = |corner: Cell| {
            let outer =
                |row: usize| other.rows.get(corner.row + row).map_or(0, |mask| mask >> corner.col);
            self.rows.iter().enumerate().all(|(row, mask)| mask & !outer(row) == 0)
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

    /// Adds the images that the board has room for, of a card in the corner.
    pub fn insert(&mut self, card: &WinningCard) -> Result<(), Stop> {
        let ((height, width), size) = (self.size, record::size(&card.zone));
        for flip in
            Flip::all().filter(|flip| flip.size(size).0 <= height && flip.size(size).1 <= width)
        {
            let WinningCard { pivot, mut stones, zone } = card.moved(|cell| flip.cell(cell, size));
            stones.sort_unstable();
            let (rows, cols) = (record::masks(&zone).into_boxed_slice(), flip.size(size).1);
            let anchor = stones.first().copied().unwrap_or(Cell::new(0, 0));
            let mut node = if stones.is_empty() { BARE } else { SINGLE };
            let (nodes, bytes) =
                (self.entries.len(), 4 * size_of::<Entry>() + 2 * size_of_val(&*rows));
            for &stone in stones.iter().skip(1) {
                node = *self.children.entry((node, offset(anchor, stone))).or_insert_with(|| {
                    self.entries.push(Vec::new());
                    self.entries.len() as u32 - 1
                });
            }
            self.held.grow_by(96 * (self.entries.len() - nodes))?;
            let entry = Entry { window: window(&rows, anchor), anchor, pivot, rows, cols };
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
        mut visit: impl FnMut(&Entry, Cell),
    ) {
        let (height, width) = self.size;
        let mut try_all = |node: u32, at: Cell, nearby: u128| {
            for entry in self.entries[node as usize].iter().filter(|it| it.window & nearby == 0) {
                if let Some(corner @ Cell { row, col }) = entry.corner(at)
                    && row + entry.rows.len() <= height
                    && col + entry.cols <= width
                    && entry
                        .rows
                        .iter()
                        .zip(&barred[row..])
                        .all(|(zone, bar)| zone << col & bar == 0)
                {
                    visit(entry, corner);
                }
            }
        };
        if !self.entries[BARE as usize].is_empty() {
            (0..height * width).for_each(|at| try_all(BARE, Cell::new(at / width, at % width), 0));
        }
        let mut paths = SmallVec::<[(u32, usize); 64]>::new();
        for (index, &first) in stones.iter().enumerate() {
            let nearby = window(barred, first);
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
