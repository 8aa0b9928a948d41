//! Shapes, by name or by picture.

use rules::{
    Grid, InputError, Square,
    achievement::{Goal, Shape},
};

use crate::{
    picture::{
        self, Drawing, Fault, Margin, Subject, before_comment, is_comment, split_heading,
        split_remark,
    },
    text::{Passage, clean, is_among, is_number, words},
};

const EXAMPLE: &str = "##.|.##";

/// Reads what the players of an animal game try to make: `row4`, `4 in a row`, or a shape.
pub fn read_goal(text: &str) -> Result<Goal, InputError> {
    let text = clean(text);
    let length = |line: &str| {
        let line = line.to_lowercase();
        let digits = match Vec::from_iter(words(&line))[..] {
            ["row", digits] | [digits, "in", "a", "row"] => digits,
            [word] => word.strip_prefix("row")?,
            _ => return None,
        };
        digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.to_owned())
    };
    match the_only(names(&text).filter_map(length)) {
        Some(digits) if !is_drawn(&text) => Goal::parse(&format!("row{digits}")),
        _ => read_shape(&text).map(Goal::Animal),
    }
}

/// Reads a shape: one of Harary's names, one of Golomb's letters, a size, or a picture, in which a
/// blank is no cell. The errors are about the option `shape`.
///
/// ```
/// let shape = gridproof_notation::read_shape("##\n ##")?;
/// assert_eq!(shape.name(), Some("Tippy"));
/// # Ok::<(), rules::InputError>(())
/// ```
pub fn read_shape(text: &str) -> Result<Shape, InputError> {
    let text = clean(text);
    let fault = |Fault { place, cause }| InputError::new(place, cause, EXAMPLE).of_option("shape");
    if let Some(shape) = the_only(names(&text).filter_map(named)).filter(|_| !is_drawn(&text)) {
        return Ok(shape);
    }
    match picture::read(Passage::whole(&text), Subject::Shape, &mut Margin::default())
        .map_err(fault)?
    {
        Drawing::Grid(grid) if !["O", "o", "1"].contains(&text.trim()) => {
            let mut marks = grid.squares().iter().filter(|&&square| square != Square::Free);
            if marks.next().is_some_and(|first| marks.any(|mark| mark != first)) {
                return Err(fault(Fault::new(
                    "it has two kinds of mark; draw each cell with `#`, and `.` for none",
                )));
            }
            Shape::new(grid.cells().filter(|&cell| !grid.is_free(cell)))
        }
        Drawing::Size(sides) if let [rows, cols] = sides[..] => {
            let [rows, cols] = [rows, cols].map(|side| side.min(Shape::MAX_CELLS + 1));
            Shape::new(Grid::empty(rows, cols).cells())
        }
        _ if text.trim().is_empty() => Shape::new([]),
        _ if text.trim().strip_prefix("row").is_some_and(is_number) => {
            Err(fault(Fault::new("a row may run diagonally, so it is no tile; draw the tile")))
        }
        _ => {
            let known: Vec<_> = Shape::names().chain(["row4"]).collect();
            Err(InputError::unknown_name("shape", text.trim(), &known).of_option("shape"))
        }
    }
}

/// What each line says, without its heading and its comment.
fn names(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !is_comment(line)).map(|line| before_comment(split_heading(line).1))
}

/// Whether some line is a row. One `X` is Golomb's letter.
fn is_drawn(text: &str) -> bool {
    let is_row = |line: &str| {
        let cells = split_remark(line).0.trim_matches([' ', '\t', ',', ';', '"', '\'']);
        cells.contains(['#', '.', '*', '[']) || cells.len() > 1 && picture::is_drawn(cells)
    };
    let is_name = |line: &&str| named(line).is_some() && !line.contains(['#', '.', '*']);
    names(text).any(is_row) || names(text).filter(is_name).nth(1).is_some()
}

/// The shape that a line names: `snaky`, `L`, `the L pentomino`.
fn named(line: &str) -> Option<Shape> {
    let is_filler = |word: &&str| is_among(word, &["the", "Golomb", "s", "pentomino"]);
    Shape::named(the_only(words(line).filter(|word| !is_filler(word)))?)
}

fn the_only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
