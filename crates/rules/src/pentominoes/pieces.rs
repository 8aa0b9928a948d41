//! The twelve pentominoes, and sets of them.

use std::{fmt, sync::LazyLock};

use crate::{Cell, InputError, achievement::Shape};

const LETTERS: &str = "FILNPTUVWXYZ";

/// One of the twelve. It prints as Golomb's letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pentomino(u8);

impl Pentomino {
    /// How many there are.
    pub const COUNT: usize = 12;

    /// All of them, in alphabetical order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    /// The one with this letter.
    pub fn lettered(letter: char) -> Option<Self> {
        Self::all().find(|piece| piece.letter() == letter)
    }

    /// The one that covers exactly `cells`.
    pub fn covering(cells: &[Cell]) -> Option<Self> {
        let shape = Shape::new(cells.iter().copied()).ok().filter(|_| cells.len() == 5)?;
        Self::all().find(|piece| piece.images().contains(&shape))
    }

    /// Its place in alphabetical order, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Golomb's letter.
    pub const fn letter(self) -> char {
        LETTERS.as_bytes()[self.index()] as char
    }

    /// Its distinct orientations, turned and mirrored.
    pub fn images(self) -> &'static [Shape] {
        static IMAGES: LazyLock<Vec<Vec<Shape>>> = LazyLock::new(|| {
            LETTERS.split("").filter_map(Shape::named).map(|shape| shape.images()).collect()
        });
        &IMAGES[self.index()]
    }
}

impl fmt::Display for Pentomino {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// A set of pentominoes. It prints as its letters, or as `none`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pieces(u16);

impl Pieces {
    /// All twelve.
    pub const ALL: Self = Self((1 << Pentomino::COUNT) - 1);

    /// Reads capital letters, or `none`.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        let fault = |cause: String| InputError::about("pieces", cause, "FILN");
        let mut pieces = Self(0);
        match text {
            "none" => return Ok(pieces),
            "" => return Err(fault(format!("name at least one of {LETTERS}"))),
            _ => {}
        }
        for letter in text.chars() {
            let piece = Pentomino::lettered(letter).ok_or_else(|| {
                let letter = InputError::quote(&letter.to_string());
                fault(format!("{letter} is no pentomino; Golomb's letters are {LETTERS}"))
            })?;
            if pieces.has(piece) {
                return Err(fault(format!("{piece} is named twice, but there is one of each")));
            }
            pieces.0 |= 1 << piece.0;
        }
        Ok(pieces)
    }

    /// Whether `piece` is in the set.
    pub const fn has(self, piece: Pentomino) -> bool {
        self.0 >> piece.0 & 1 != 0
    }

    /// The set less `piece`.
    #[must_use]
    pub const fn without(self, piece: Pentomino) -> Self {
        Self(self.0 & !(1 << piece.0))
    }

    /// Its members, in alphabetical order.
    pub fn iter(self) -> impl Iterator<Item = Pentomino> + Clone {
        Pentomino::all().filter(move |&piece| self.has(piece))
    }
}

impl fmt::Display for Pieces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == 0 {
            f.write_str("none")
        } else {
            self.iter().try_for_each(|piece| piece.fmt(f))
        }
    }
}
