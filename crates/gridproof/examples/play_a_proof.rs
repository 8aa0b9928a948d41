//! Solves Domineering on 4x4, checks the proof, and lets the proof play against a simple opponent.

use gridproof::{Limits, Player, Question, check, solve};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let limits = Limits::default();
    let answer =
        solve(&Question::new("domineering").board("4x4").first("vertical").proof(), &limits)?;
    println!("{answer}\n");

    let proof = check(&answer.proof.ok_or("no proof was written")?, &limits)?;
    let mut vertical = proof.strategy(Player::Vertical).ok_or("Vertical does not win")?;

    // Horizontal takes the first of his dominoes that still fits.
    let pairs = [('a', 'b'), ('b', 'c'), ('c', 'd')];
    let mut dominoes =
        (1..=4).flat_map(|row| pairs.map(|(left, right)| format!("{left}{row}-{right}{row}")));
    while let Some(step) = vertical.play() {
        println!("Vertical plays {step}");
        match dominoes.find(|domino| vertical.opponent_plays(domino).is_ok()) {
            Some(reply) => println!("Horizontal plays {reply}"),
            None => println!("Horizontal cannot move"),
        }
    }
    Ok(())
}
