//! Words that say whose turn it is: `X to move`, `Left starts`, `Turn: O`.

use rules::{InputError, Player};

use super::options;
use crate::text::is_number;

/// The side that a clause, in lower-case `words`, says is to move. It is an error to name another.
pub fn mover(words: &[&str], sides: [Player; 2]) -> Result<Option<Player>, String> {
    const NOBODY: [&str; 12] = [
        "who", "whoever", "how", "where", "what", "side", "last", "first", "next", "the", "you",
        "your",
    ];
    const OTHER_SIDES: [&str; 10] =
        ["black", "white", "red", "blue", "o", "x", "left", "right", "vertical", "horizontal"];
    let is_filler =
        |word: &&str| ["player", "is", "has", "it", "now", "the", "current"].contains(word);
    let words: Vec<&str> = words.iter().copied().filter(|word| !is_filler(word)).collect();
    for (index, &subject) in words.iter().enumerate() {
        // Whether the subject is to move, and whether the words can mean nothing else.
        let (is_to_move, is_plain) = match (&words[..index], &words[index + 1..]) {
            ([.., "not"], _) => continue,
            (_, ["to", "move" | "play" | "start" | "go", "second", ..]) => (false, true),
            (
                _,
                ["to", "move" | "play" | "start" | "go", ..] | ["s", "turn" | "move" | "go", ..],
            ) => (true, true),
            ([.., "to", "move" | "play"], []) if !is_number(subject) && words.len() <= 4 => {
                (true, false)
            }
            (
                _,
                [
                    "moves" | "plays" | "goes" | "starts" | "moving" | "playing" | "went" | "moved"
                    | "played",
                    "first" | "next",
                    ..,
                ],
            )
            | (
                _,
                [
                    "moves" | "plays" | "starts" | "begins" | "started" | "began" | "first"
                    | "next" | "turn",
                ]
                | ["on", "move"]
                | ["move"]
                | ["to", "win"],
            )
            | (
                ["turn" | "next" | "first" | "mover" | "move"]
                | ["next" | "first", "move" | "turn"],
                [],
            ) => (true, false),
            (_, ["moves" | "plays" | "goes" | "moving" | "playing", "second", ..])
            | (_, ["just", "moved" | "played", ..] | ["moved" | "played", "last", ..]) => {
                (false, false)
            }
            _ => continue,
        };
        match options::side(sides, subject) {
            Some(_) if is_number(subject) && !is_plain => {}
            Some(side) => return Ok(Some(if is_to_move { side } else { side.opponent() })),
            None if OTHER_SIDES.contains(&subject) || is_plain && !NOBODY.contains(&subject) => {
                let [subject, one, other] =
                    [subject, sides[0].name(), sides[1].name()].map(InputError::quote);
                return Err(format!(
                    "it says who is to move, but {subject} is neither {one} nor {other}"
                ));
            }
            None => {}
        }
    }
    Ok(None)
}

/// Whether a clause that names a mover may mean who began the game, and not who moves now.
pub fn speaks_of_the_start(words: &[&str]) -> bool {
    words
        .iter()
        .any(|word| ["first", "start", "starts", "begins", "started", "began"].contains(word))
}
