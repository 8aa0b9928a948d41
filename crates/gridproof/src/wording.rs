//! Facts in words, for answers and theorems alike.

use std::fmt::Display;

use notation::capitalised;
use rules::{Player, Position, Verdict, Winner};

/// A title, a board if there is one, and then a fact a line.
pub fn page(title: &str, diagram: &str, lines: &[String]) -> String {
    let gap = if diagram.is_empty() { "" } else { "\n" };
    format!("{title}\n{gap}{diagram}\n{}", lines.join("\n"))
}

/// What `verdict` says of `position`, in sentences.
pub fn facts(position: &Position, verdict: &Verdict) -> Vec<String> {
    let outcome = |winner| match winner {
        Winner::Draw => "It is a draw.".into(),
        Winner::Player(player) => {
            let always = position.game().to_move().is_none()
                && !matches!(player, Player::First | Player::Second);
            let name = capitalised(&player.to_string());
            format!("{name} wins{}.", if always { ", whoever starts" } else { "" })
        }
    };
    let nimber = |nimber| match position.game().setup().misere {
        true => format!("Misère Grundy value: {nimber} (unlike nimbers, these do not add)"),
        false => format!("Nimber: {nimber}"),
    };
    let facts = [
        verdict.winner.map(outcome),
        verdict.length.map(|turns| {
            format!("The quickest win takes {} of the winner's own.", count(turns, "turn"))
        }),
        verdict.length_at_most.map(|turns| {
            format!("The win takes at most {} of the winner's own.", count(turns, "turn"))
        }),
        verdict.nimber.map(nimber),
        verdict.score.map(|score| format!("Score: {score}")),
        verdict.score_at_least.map(|score| format!("The score is at least {score}.")),
        verdict.score_at_most.map(|score| format!("The score is at most {score}.")),
    ];
    facts.into_iter().flatten().collect()
}

/// So many of `noun`: `1 turn`, `12,345 nodes`.
pub fn count(number: u64, noun: &str) -> String {
    let mut digits = number.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    format!("{digits} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `items` with blanks between them, or `none`.
pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    if items.is_empty() { "none".into() } else { items.join(" ") }
}

#[cfg(test)]
mod tests {
    #[test]
    fn thousands_are_set_apart() {
        let counts = [1, 999, 1000, 123_456, 1_234_567].map(|number| super::count(number, "node"));
        assert_eq!(
            counts,
            ["1 node", "999 nodes", "1,000 nodes", "123,456 nodes", "1,234,567 nodes"]
        );
    }
}
