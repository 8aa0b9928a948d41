//! What each character of a picture can be.

use rules::{InputError, Square};

/// Marks the cells of a move in a labelled picture. They are free.
pub const STAR: char = '*';

/// What may part the cells of a row, in the order in which they are looked for.
pub const SEPARATORS: [char; 4] = ['|', '\t', ';', ','];

/// What a picture shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    /// A rectangle, in which every cell is drawn.
    Board,
    /// Some cells, with nothing around them.
    Shape,
}

/// Why a picture cannot be read.
pub struct Fault {
    /// Such as `line 2`. It is empty if the whole text is at fault.
    pub place: String,
    pub cause: String,
}

impl Fault {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { place: String::new(), cause: cause.into() }
    }

    pub fn in_line(line: usize, cause: impl Into<String>) -> Self {
        Self { place: format!("line {line}"), cause: cause.into() }
    }
}

impl From<Fault> for InputError {
    fn from(Fault { place, cause }: Fault) -> Self {
        let comma = if place.is_empty() { "" } else { ", " };
        Self::new(format!("board{comma}{place}"), cause, "5x7, or rows such as '..#|...'")
    }
}

/// The square that a symbol always draws. `0`, `1`, `-` and `*` draw one in some pictures only.
pub const fn square(symbol: char) -> Option<Square> {
    match symbol {
        '.' | '_' => Some(Square::Free),
        '#' => Some(Square::Filled),
        'O' | 'o' => Some(Square::O),
        'X' | 'x' => Some(Square::X),
        'K' | 'k' => Some(Square::Piece),
        _ => None,
    }
}

/// Whether some picture has `symbol` for a cell.
pub const fn is_cell(symbol: char) -> bool {
    square(symbol).is_some() || matches!(symbol, '0' | '1' | '-' | STAR)
}

/// Whether `symbol` is a free cell that can be seen. Where there is one, a blank is no cell.
pub const fn is_dot(symbol: char) -> bool {
    matches!(symbol, '.' | '_' | '0' | '-')
}

/// Whether `c` only pads: a blank, or a quote round a cell or a row.
pub const fn is_blank(c: char) -> bool {
    matches!(c, ' ' | '\t' | '"' | '\'' | '`')
}

/// Whether `c` stands between cells or rows.
pub const fn is_spacing(c: char) -> bool {
    is_blank(c) || matches!(c, '|' | '/' | ';' | ',')
}

/// What stands between the blanks and separators of `text`.
pub fn tokens(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(is_spacing).filter(|token| !token.is_empty())
}

/// The characters of `text` that are neither blanks nor separators.
pub fn symbols(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().filter(|&c| !is_spacing(c))
}

/// Whether `text` begins with two letters or more, of which one is no cell.
pub fn starts_with_word(text: &str) -> bool {
    let mut letters = text.chars().take_while(|c| c.is_alphabetic());
    letters.clone().nth(1).is_some() && letters.any(|letter| !is_cell(letter))
}

/// The digit for an entry of a matrix that a program has spelt out, such as `1.0` or `False`.
pub fn matrix_digit(entry: &str) -> Option<char> {
    let is_decimal = entry.starts_with(['0', '1']) && entry[1..].starts_with(['.', 'e', 'E']);
    match entry.parse::<f64>() {
        Ok(0.0) if is_decimal => Some('0'),
        Ok(1.0) if is_decimal => Some('1'),
        _ if entry.eq_ignore_ascii_case("false") => Some('0'),
        _ if entry.eq_ignore_ascii_case("true") => Some('1'),
        _ => None,
    }
}
