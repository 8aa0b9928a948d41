//! What one cell of a table holds, and how each format writes it.

use std::fmt::{self, Write};

use rules::{Grid, Square};

use crate::{Number, Value, Winner};

#[derive(Clone, Debug)]
pub enum Term {
    /// A limit was reached, or the board was refused.
    Unknown,
    /// The field does not apply to this board.
    Absent,
    Integer(i64),
    Number(Number),
    Stops([Number; 2]),
    Value(Value),
    Winner(Winner),
    Genus(String),
    Board(Grid),
    Text(String),
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => f.write_str("?"),
            Self::Absent => f.write_str("-"),
            Self::Integer(integer) => integer.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Stops([left, right]) => write!(f, "{left} and {right}"),
            Self::Value(value) => value.fmt(f),
            Self::Winner(winner) => winner.fmt(f),
            Self::Genus(text) | Self::Text(text) => f.write_str(text),
            Self::Board(grid) => {
                for (index, row) in grid.squares().chunks(grid.cols()).enumerate() {
                    f.write_str(if index > 0 { "|" } else { "" })?;
                    row.iter().try_for_each(|square| f.write_char(square.symbol()))?;
                }
                Ok(())
            }
        }
    }
}

impl From<&str> for Term {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<usize> for Term {
    fn from(count: usize) -> Self {
        Self::Integer(count as i64)
    }
}

impl Term {
    pub fn as_integer(&self) -> Option<i64> {
        let whole = |number: Number| (number.denominator() == 1).then(|| number.numerator());
        match self {
            Self::Integer(integer) => Some(*integer),
            Self::Number(number) => whole(*number),
            Self::Value(value) => whole(value.as_number()?),
            _ => None,
        }
    }

    /// A field of CSV.
    pub fn csv(&self) -> String {
        quoted(self.to_string())
    }

    /// A field of CSV that a spreadsheet takes for text, where `+-1` would be a formula and `1/2` a
    /// date: `="+-1"`, a formula whose result is the text.
    pub fn spreadsheet(&self) -> String {
        /// Excel allows no longer text in a formula. A blank in front does instead.
        const LONGEST: usize = 255;
        let text = self.to_string();
        let is_word = text.chars().all(|c| c.is_ascii_alphabetic() || " ?".contains(c));
        quoted(match text.len() {
            _ if is_word || matches!(self, Self::Integer(_)) => text,
            ..=LONGEST => format!("=\"{}\"", text.replace('"', "\"\"")),
            _ => format!(" {text}"),
        })
    }

    /// LaTeX that needs no package.
    pub fn latex(&self) -> String {
        let maths = |number: &Number| format!("${}$", Value::from(*number).latex());
        match self {
            Self::Unknown | Self::Winner(_) => self.to_string(),
            Self::Absent => "--".into(),
            Self::Integer(integer) => format!("${integer}$"),
            Self::Number(number) => maths(number),
            Self::Stops([left, right]) => format!("{} and {}", maths(left), maths(right)),
            Self::Value(value) => format!("${}$", value.latex()),
            Self::Genus(genus) => format!("${}}}$", genus.replace('^', "^{")),
            Self::Board(grid) => picture(grid),
            Self::Text(text) => text.replace('_', r"\_"),
        }
    }
}

fn quoted(text: String) -> String {
    if text.contains([',', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

/// The free cells as small squares, centred on the line.
fn picture(grid: &Grid) -> String {
    let (rows, cols) = (grid.rows(), grid.cols());
    let square = |cell: rules::Cell| {
        format!(r"\put({},{}.5){{\framebox(1,1){{}}}}", cell.col, rows - 1 - cell.row)
    };
    let squares: String = grid.cells_with(Square::Free).map(square).collect();
    let picture = format!(r"\begin{{picture}}({cols},{}){squares}\end{{picture}}", rows + 1);
    format!(r"$\vcenter{{\hbox{{\setlength{{\unitlength}}{{7pt}}{picture}}}}}$")
}
