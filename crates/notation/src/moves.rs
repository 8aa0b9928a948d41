//! Moves as people type them.

use rules::{
    Cell, Game, InputError, Move, Position,
    achievement::{self, Layout},
    placement,
};

use crate::{
    picture::before_comment,
    text::{clean, is_number},
};

/// The moves in `text`, which blanks, commas or semicolons separate. Turn numbers such as `1.`,
/// comments, and the brackets and quotes of a list are passed over.
///
/// ```
/// assert_eq!(gridproof_notation::split_moves("1. a1 - b1, c2-c3"), ["a1-b1", "c2-c3"]);
/// ```
pub fn split_moves(text: &str) -> Vec<String> {
    const JOINS: [char; 2] = ['-', ':'];
    let text = clean(text);
    let words = text.lines().flat_map(|line| before_comment(line).split([' ', '\t', ',', ';']));
    let words = words.map(|word| word.trim_matches(['[', ']', '"', '\'']));
    let mut moves: Vec<String> = Vec::new();
    for word in
        words.filter(|word| !word.is_empty() && !word.strip_suffix('.').is_some_and(is_number))
    {
        // A dash before a digit is the sign of a cell of the plane.
        let is_negative =
            word.strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_numeric));
        match moves.last_mut() {
            Some(last) if last.ends_with(JOINS) || word.starts_with(JOINS) && !is_negative => {
                *last += word
            }
            _ => moves.push(word.into()),
        }
    }
    moves
}

/// Reads one move of `position`'s game, in any letter case. It need not be legal.
pub fn read_move(position: &Position, text: &str) -> Result<Move, InputError> {
    position.game().read_move(&spell(position, text))
}

/// The moves in `texts`, as `rules` spells them.
pub fn spell_all(position: &Position, texts: &[String]) -> Vec<String> {
    let split = |text: &String| match names(position).iter().any(|name| **name == **text) {
        true => vec![text.clone()],
        false => split_moves(text),
    };
    texts.iter().flat_map(split).map(|text| spell(position, &text)).collect()
}

fn spell(position: &Position, text: &str) -> String {
    let plain = || clean(text).to_lowercase().replace([' ', '\t', '\n'], "");
    match position {
        Position::Placement(sum) => with_run_filled(sum, &with_dashes(&plain())),
        Position::Achievement(_) if !names(position).is_empty() => {
            let (names, typed) = (names(position), text.trim());
            let name = names.iter().find(|name| ***name == *typed);
            let name =
                name.or_else(|| names.iter().find(|name| clean(name).eq_ignore_ascii_case(typed)));
            name.map_or(typed, |name| name).into()
        }
        // The names of vertices keep their case.
        Position::Packing(packing) if packing.lists.tiles().is_none() => {
            clean(text).replace([' ', '\t', '\n'], "")
        }
        Position::Packing(_) | Position::Pentominoes(_) | Position::Boxes(_) => {
            with_dashes(&plain())
        }
        Position::Nim(_) | Position::Achievement(_) | Position::Pursuit(_) => plain(),
    }
}

/// The names that a `.pg` file gives its cells.
fn names(position: &Position) -> &[std::sync::Arc<str>] {
    match position {
        Position::Achievement(achievement::Position::Finite(board))
            if let Layout::Listed { names, .. } = board.layout() =>
        {
            names
        }
        _ => &[],
    }
}

/// `a1-b1` for `a1b1`.
fn with_dashes(text: &str) -> String {
    let mut spelt = String::new();
    for c in text.chars() {
        if c.is_ascii_alphabetic() && spelt.ends_with(|last: char| last.is_ascii_digit()) {
            spelt.push('-');
        }
        spelt.push(c);
    }
    spelt
}

/// Where a move may be longer than a domino, two cells in one line stand for the whole run between them.
fn with_run_filled(sum: &placement::Position, text: &str) -> String {
    let text = text.strip_prefix("1:").filter(|_| sum.boards.len() == 1).unwrap_or(text);
    let Ok(Move::Cells { board, cells }) = sum.read_move(text) else { return text.into() };
    let grid = &sum.boards[board.unwrap_or(0)];
    let cells = match cells[..] {
        _ if *(sum.ruleset.sizes)(grid.rows().max(grid.cols())).end() <= 2 => cells,
        [from, to] if from == to || grid.get(from).and(grid.get(to)).is_none() => cells,
        [from, to] if from.row == to.row => {
            (from.col..=to.col).map(|col| Cell::new(from.row, col)).collect()
        }
        [from, to] if from.col == to.col => {
            (from.row..=to.row).map(|row| Cell::new(row, from.col)).collect()
        }
        _ => cells,
    };
    Move::Cells { board, cells }.to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_are_split_at_blanks_except_round_their_own_dashes() {
        let moves = split_moves("a1 – b1, c2 -c3; 2: d4\n0:0 -1:0");
        assert_eq!(moves, ["a1-b1", "c2-c3", "2:d4", "0:0", "-1:0"]);
        assert_eq!(split_moves("# our game\n1. c3 d3 // forced\n2. c4"), ["c3", "d3", "c4"]);
        assert_eq!(split_moves("['a1', 'b2']"), ["a1", "b2"]);
    }
}
