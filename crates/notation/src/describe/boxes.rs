//! Dots and boxes.

use rules::{Cell, Move, Player, boxes::Position};

use super::{
    phrase::{self, clauses},
    words::Describe,
};
use crate::picture::STAR;

impl Describe for Position {
    fn description(&self) -> String {
        let [first, second] = [Player::First, Player::Second].map(|player| self.taken_by(player));
        let mut title = format!("Dots and boxes on {}x{} boxes", self.rows, self.cols);
        if !self.owners.is_empty() {
            title += &format!("; the first player (A) has {first}, the second (B) has {second}");
        }
        clauses([Some(title), phrase::mover(self)])
    }

    /// The picture of `rules`, with three characters between two dots, and the names of the dots.
    fn diagram(&self, marked: Option<&Move>) -> String {
        let star = marked.and_then(|step| self.legal(step).ok());
        let star = star.map(|line| (line.from.row + line.to().row, line.from.col + line.to().col));
        let margin = (self.rows + 1).to_string().len();
        let labelled = |label: String, text: String| {
            format!("{label:>margin$} {text}").trim_end().to_owned() + "\n"
        };
        let letters = (0..=self.cols).map(|col| Cell::column_name(col) + "   ").collect();
        let draw = |(row, symbols): (usize, &String)| {
            let widened = symbols.chars().enumerate().map(|(col, symbol)| {
                let symbol = if star == Some((row, col)) { STAR } else { symbol };
                match (row % 2, col % 2) {
                    (_, 0) => symbol.to_string(),
                    (0, _) => symbol.to_string().repeat(3),
                    _ => format!(" {symbol} "),
                }
            });
            labelled(
                if row % 2 == 0 { (row / 2 + 1).to_string() } else { String::new() },
                widened.collect(),
            )
        };
        labelled(String::new(), letters)
            + &self.picture().iter().enumerate().map(draw).collect::<String>()
    }

    fn rules_in_words(&self) -> String {
        "The players take turns to join two neighbouring dots. Whoever draws the fourth side of a box \
         takes it, and must move again. When every line is drawn, whoever has more boxes wins."
            .into()
    }

    fn why_over(&self) -> String {
        let [first, second] = [Player::First, Player::Second].map(|player| self.taken_by(player));
        format!("every line is drawn, and the boxes are {first} to {second}")
    }
}
