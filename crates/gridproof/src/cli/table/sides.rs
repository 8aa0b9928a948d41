//! A range of board sides.

use std::{ops::RangeInclusive, str::FromStr};

/// The sides from `least` to `most`, both included.
#[derive(Clone, Copy)]
pub struct Sides {
    least: usize,
    most: usize,
}

impl Sides {
    pub fn range(self) -> RangeInclusive<usize> {
        self.least..=self.most
    }

    pub fn count(self) -> usize {
        self.most - self.least + 1
    }
}

impl FromStr for Sides {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let ends =
            ["..=", "...", "..", "…", "-", "–", ":"].iter().find_map(|dots| text.split_once(dots));
        let (least, most) = ends.unwrap_or((text, text));
        match (least.trim().parse(), most.trim().parse()) {
            (Ok(least @ 1..), Ok(most)) if least <= most => Ok(Self { least, most }),
            _ => Err("give a number from 1, or a rising range such as 2..9"),
        }
    }
}
