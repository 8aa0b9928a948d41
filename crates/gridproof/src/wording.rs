//! Answers and theorems in words.

use std::time::Duration;

use engine::Solution;
use indicatif::HumanCount;
use notation::Describe;
use proof::Theorem;
use rules::{Game, Position, Verdict, Winner};

/// The text of an answer: the position, then one fact a line.
pub fn answer(position: &Position, solution: &Solution, nodes: u64, time: Duration) -> String {
    let game = position.game();
    let marked =
        solution.best_move.as_ref().or(solution.openings.first().map(|(_, opening)| opening));
    let diagram = position.diagram(marked);
    let star = |step: &rules::Move| {
        if Some(step) == marked && diagram.contains('*') { " (starred)" } else { "" }
    };

    let mut lines = facts(game, &solution.verdict);
    lines.extend(solution.value.iter().flat_map(measures));
    if let Some(step) = &solution.best_move {
        let kind = match solution.verdict.winner {
            _ if solution.verdict.score.is_some() => "best",
            Some(Winner::Draw) => "drawing",
            Some(winner) if game.to_move().map(Winner::from) == Some(winner) => "winning",
            _ => "best",
        };
        lines.push(format!("A {kind} move: {step}{}", star(step)));
    }
    for (player, step) in &solution.openings {
        lines.push(format!("A winning first move for {player}: {step}{}", star(step)));
    }
    if let Some(moves) = &solution.winning_moves {
        lines.push(format!(
            "All winning moves: {}",
            if moves.is_empty() {
                "none".into()
            } else {
                moves.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
            }
        ));
    }
    lines.extend(solution.notes.iter().cloned());
    lines.extend(solution.unfinished.map(|stop| format!("The answer is unknown: {stop}.")));
    lines.push(format!("Searched {} in {:.3} s.", count(nodes, "node"), time.as_secs_f64()));
    page(position.description(), &diagram, &lines)
}

/// The facts of an answer, on one line.
pub fn solution_in_brief(game: &dyn Game, solution: &Solution) -> String {
    let value = solution.value.iter().map(|value| format!("Value: {value}"));
    facts(game, &solution.verdict).into_iter().chain(value).collect::<Vec<_>>().join(" ")
}

/// Exactly what an accepted proof shows.
pub fn theorem(theorem: &Theorem) -> String {
    let game = theorem.position.game();
    let mut lines = facts(game, &theorem.claim);
    lines.push(theorem.evidence.summary());
    page(
        format!("The proof is valid. {}", theorem.position.description()),
        &theorem.position.diagram(None),
        &lines,
    )
}

/// The same on one line, without the board.
pub fn theorem_in_brief(theorem: &Theorem) -> String {
    let game = theorem.position.game();
    format!("{}. {}", theorem.position.description(), facts(game, &theorem.claim).join(" "))
}

fn page(title: String, diagram: &str, lines: &[String]) -> String {
    let gap = if diagram.is_empty() { "" } else { "\n" };
    format!("{title}\n{gap}{diagram}\n{}", lines.join("\n"))
}

fn facts(game: &dyn Game, verdict: &Verdict) -> Vec<String> {
    let outcome = |winner| match winner {
        Winner::Draw => "It is a draw.".into(),
        Winner::Player(player) => {
            let name = player.to_string();
            let always = game.to_move().is_none()
                && !matches!(player, rules::Player::First | rules::Player::Second);
            format!(
                "{}{} wins{}.",
                name[..1].to_uppercase(),
                &name[1..],
                if always { ", whoever starts" } else { "" }
            )
        }
    };
    let facts = [
        verdict.winner.map(outcome),
        verdict.length.map(|turns| {
            format!("The quickest win takes {} of the winner's own.", count(turns, "turn"))
        }),
        verdict.length_at_most.map(|turns| {
            format!("The win takes at most {} of the winner's own.", count(turns, "turn"))
        }),
        verdict.nimber.map(|nimber| format!("Nimber: {nimber}")),
        verdict.score.map(|score| format!("Score: {score}")),
        verdict.score_at_least.map(|score| format!("The score is at least {score}.")),
        verdict.score_at_most.map(|score| format!("The score is at most {score}.")),
    ];
    facts.into_iter().flatten().collect()
}

fn measures(value: &values::Game) -> Vec<String> {
    let (temperature, mean, [left, right]) = (value.temperature(), value.mean(), value.stops());
    let mut lines = vec![
        format!("Value: {value}"),
        format!("Temperature {temperature}, mean {mean}, stops {left} and {right}"),
    ];
    lines.extend(value.atomic_weight().map(|weight| format!("Atomic weight: {weight}")));
    lines
}

fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(number), if number == 1 { "" } else { "s" })
}
