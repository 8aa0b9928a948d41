//! The values of Domineering's pieces, by trying every move. Vertical is Left.

use std::collections::HashMap;

use crate::{
    Limits, Rejection,
    placement::games::{Game, Games},
};

/// Some cells, each a row and a column. A lemma's boards are small enough for that.
pub type Piece = Vec<(u8, u8)>;

/// The values found so far.
#[derive(Default)]
pub struct Pieces {
    games: Games,
    values: HashMap<Piece, Game>,
}

impl Pieces {
    /// Whether Horizontal, to move, loses the sum of `pieces`: whether it is at least 0.
    pub fn horizontal_loses(
        &mut self,
        pieces: Vec<Piece>,
        limits: &Limits,
    ) -> Result<bool, Rejection> {
        let mut terms = Vec::new();
        for region in pieces.into_iter().flat_map(regions) {
            terms.push(self.value(region, limits)?);
        }
        self.games.is_at_least_zero(terms, limits)
    }

    fn value(&mut self, region: Piece, limits: &Limits) -> Result<Game, Rejection> {
        limits.tick()?;
        let region = least_image(&region);
        if let Some(&known) = self.values.get(&region) {
            return Ok(known);
        }
        let zero = self.games.simplest(Default::default(), limits)?;
        let mut form = [Vec::new(), Vec::new()];
        for (options, (down, right)) in form.iter_mut().zip([(1, 0), (0, 1)]) {
            for &second in region.iter().filter(|cell| cell.0 >= down && cell.1 >= right) {
                let first = (second.0 - down, second.1 - right);
                if region.contains(&first) {
                    let rest =
                        region.iter().copied().filter(|&cell| cell != first && cell != second);
                    let mut option = zero;
                    for part in regions(rest.collect()) {
                        let term = self.value(part, limits)?;
                        option = self.games.sum(option, term, limits)?;
                    }
                    options.push(option);
                }
            }
        }
        let value = self.games.simplest(form, limits)?;
        limits.keep(128 + 2 * region.len())?;
        self.values.insert(region, value);
        Ok(value)
    }
}

/// The connected parts of `cells` that have room for a domino.
fn regions(mut cells: Piece) -> Vec<Piece> {
    let mut regions = Vec::new();
    while let Some(seed) = cells.pop() {
        let (mut region, mut next) = (vec![seed], 0);
        while let Some(&(row, col)) = region.get(next) {
            let touches = |cell: &mut (u8, u8)| {
                cell.0.abs_diff(row).saturating_add(cell.1.abs_diff(col)) == 1
            };
            region.extend(cells.extract_if(.., touches));
            next += 1;
        }
        if region.len() > 1 {
            regions.push(region);
        }
    }
    regions
}

/// The least of a region's four mirror images, each pushed into the corner and sorted.
fn least_image(region: &Piece) -> Piece {
    let ends = |of: fn(&(u8, u8)) -> u8| {
        [region.iter().map(of).min(), region.iter().map(of).max()].map(Option::unwrap_or_default)
    };
    let ([top, bottom], [left, right]) = (ends(|cell| cell.0), ends(|cell| cell.1));
    let image = |(row, col): (u8, u8)| {
        let mut image: Piece =
            region.iter().map(|cell| (cell.0.abs_diff(row), cell.1.abs_diff(col))).collect();
        image.sort_unstable();
        image
    };
    [(top, left), (top, right), (bottom, left), (bottom, right)]
        .map(image)
        .into_iter()
        .min()
        .unwrap_or_default()
}
