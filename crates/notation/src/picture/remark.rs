//! Telling words from cells.
//!
//! Words may stand before a row (`Board: ...`), after it (`... // top`), or on a line of their own.

use super::symbol::{is_cell, square, starts_with_word, symbols, tokens};
use crate::{
    games,
    size::leading_size,
    text::{head, is_among, is_number, words},
};

/// The words that people put before a board.
const HEADINGS: [&str; 10] =
    ["board", "grid", "position", "shape", "row", "matrix", "size", "heaps", "piles", "sizes"];

/// Whether `word` announces a board, or names a game.
pub fn is_heading(word: &str) -> bool {
    is_among(word, &HEADINGS) || games::named(word).is_some()
}

/// Whether `line` is a comment: `// ...`, `% ...`, `# words` or `## words ##`. So are the fence of a
/// block of code, and a spreadsheet's `sep=;`.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim();
    let is_fence = |fence: &&str| {
        line.strip_prefix(fence).is_some_and(|rest| rest.is_empty() || starts_with_word(rest))
    };
    let is_banner = line.starts_with("##") && line.ends_with("##") && line.contains(' ');
    ["//", "% ", "sep="].iter().any(|mark| line.starts_with(mark))
        || ["```", "~~~", "\"\"\"", "'''"].iter().any(is_fence)
        || line.strip_prefix("# ").is_some_and(is_in_words)
        || is_banner && is_in_words(line.trim_matches('#'))
}

/// Whether what follows a `#` is words, and not the rest of a row such as `# . O top`.
fn is_in_words(text: &str) -> bool {
    let text = text.trim_start();
    let mut cells = tokens(text)
        .take_while(|token| token.chars().all(|c| square(c).is_some()) || *token == "-")
        .flat_map(str::chars);
    // One letter may be a player's name, and one dash may begin an item of a list.
    let is_row = cells
        .next()
        .is_some_and(|first| matches!(first, '.' | '#' | '_') || cells.next().is_some());
    !is_row
        && !text.starts_with(['/', '<'])
        && (words(text).any(starts_with_word) || leading_size(text).is_some())
}

/// `line` without the comment that may end it.
pub fn before_comment(line: &str) -> &str {
    let mut marks = line.match_indices(['#', '/']).map(|(at, _)| at);
    &line[..marks.find(|&at| is_comment(head(&line[at..]))).unwrap_or(line.len())]
}

/// A line as its heading, such as `Board:` or `grid =`, and the rest. The heading may be empty.
pub fn split_heading(line: &str) -> (&str, &str) {
    let Some(at) = head(line).find([':', '=']) else { return ("", line) };
    let rest = line[at..].trim_start_matches([':', '=']);
    let (heading, (body, remark)) = (&line[..line.len() - rest.len()], split_remark(rest));
    let is_assignment = heading.ends_with('=') && rest.contains(['[', '(']);
    let is_words = heading.trim_start().starts_with(char::is_alphabetic)
        && (is_assignment || words(heading).any(starts_with_word))
        && !heading.contains(['(', '[', '|']);
    // Any words may head what is plainly a row. Only known ones may head `0` or `X`.
    let is_plainly_row = symbols(body).all(|c| is_cell(c) && !c.is_ascii_digit())
        && symbols(body).nth(1).is_some()
        && body.contains(['.', '#', '_'])
        && !remark.starts_with(char::is_alphabetic);
    let is_known = words(heading).all(|word| is_heading(word) || is_number(word));
    if is_words && (is_assignment || is_plainly_row || is_known) {
        (heading, rest)
    } else {
        ("", line)
    }
}

/// A line as what could be cells, and the remark that ends it. Either may be empty.
pub fn split_remark(line: &str) -> (&str, &str) {
    let mut before = ' ';
    let mut begins_remark = |&(at, c): &(usize, char)| {
        let follows_blank = matches!(std::mem::replace(&mut before, c), ' ' | '\t');
        let rest = || head(&line[at..]);
        match c {
            '<' => rest().starts_with("<-"),
            '/' => rest().starts_with(if follows_blank { "//" } else { "// " }),
            '%' => follows_blank,
            '#' => follows_blank && at > 0 && is_comment(rest()),
            '.' | ' ' => false,
            _ => follows_blank && starts_with_words(rest()),
        }
    };
    let Some((at, mark)) = line.char_indices().find(&mut begins_remark) else { return (line, "") };
    let (body, remark) = (line[..at].trim_end_matches(' '), &line[at..]);
    let is_drawn = |token: &str| token.chars().all(is_cell) && token.contains(['.', '#', '_']);
    let is_remark = if "</%#".contains(mark) {
        words(remark).any(starts_with_word) || !tokens(remark).any(is_drawn)
    } else {
        // A word in a table's field is a mistyped cell, and so is one with more cells after it.
        symbols(body).next().is_none()
            || !body.ends_with([',', ';', '\t']) && !tokens(remark).any(is_drawn)
    };
    if is_remark { (body, remark) } else { (line, "") }
}

/// Whether `text` begins with a word, perhaps in brackets, or with a sentence about O or X.
fn starts_with_words(text: &str) -> bool {
    const VERBS: [&str; 10] =
        ["s", "to", "is", "wins", "moves", "plays", "starts", "first", "has", "goes"];
    let after_player =
        text.strip_prefix(['O', 'X', 'o', 'x']).and_then(|rest| rest.strip_prefix([' ', '\'']));
    let verb = after_player.and_then(|rest| rest.split(|c: char| !c.is_alphabetic()).next());
    starts_with_word(text)
        || verb.is_some_and(|verb| is_among(verb, &VERBS))
        || text.strip_prefix('(').is_some_and(|rest| words(rest).any(starts_with_word))
}
