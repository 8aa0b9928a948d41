//! An answer that needs no search names its reason, and an explanation spells it out.

use rules::{Asks, achievement::Rule};

use crate::{games, solve};

#[test]
fn each_reason_is_named() {
    for (board, shape, rule, note, detail) in [
        ("OOO|XX.|...", "row3", Rule::Strong, "O has completed a line already", ""),
        ("OO.|XX.|...", "row3", Rule::Strong, "O completes a line at once, with c1", ""),
        ("1x3", "domino", Rule::Strong, "With b1, O threatens to complete a copy at a1 and c1", ""),
        ("2x2", "tic", Rule::Weak, "O has no copy left", ""),
        ("4x4", "row4", Rule::Strong, "", "strategy stealing"),
        ("5x5", "row5", Rule::Weak, "Erdős and Selfridge", "add up to 0.375, which is below 1/2"),
        ("1x8", "tic", Rule::Weak, "X stops O by a pairing", "X's pairs are"),
        ("19x19", "fatty", Rule::Strong, "X stops O by a pairing", "pairs"),
        ("OX|..", "domino", Rule::Avoid, "", "search"),
        ("3x3", "row3", Rule::Weak, "", "A search found"),
    ] {
        let solution =
            solve(&games::animal(board, shape, rule), Asks { explain: true, ..Asks::WINNER });
        let (notes, why) = (solution.notes.concat(), solution.why.concat());
        assert!(notes.contains(note) && notes.is_empty() == note.is_empty(), "{board}: {notes}");
        assert!(why.contains(note) && why.contains(detail), "{board}: {why}");
    }
}
