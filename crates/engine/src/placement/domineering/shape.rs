//! Small connected sets of cells, in one word, apart from any board.

use super::lattice::Lattice;
use crate::search::Bits;

/// A region pushed into the top left corner, as the least of its four mirror images.
///
/// Up to 7 columns it is 8 rows of 8 bits. Up to 15 columns it is 4 rows of 16 bits, which the top
/// bit tells: that is no cell in either layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape(u64);

const WIDE: u64 = 1 << 63;

impl Shape {
    /// The shape of a region of a board, if it fits one of the two layouts.
    #[inline(always)]
    pub fn of<B: Bits>(region: B, lattice: Lattice) -> Option<Self> {
        let stride = lattice.stride;
        let mut rest = region >> (region.lowest() / stride * stride);
        let (mut rows, mut height, mut columns) = ([B::EMPTY; 8], 0, B::EMPTY);
        while !rest.is_empty() {
            let row = rest & B::below(stride);
            *rows.get_mut(height)? = row;
            (rest, height, columns) = (rest >> stride, height + 1, columns | row);
        }
        let (left, width) = (columns.lowest(), columns.count());
        let pack = |stride: u32| {
            rows[..height]
                .iter()
                .rev()
                .fold(0, |cells, &row| cells << stride | (row >> left).word(0))
        };
        match (width, height) {
            (..8, _) => Some(Self::narrow(pack(8), width)),
            (..16, ..=4) => Some(Self::wide(pack(16), width)),
            _ => None,
        }
    }

    /// The shape of a connected part of this one.
    #[inline(always)]
    pub fn part(self, region: u64) -> Self {
        let columns = region | region >> 32;
        let columns = columns | columns >> 16;
        if self.0 & WIDE == 0 {
            let columns = (columns | columns >> 8) & 0xff;
            let corner = region.lowest() / 8 * 8 + columns.lowest();
            return Self::narrow(region >> corner, columns.count());
        }
        let columns = columns & 0xffff;
        let cells = region >> (region.lowest() / 16 * 16 + columns.lowest());
        if columns.count() >= 8 {
            return Self::wide(cells, columns.count());
        }
        let pairs = (cells | cells >> 8) & 0x0000_ffff_0000_ffff;
        Self::narrow((pairs | pairs >> 16) & 0xffff_ffff, columns.count())
    }

    #[inline(always)]
    fn narrow(cells: u64, width: u32) -> Self {
        Self(least_image(cells, width, 8, u64::swap_bytes))
    }

    #[inline(always)]
    fn wide(cells: u64, width: u32) -> Self {
        const EVEN_ROWS: u64 = 0x0000_ffff_0000_ffff;
        let upside_down =
            |cells: u64| ((cells & EVEN_ROWS) << 16 | cells >> 16 & EVEN_ROWS).rotate_left(32);
        Self(least_image(cells, width, 16, upside_down) | WIDE)
    }

    #[inline(always)]
    pub const fn cells(self) -> u64 {
        self.0 & !WIDE
    }

    #[inline(always)]
    pub const fn lattice(self) -> Lattice {
        Lattice { stride: if self.0 & WIDE == 0 { 8 } else { 16 } }
    }

    /// A word that no other shape has.
    #[inline(always)]
    pub const fn key(self) -> u64 {
        self.0
    }
}

/// `upside_down` reverses the order of all the rows of a word.
#[inline(always)]
fn least_image(cells: u64, width: u32, stride: u32, upside_down: impl Fn(u64) -> u64) -> u64 {
    let empty_rows = cells.leading_zeros() / stride * stride;
    let turned = cells.reverse_bits() >> (empty_rows + stride - width);
    cells.min(turned).min(upside_down(cells).min(upside_down(turned)) >> empty_rows)
}
