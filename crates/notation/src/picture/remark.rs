//! Telling words from cells.
//!
//! Words may stand before a row (`Board: ...`), after it (`... // top`), or on a line of their own.

use super::symbol::{is_cell, is_spacing, square, starts_with_word, symbols, tokens};
use crate::{
    games,
    size::leading_size,
    text::{is_among, is_number, words},
};

/// The words that people put before a board.
const HEADINGS: [&str; 10] =
    ["board", "grid", "position", "shape", "row", "matrix", "size", "heaps", "piles", "sizes"];

/// Whether `word` announces a board, or names a game.
pub fn is_heading(word: &str) -> bool {
    is_among(word, &HEADINGS) || games::named(word).is_some()
}

/// Whether a whole line is a comment, whatever it holds: `// ...`, `% ...`, `# words`, or a fence.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim();
    let is_banner = line.starts_with("##") && line.ends_with("##") && line.contains(' ');
    let in_words = |text: &str| {
        let first = tokens(text).next().unwrap_or_default();
        let is_row = first.chars().all(|c| square(c).is_some() && !c.is_alphabetic());
        let has_word = words(text).any(starts_with_word) || leading_size(text).is_some();
        has_word && !is_row && !text.starts_with(['/', '<']) && !starts_with_stones(text)
    };
    ["//", "% ", "```", "~~~", "\"\"\"", "'''"].iter().any(|mark| line.starts_with(mark))
        && !(line.starts_with(['"', '\'']) && symbols(line).next().is_some())
        || line.strip_prefix("# ").is_some_and(|text| in_words(text.trim_start()))
        || is_banner && in_words(line.trim_matches(['#', ' ']))
}

/// Whether `text` begins with two cells or more.
fn starts_with_stones(text: &str) -> bool {
    let cells = tokens(text).take_while(|token| token.chars().all(|c| square(c).is_some()));
    cells.flat_map(str::chars).nth(1).is_some()
}

/// A line as its heading, such as `Board:` or `grid =`, and the rest. The heading may be empty.
pub fn split_heading(line: &str) -> (&str, &str) {
    let Some(at) = line.find([':', '=']).filter(|_| words(line).next().is_some()) else {
        return ("", line);
    };
    let rest = line[at..].trim_start_matches([':', '=']);
    let (heading, (body, remark)) = (&line[..line.len() - rest.len()], split_remark(rest));
    let is_drawn = symbols(body).all(is_cell)
        && symbols(body).any(|c| matches!(c, '.' | '#' | '_'))
        && symbols(body).nth(1).is_some()
        && !body.contains(|c: char| c.is_ascii_digit())
        && !remark.starts_with(char::is_alphabetic);
    let is_named = words(heading).all(|word| is_heading(word) || is_number(word));
    let is_assigned = heading.ends_with('=') && rest.contains(['[', '(']);
    let is_words = heading.trim_start().starts_with(char::is_alphabetic)
        && (words(heading).any(starts_with_word) || is_assigned)
        && !heading.contains(['(', '[', '|']);
    if is_words && (is_drawn || is_named || is_assigned) { (heading, rest) } else { ("", line) }
}

/// A line as what could be cells, and the remark that ends it. Either may be empty.
pub fn split_remark(line: &str) -> (&str, &str) {
    let mut before = ' ';
    for (at, c) in line.char_indices() {
        let (body, rest) = line.split_at(at);
        let follows_blank = matches!(before, ' ' | '\t');
        let is_marked = match c {
            '/' => rest.starts_with("//") && (follows_blank || rest.starts_with("// ")),
            '<' => rest.starts_with("<-"),
            '%' => follows_blank,
            '#' => follows_blank && at > 0 && is_comment(rest.get(..80).unwrap_or(rest)),
            _ => false,
        };
        if is_marked && (words(rest).any(starts_with_word) || !holds_cells(rest)) {
            return (body.trim_end_matches(' '), rest);
        } else if follows_blank && starts_remark(rest) {
            let is_field = body.trim_end_matches(' ').ends_with([',', ';', '\t']);
            let is_alone = symbols(body).next().is_none();
            let is_remark = is_alone || !is_field && !holds_cells(rest);
            return if is_remark { (body.trim_end_matches(' '), rest) } else { (line, "") };
        }
        before = c;
    }
    (line, "")
}

/// Whether `text` begins with a word, perhaps in brackets, or with a sentence about O or X.
fn starts_remark(text: &str) -> bool {
    let about_player = text.strip_prefix(['O', 'X', 'o', 'x']).is_some_and(|rest| {
        let verbs = ["s", "to", "is", "wins", "moves", "plays", "starts", "first", "has", "goes"];
        let verb = rest.strip_prefix([' ', '\'']).and_then(|rest| rest.split([' ', '.']).next());
        verb.is_some_and(|verb| is_among(verb, &verbs))
    });
    let in_brackets = text.strip_prefix('(').is_some_and(|rest| words(rest).any(starts_with_word));
    about_player || in_brackets || starts_with_word(text)
}

/// Whether a remark has something in it that is drawn like a row.
fn holds_cells(remark: &str) -> bool {
    tokens(remark).any(|token| token.chars().all(is_cell) && token.contains(['.', '#', '_']))
}

/// Whether a line of words could be a row of `cols` cells in another alphabet, or hold one. The
/// rows of a shape have any length, so there `cols` is unknown.
pub fn could_be_row(line: &str, cols: Option<usize>, in_digits: bool) -> bool {
    let fits = |count: usize| cols.map_or(count > 0, |cols| cols == count);
    let is_word = |token: &str| {
        let word =
            token.trim_matches(|c: char| !c.is_alphabetic() && !matches!(c, '.' | '#' | '_'));
        let mut letters = word.chars();
        let is_capitalised = letters.next().is_some_and(char::is_uppercase)
            && letters.clone().all(char::is_lowercase)
            && letters.count() >= 2;
        is_capitalised
            || is_heading(word)
            || rules::achievement::Shape::named(word).is_some() && word.len() > 1
    };
    let is_drawn = |token: &&str| match in_digits {
        true => token.chars().all(|c| c.is_ascii_digit()) && (cols.is_some() || token.len() > 1),
        false => token.chars().all(|c| square(c).is_some()) && !matches!(*token, "O" | "X"),
    };
    let count = tokens(line).count();
    let in_fields = line.contains(['|', '\t', ';', ',']) && !line.contains(", ") && count > 1;
    let is_spelt = match tokens(line).next() {
        Some(token) if count == 1 && line.trim_matches(is_spacing) != line.trim() => {
            token.chars().count() <= 2 || fits(token.chars().count()) && !is_word(token)
        }
        Some(token) if count == 1 => fits(token.chars().count()) && !is_word(token),
        _ if tokens(line).all(|token| token.chars().count() <= 2) => {
            fits(count) || fits(symbols(line).count()) || in_fields
        }
        _ => in_fields && cols == Some(count) && !line.trim().contains(' '),
    };
    is_spelt || fits(tokens(line).filter(is_drawn).map(str::len).sum())
}
