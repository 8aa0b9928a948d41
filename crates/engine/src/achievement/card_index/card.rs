//! One card, as masks of rows, and as a record of the journal.

use rules::{Cell, Flip};
use smallvec::SmallVec;

use crate::{bits::Bits, journal::Record};

/// The longest side of a card, and of a board on which cards are used.
pub const SIDE: usize = 32;

/// One row of a card, as masks of its columns.
#[derive(Clone, Copy, Default)]
pub struct Row {
    /// The zone, which includes the stones and the pivot.
    pub zone: u32,
    stones: u32,
}

/// A card, pushed against the top and the left.
pub struct Card {
    pub rows: Box<[Row]>,
    pub cols: usize,
    pub pivot: Cell,
}

impl Card {
    /// The card, unless it is too large. `zone` must hold `pivot` and `stones`.
    pub fn new(pivot: Cell, stones: &[Cell], zone: &[Cell]) -> Option<Self> {
        let top = zone.iter().map(|cell| cell.row).min()?;
        let left = zone.iter().map(|cell| cell.col).min()?;
        let lowered = |cell: &Cell| Cell::new(cell.row - top, cell.col - left);
        let height = zone.iter().map(|cell| lowered(cell).row).max()? + 1;
        let cols = zone.iter().map(|cell| lowered(cell).col).max()? + 1;
        let mut rows = (height.max(cols) <= SIDE).then(|| vec![Row::default(); height])?;
        zone.iter().map(lowered).for_each(|Cell { row, col }| rows[row].zone |= 1 << col);
        stones.iter().map(lowered).for_each(|Cell { row, col }| rows[row].stones |= 1 << col);
        Some(Self { rows: rows.into(), cols, pivot: lowered(&pivot) })
    }

    pub fn read(Record { words, head, .. }: Record) -> Self {
        let row = |&word: &u64| Row { zone: word as u32, stones: (word >> 32) as u32 };
        let columns = words.iter().fold(0, |columns, &word| columns | word as u32);
        Self {
            rows: words.iter().map(row).collect(),
            cols: SIDE - columns.leading_zeros() as usize,
            pivot: Cell::new((head >> 16) as usize, head as u16 as usize),
        }
    }

    /// Hands its record to `write`. The head is the pivot's row and column, and each word is a row.
    pub fn write(&self, cost: u8, write: impl FnOnce(Record)) {
        let word = |row: &Row| u64::from(row.stones) << 32 | u64::from(row.zone);
        let words: SmallVec<[u64; SIDE]> = self.rows.iter().map(word).collect();
        write(Record { cost, words: &words, head: (self.pivot.row << 16 | self.pivot.col) as u32 });
    }

    pub fn size(&self) -> (usize, usize) {
        (self.rows.len(), self.cols)
    }

    /// The zone's columns in a row, which may be past the last.
    pub fn zone(&self, row: usize) -> u32 {
        self.rows.get(row).map_or(0, |row| row.zone)
    }

    /// The stones, in reading order.
    pub fn stones(&self) -> impl Iterator<Item = Cell> {
        self.cells(|row| row.stones)
    }

    fn cells(&self, mask: fn(&Row) -> u32) -> impl Iterator<Item = Cell> {
        self.rows.iter().enumerate().flat_map(move |(at, row)| {
            u64::from(mask(row)).ones().map(move |col| Cell::new(at, col as usize))
        })
    }

    pub fn image(&self, flip: Flip) -> Option<Self> {
        let turn = |cell| flip.cell(cell, self.size());
        let stones: Vec<Cell> = self.stones().map(turn).collect();
        let zone: Vec<Cell> = self.cells(|row| row.zone).map(turn).collect();
        Self::new(turn(self.pivot), &stones, &zone)
    }
}
