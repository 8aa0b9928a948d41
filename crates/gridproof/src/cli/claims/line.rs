//! A game that shows why a claim is false.

use notation::Describe;
use rules::{Cell, Position};

use super::lab::Lab;
use crate::solve;

/// The most defences that are compared at one turn.
const DEFENCES: usize = 64;

/// Plays `question` out, the winner hurrying and the loser holding on, and returns the moves in
/// words with the last position drawn.
pub fn best_play(question: &str, lab: &mut Lab) -> Option<String> {
    let mut position =
        notation::read(&solve::Args::from_line(question).setup().ok()?).ok()?.position;
    let (mut moves, mut record) = (Vec::<String>::new(), Vec::new());
    let base = question.replace(" --shortest", "");
    let mut ask = |moves: &[String]| {
        let played =
            if moves.is_empty() { String::new() } else { format!(" --moves {}", moves.join(",")) };
        lab.consult(&format!("{base}{played} --shortest"))
    };
    while position.game().result().is_none() {
        let answer = ask(&moves);
        let step = answer.best_move.clone().or_else(|| {
            let mut defences: Vec<String> = position
                .game()
                .legal_moves()
                .take(8 * DEFENCES)
                .map(|step| step.to_string())
                .collect();
            defences.sort_by_key(|step| moves.last().and_then(|last| apart(last, step)));
            let mut longest: Option<(Option<u64>, String)> = None;
            for step in defences.into_iter().take(DEFENCES) {
                let length = ask(&[moves.as_slice(), std::slice::from_ref(&step)].concat()).length;
                if longest.as_ref().is_none_or(|(most, _)| length > *most) {
                    longest = Some((length, step));
                }
                if length == answer.length {
                    break;
                }
            }
            Some(longest?.1)
        })?;
        record.push(format!("{} {step}", position.game().to_move()?.name()));
        position.game_mut().play(&step).ok()?;
        moves.push(step);
    }
    Some(format!("Best play: {}.\n\n{}", record.join(", "), position.diagram(None)))
}

/// How far apart two moves are, if each is one cell.
fn apart(a: &str, b: &str) -> Option<usize> {
    let (a, b): (Cell, Cell) = (a.parse().ok()?, b.parse().ok()?);
    Some(a.row.abs_diff(b.row) + a.col.abs_diff(b.col))
}
