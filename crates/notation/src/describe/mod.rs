//! Positions in words and diagrams.

mod achievement;
mod boxes;
mod grid;
mod packing;
mod phrase;
mod placement;
mod pursuit;
mod words;

use rules::{Move, Position, Winner, each_family};

pub(crate) use self::packing::TILE_CLAUSES;
pub use self::{grid::draw_grid, phrase::capitalised, words::Describe};

impl Describe for Position {
    fn description(&self) -> String {
        each_family!(self, position => position.description())
    }

    fn diagram(&self, marked: Option<&Move>) -> String {
        each_family!(self, position => position.diagram(marked))
    }

    fn rules_in_words(&self) -> String {
        each_family!(self, position => position.rules_in_words())
    }

    fn why_over(&self) -> String {
        each_family!(self, position => position.why_over())
    }
}

/// Why the game is over and who has won, if it is: `O has made Tippy: O wins.`
pub fn ending(position: &Position) -> Option<String> {
    let outcome = match position.game().result()? {
        Winner::Player(winner) => format!("{winner} wins"),
        Winner::Draw => "it is a draw".into(),
    };
    Some(format!("{}: {outcome}.", capitalised(&position.why_over())))
}

/// The description without who is to move, for a figure that goes on to later positions.
pub fn caption(position: &Position) -> String {
    let description = position.description();
    let mover = description.rsplit_once(", ").filter(|(_, last)| last.ends_with(" to move"));
    mover.map_or(&*description, |(caption, _)| caption).into()
}
