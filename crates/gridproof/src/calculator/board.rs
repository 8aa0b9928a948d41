//! A board in an expression, as a question.

use rules::Asks;
use values::Board;

use crate::{InputError, Position, Question};

/// The question for the value of `board`. Its arguments are those of `solve`, with commas between
/// them if you like, or those of CGSuite: `Grid("..|.#")`, `Grid.Empty(3, 4)`.
pub fn question(board: &Board) -> Result<Question, InputError> {
    let read = || {
        let words = Question::words(&without_grid(board.arguments))?;
        let words = words.iter().map(|word| word.trim_end_matches(',')).filter(|it| !it.is_empty());
        let question = Question::new(board.game).with_arguments(words)?;
        let question = Question { asks: Asks { value: true, ..Asks::WINNER }, ..question };
        let (position, setup) = (Position::new(&question)?, &question.setup);
        let cause = if setup.misere {
            "misère values do not add"
        } else if setup.no_echo || setup.no_centre {
            "a game with a restricted opening is not played in sums"
        } else if position.0.game().admit(question.asks).is_err() {
            "only a game in which the last move wins has a value"
        } else {
            return Ok(question);
        };
        Err(InputError::new("", cause, "domineering(\"..#|...\") + cram(3x4)"))
    };
    let term = rules::InputError::quote(&format!("{}({})", board.game, board.arguments));
    read().map_err(|error: InputError| InputError::of(error.into_rules().within(term)))
}

fn without_grid(arguments: &str) -> String {
    let within = |call| arguments.strip_prefix(call)?.strip_suffix(')');
    let size = within("Grid.Empty(").unwrap_or(arguments).split_once(',');
    let is_side = |side: &str| side.trim().parse::<u64>().is_ok();
    match size.filter(|(rows, cols)| is_side(rows) && is_side(cols)) {
        Some((rows, cols)) => format!("{}x{}", rows.trim(), cols.trim()),
        None => within("Grid(").or(within("Grid.Parse(")).unwrap_or(arguments).into(),
    }
}
