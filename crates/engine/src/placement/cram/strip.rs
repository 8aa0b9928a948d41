//! Strips one cell wide, straight or bent, in normal play. This game is Dawson's Kayles.

use std::{iter, sync::LazyLock};

use rules::{Cell, Grid, Square};

/// The nimbers of Cram on strips of every length, by a period that was proved.
///
/// ```
/// use gridproof_engine::placement::CramStrips;
///
/// let strips = CramStrips::get();
/// assert_eq!((strips.period(), strips.nimber(4), strips.nimber(5 + 34 * 30_000)), (34, 2, 0));
/// ```
pub struct CramStrips {
    /// The first few, after which the last `period` repeat for ever.
    first: Vec<u32>,
    period: usize,
}

static NIMBERS: LazyLock<CramStrips> = LazyLock::new(CramStrips::find);

impl CramStrips {
    /// The nimbers, which are found on the first call.
    pub fn get() -> &'static Self {
        &NIMBERS
    }

    /// Computes nimbers until they prove their own period.
    fn find() -> Self {
        let mut first: Vec<u32> = Vec::new();
        loop {
            for _ in 0..64 {
                let length = first.len();
                let splits = (2..=length).map(|end| first[end - 2] ^ first[length - end]);
                first.push(splits.fold(0u64, |seen, nimber| seen | 1 << nimber).trailing_ones());
            }
            if let Some(period) = (1..first.len()).find(|&period| proves_period(&first, period)) {
                return Self { first, period };
            }
        }
    }

    /// The nimber of a strip of `length` cells.
    pub fn nimber(&self, length: usize) -> u32 {
        let excess = length.saturating_sub(self.first.len() - 1);
        self.first[length - excess.next_multiple_of(self.period)]
    }

    /// After how many cells the nimbers repeat.
    pub const fn period(&self) -> usize {
        self.period
    }

    /// The first length from which they repeat.
    pub fn start(&self) -> usize {
        start_of_period(&self.first, self.period)
    }

    /// The theorem, in a sentence for a reader.
    pub fn note(&self) -> String {
        format!(
            "Cram on a strip one cell wide is Dawson's Kayles. A strip's nimber follows from those of \
             shorter strips, and from {} cells on the nimbers repeat with period {}, by Guy and \
             Smith's theorem.",
            self.start(),
            self.period
        )
    }
}

fn start_of_period(nimbers: &[u32], period: usize) -> usize {
    let last_break = nimbers.iter().zip(&nimbers[period..]).rposition(|(one, next)| one != next);
    last_break.map_or(1, |at| at + 1)
}

/// Guy and Smith's theorem: if strips of `n` and `n + period` cells have equal nimbers for every
/// `n` from `start` to `2 start + period + 1`, then so do all longer ones. For the longer part that
/// a move leaves of a still longer `n + period` has at least `start + period` cells. Shortening it
/// by `period` keeps its nimber, and so matches the moves of the two strips.
fn proves_period(nimbers: &[u32], period: usize) -> bool {
    2 * start_of_period(nimbers, period) + 2 * period + 1 < nimbers.len()
}

/// A region whose cells form one path.
pub struct Strip<'a> {
    grid: &'a Grid,
    end: Cell,
    length: usize,
}

impl<'a> Strip<'a> {
    /// The connected region `grid`, if it is a strip.
    pub fn of(grid: &'a Grid) -> Option<Self> {
        if grid.rows().min(grid.cols()) == 1 {
            return Some(Self { grid, end: Cell::new(0, 0), length: grid.squares().len() });
        }
        let (mut end, mut length) = (None, 0);
        for cell in grid.cells_with(Square::Free) {
            length += 1;
            match neighbours(grid, cell).count() {
                0 | 1 => end = end.or(Some(cell)),
                2 => {}
                _ => return None,
            }
        }
        Some(Self { grid, end: end?, length })
    }

    /// Its nimber.
    pub fn nimber(&self) -> u32 {
        NIMBERS.nimber(self.length)
    }

    /// A move that leaves `nimber`, if there is one. One that lies far from both ends has the same
    /// effect a period nearer to the first.
    pub fn move_to(&self, nimber: u32) -> Option<Vec<Cell>> {
        let leaves = |before| NIMBERS.nimber(before) ^ NIMBERS.nimber(self.length - 2 - before);
        let before =
            (0..self.length - 1).take(NIMBERS.first.len()).find(|&n| leaves(n) == nimber)?;
        let walk = iter::successors(Some((self.end, self.end)), |&(last, cell)| {
            neighbours(self.grid, cell).find(|&next| next != last).map(|next| (cell, next))
        });
        walk.map(|(one, next)| vec![one.min(next), one.max(next)]).nth(before + 1)
    }
}

fn neighbours(grid: &Grid, cell: Cell) -> impl Iterator<Item = Cell> {
    let near = [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|(down, right)| cell.shifted(down, right));
    near.into_iter().flatten().filter(|&cell| grid.is_free(cell))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_period_agrees_with_direct_computation() {
        let mut direct: Vec<u32> = Vec::new();
        for length in 0..1200 {
            let options: Vec<_> =
                (2..=length).map(|end| direct[end - 2] ^ direct[length - end]).collect();
            direct.push((0..).find(|nimber| !options.contains(nimber)).unwrap());
            assert_eq!(NIMBERS.nimber(length), direct[length], "{length}");
            if length >= 2 {
                let grid = Grid::empty(1, length);
                for nimber in 0..16 {
                    let left = Strip::of(&grid)
                        .unwrap()
                        .move_to(nimber)
                        .map(|cells| options[cells[0].col]);
                    assert_eq!(left, options.contains(&nimber).then_some(nimber), "{length}");
                }
            }
        }
        assert_eq!(NIMBERS.period, 34);
    }

    #[test]
    fn a_period_is_not_believed_before_it_is_proved() {
        assert!(proves_period(&NIMBERS.first[..176], 34));
        assert!(!proves_period(&NIMBERS.first[..175], 34));
    }
}
