//! What the players of an animal game try to make.

use std::fmt;

use super::Shape;
use crate::{Cell, InputError};

/// The argument of `shape`. It prints in a form that reads back.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// A polyomino, turned or mirrored at will.
    Animal(Shape),
    /// So many in a row, a column or a diagonal.
    Row(usize),
}

impl Goal {
    /// Reads `rowK`, or a shape's name or picture.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        let Some(count) = text.strip_prefix("row") else {
            return Shape::parse(text).map(Self::Animal);
        };
        match count.parse() {
            Ok(count @ 1..=Shape::MAX_CELLS) => Ok(Self::Row(count)),
            _ => {
                let cause = format!("`row` takes a length from 1 to {}", Shape::MAX_CELLS);
                Err(InputError::about("shape", cause, "row4"))
            }
        }
    }

    /// The cells of each orientation, pushed against the top and the left.
    pub fn forms(&self) -> Vec<Vec<Cell>> {
        match *self {
            Self::Animal(ref shape) => {
                shape.images().iter().map(|image| image.cells().to_vec()).collect()
            }
            Self::Row(count) => {
                let line = |cell: &dyn Fn(usize) -> Cell| (0..count).map(cell).collect();
                vec![
                    line(&|at| Cell::new(0, at)),
                    line(&|at| Cell::new(at, 0)),
                    line(&|at| Cell::new(at, at)),
                    line(&|at| Cell::new(at, count - 1 - at)),
                ]
            }
        }
    }

    /// The goal as a sentence names it: `Snaky`, `the L pentomino`, `4 in a row`.
    pub fn title(&self) -> String {
        match self {
            Self::Row(count) => format!("{count} in a row"),
            Self::Animal(shape) => match shape.name() {
                Some("Z") => "Golomb's Z pentomino (Harary's \"Z\" is N)".into(),
                Some(letter) if letter.len() == 1 => format!("the {letter} pentomino"),
                Some(name) => name.into(),
                None => format!("the animal {shape}"),
            },
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Animal(shape) => shape.fmt(f),
            Self::Row(count) => write!(f, "row{count}"),
        }
    }
}
