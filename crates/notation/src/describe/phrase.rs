//! Phrases that several games share.

use rules::{Game, Player};

use crate::fingerprint;

/// The rule of a sum.
pub const ONE_BOARD_OF_A_SUM: &str =
    "Each move is made on one of the boards, at the mover's choice.";

/// A sentence with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `1 quad`, `2 quads`.
pub fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The clauses that are present, with commas between them.
pub fn clauses(clauses: impl IntoIterator<Item = Option<String>>) -> String {
    clauses.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// Who is to move, unless that is open or goes without saying.
pub fn mover(game: &impl Game) -> Option<String> {
    game.to_move()
        .filter(|&player| player != Player::First)
        .map(|player| format!("{player} to move"))
}

/// The moves that led to a position which no diagram shows.
pub fn after(moves: &[String]) -> Option<String> {
    (!moves.is_empty()).then(|| format!("after {}", moves.join(" ")))
}

/// The fingerprint of a position's boards, if a diagram leaves out what stands on one.
pub fn hidden(game: &impl Game, is_hidden: bool) -> Option<String> {
    is_hidden.then(|| fingerprint::of(&game.setup().boards.join(" ")))
}

/// The rule that decides a game of the last move.
pub fn last_move(misere: bool) -> String {
    format!("Whoever moves last {}.", if misere { "loses" } else { "wins" })
}

/// Why a game of the last move is over.
pub fn stuck(game: &impl Game, misere: bool) -> String {
    let mover = game.to_move().unwrap_or(Player::First);
    format!("{mover} has no move, and whoever moved last {}", if misere { "loses" } else { "wins" })
}
