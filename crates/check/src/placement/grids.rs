//! Proofs for the games of a ruleset, which are played on flat grids.

use std::sync::Arc;

use rules::{
    Grid, Square, Verdict,
    placement::{CRAM, DOMINEERING, Position, Proviso, Side, regions, spread},
};

use super::{
    domineering::{Cut, Pieces},
    lemma::{Lemma, check_lemmas},
    shape::{least_image, mirrors_itself},
    sum::{MAX_CELLS, Shape, Sum},
};
use crate::{Lemmas, Reader, Rejection};

/// Checks that the lemmas establish every field of `claim`.
pub fn check(
    position: &Position,
    claim: &Verdict,
    reader: &mut Reader,
) -> Result<Lemmas, Rejection> {
    reader.limits.keep(
        position.boards.iter().map(|board| 64 * board.squares().len() + 4 * spread(board)).sum(),
    )?;
    let mut pieces = Pieces::default();
    let checked = check_lemmas(position, claim, reader, |kind, lemma| match kind {
        _ if position.misere => Ok(false),
        "period" if *position.ruleset == CRAM => period(lemma).map(|()| true),
        "cut" if *position.ruleset == DOMINEERING => cut(lemma, &mut pieces).map(|()| true),
        _ => Ok(false),
    })?;
    Ok(Lemmas::Grids(Arc::new(checked)))
}

fn period(lemma: &mut Lemma<Position>) -> Result<(), Rejection> {
    let (start, period): (usize, usize) =
        (lemma.words.parse("a length")?, lemma.words.parse("a period")?);
    let proved = start.max(period) <= MAX_CELLS && lemma.known.learn_period(start, period);
    proved
        .then_some(())
        .ok_or_else(|| lemma.line.reject("the nimbers so far do not prove this period"))
}

fn cut(lemma: &mut Lemma<Position>, pieces: &mut Pieces) -> Result<(), Rejection> {
    let picture = lemma.words.word("a picture")?;
    let cut = Cut::parse(picture).map_err(|cause| lemma.line.reject(cause))?;
    if !cut.holds(pieces, lemma.limits)? {
        return Err(lemma.line.reject("Horizontal wins the sum of these pieces"));
    }
    let bytes = lemma.known.learn_cut(&cut.position, picture);
    lemma.limits.keep(bytes.ok_or_else(|| lemma.line.reject("leave out the regions that cancel"))?)
}

/// A region is a connected set of free cells, in its bounding box.
impl Sum for Position {
    type Region = Grid;

    fn terms(&self) -> Vec<Grid> {
        let is_live = |region: &Grid| {
            Side::BOTH.iter().any(|&side| self.ruleset.moves(region, side).next().is_some())
        };
        self.boards.iter().flat_map(regions).map(|region| region.grid).filter(is_live).collect()
    }

    fn of(&self, boards: Vec<Grid>) -> Self {
        Self { boards, proviso: Proviso::default(), ..*self }
    }

    fn shape(&self, region: &Grid, side: Side) -> Shape {
        least_image(self.ruleset, region, side)
    }

    fn mirrors_itself(&self, region: &Grid) -> bool {
        mirrors_itself(self.ruleset, region)
    }

    fn strip(&self, region: &Grid) -> Option<usize> {
        let is_strip = *self.ruleset == CRAM && region.rows().min(region.cols()) == 1;
        is_strip.then_some(region.squares().len())
    }

    fn fits_a_lemma(&self) -> bool {
        self.boards.iter().map(|board| board.squares().len()).sum::<usize>() <= MAX_CELLS
    }

    fn spelling(&self) -> String {
        self.boards.iter().map(ToString::to_string).collect::<Vec<_>>().join("+")
    }

    fn read(&self, word: &str) -> Result<Self, String> {
        let mut position = self.of(Vec::new());
        for text in word.split('+') {
            let board = Grid::parse(text).map_err(|error| error.cause)?;
            if board.to_string() != text {
                return Err(format!("this board is written {board}"));
            }
            board.allow_only(&[Square::Free, Square::Filled], "").map_err(|error| error.cause)?;
            position.boards.push(board);
            if !position.fits_a_lemma() {
                return Err(format!("a lemma's boards may have at most {MAX_CELLS} cells"));
            }
        }
        Ok(position)
    }
}
