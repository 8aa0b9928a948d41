//! A question while it is being read.

use rules::{InputError, Setup};

use crate::games::GameEntry;

/// What has been read so far.
pub struct Draft {
    pub game: &'static GameEntry,
    /// In the spelling of `rules`.
    pub setup: Setup,
    pub notes: Vec<String>,
    /// The line that named the mover by saying who goes first, if one did.
    pub starter_line: Option<usize>,
}

impl Draft {
    pub const fn new(game: &'static GameEntry, setup: Setup) -> Self {
        Self { game, setup, notes: Vec::new(), starter_line: None }
    }

    /// Honours what `line` of a board says: that `option` has this `argument`, which for a flag is
    /// `true` or `false`. Returns whether that is news.
    pub fn settle(
        &mut self,
        line: usize,
        option: &'static str,
        argument: &str,
    ) -> Result<bool, InputError> {
        let given = self.setup.given().into_iter().find(|(name, _)| *name == option);
        match given.map(|(_, given)| given.unwrap_or("true".into())) {
            Some(given) if given == argument => Ok(false),
            None if argument == "false" => Ok(false),
            None => self.setup.set(option, argument),
            Some(given) => {
                let cause = match argument {
                    "false" => format!("line {line} of the board names the game without it"),
                    _ => format!(
                        "it is given as {}, but line {line} of the board says {}",
                        InputError::quote(&given),
                        InputError::quote(argument)
                    ),
                };
                Err(InputError::about(option, cause, ""))
            }
        }
    }
}
