//! A question as text, before anything is known to be legal.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Grid, InputError, Player};

/// A game, its boards and its variant, as typed. Each field is the command line's option of the
/// same name, with files already read. Proofs store it, in the form that [`Game::setup`] gives.
///
/// [`Game::setup`]: crate::Game::setup
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[expect(missing_docs, reason = "the command line's help describes each option")]
pub struct Setup {
    pub game: String,
    pub boards: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub moves: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub first: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub misere: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub no_echo: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub no_centre: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub pieces: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub shape: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub weak: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub avoid: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub torus: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub piece: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub leap: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub quads: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub range: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub scoring: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What is wanted beyond the winner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Asks {
    /// The nimber, or the partisan value.
    pub value: bool,
    /// The length of the quickest win.
    pub shortest: bool,
    /// Every winning move.
    pub all_moves: bool,
    /// A proof.
    pub proof: bool,
}

impl Setup {
    /// A setup with one board and no options.
    pub fn new(game: &str, board: &str) -> Self {
        Self { game: game.into(), boards: vec![board.into()], ..Self::default() }
    }

    /// Adds the moves in `text`, which blanks, commas or semicolons separate.
    pub fn add_moves(&mut self, text: &str) {
        let separator = |c: char| c.is_whitespace() || ",;\u{feff}".contains(c);
        let joins = ['-', '–', ':'];
        let mut list: Vec<String> = Vec::new();
        for word in text.split(separator).filter(|word| !word.is_empty()) {
            // A dash before a digit is the sign of a cell of the plane.
            let negative =
                word.strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_numeric));
            let continues = word.starts_with(joins) && !negative;
            match list.last_mut() {
                Some(last) if last.ends_with(joins) || continues => *last += word,
                _ => list.push(word.into()),
            }
        }
        self.moves.extend(list);
    }

    /// The options that are set, each with its argument if it takes one.
    fn options(&self) -> Vec<(&'static str, Option<String>)> {
        let flag = |set: bool| set.then_some(None);
        let text = |value: &Option<String>| value.clone().map(Some);
        let number = |value: Option<u64>| value.map(|n| Some(n.to_string()));
        let all = [
            ("--misere", flag(self.misere)),
            ("--no-echo", flag(self.no_echo)),
            ("--no-centre", flag(self.no_centre)),
            ("--pieces", text(&self.pieces)),
            ("--shape", text(&self.shape)),
            ("--weak", flag(self.weak)),
            ("--avoid", flag(self.avoid)),
            ("--torus", flag(self.torus)),
            ("--piece", text(&self.piece)),
            ("--leap", text(&self.leap)),
            ("--quads", number(self.quads)),
            ("--range", number(self.range)),
            ("--scoring", flag(self.scoring)),
            ("--first", text(&self.first)),
            ("--moves", (!self.moves.is_empty()).then(|| Some(self.moves.join(" ")))),
        ];
        all.into_iter().filter_map(|(name, argument)| Some((name, argument?))).collect()
    }

    /// Refuses every option outside `allowed`, such as `["--first", "--moves"]`.
    pub fn allow_only(&self, allowed: &[&str], example: &str) -> Result<(), InputError> {
        match self.options().iter().find(|(name, _)| !allowed.contains(name)) {
            Some((name, _)) => {
                let cause = format!(
                    "{} does not take this option; it takes {}",
                    self.game,
                    allowed.join(", ")
                );
                Err(InputError::new(name, cause, example))
            }
            None => Ok(()),
        }
    }

    /// The boards, with a size that the shell split at its spaces (`5 x 7`) put together again.
    pub fn board_texts(&self) -> Vec<String> {
        let digit = |c: char| c.is_ascii_digit();
        let ends_in_times = |text: &str| {
            Grid::TIMES.iter().any(|sign| {
                text.to_lowercase().strip_suffix(sign).is_some_and(|size| size.ends_with(digit))
            })
        };
        let starts_with_times = |text: &str| {
            Grid::TIMES.iter().any(|sign| {
                text.to_lowercase().strip_prefix(sign).is_some_and(|size| size.chars().all(digit))
            })
        };
        let mut texts: Vec<String> = Vec::new();
        for word in &self.boards {
            match texts.last_mut() {
                Some(last) if last.ends_with(digit) && starts_with_times(word) => *last += word,
                Some(last) if word.starts_with(digit) && ends_in_times(last) => *last += word,
                _ => texts.push(word.clone()),
            }
        }
        texts
    }

    /// The board of a game that is played on exactly one.
    pub fn single_board(&self, example: &str) -> Result<String, InputError> {
        match <[String; 1]>::try_from(self.board_texts()) {
            Ok([board]) => Ok(board),
            Err(boards) => {
                let cause = format!(
                    "{} is played on one board, but {} were given",
                    self.game,
                    boards.len()
                );
                Err(InputError::new("board", cause, example))
            }
        }
    }

    /// Which of the two `players` is named by `--first`, in full or by an initial.
    pub fn first_of(&self, players: [Player; 2]) -> Result<Option<Player>, InputError> {
        let Some(typed) = self.first.as_deref().map(str::trim) else { return Ok(None) };
        let named = |player: &Player| {
            let name = player.name();
            typed.eq_ignore_ascii_case(name) || typed.eq_ignore_ascii_case(&name[..1])
        };
        let unknown =
            || InputError::unknown_name("--first", "player", typed, &players.map(Player::name));
        players.into_iter().find(named).map(Some).ok_or_else(unknown)
    }
}

/// The arguments of `gridproof solve` that ask this question, quoted for a POSIX shell.
impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let options =
            self.options().into_iter().flat_map(|(name, argument)| [Some(name.into()), argument]);
        write!(f, "{}", self.game)?;
        for word in self.boards.iter().cloned().chain(options.flatten()) {
            if !word.is_empty()
                && word.chars().all(|c| c.is_ascii_alphanumeric() || "-,.:".contains(c))
            {
                write!(f, " {word}")?;
            } else {
                write!(f, " '{}'", word.replace('\'', r"'\''"))?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_are_split_at_blanks_except_round_their_own_dashes() {
        let mut setup = Setup::default();
        setup.add_moves("a1 - b1, c2 -c3; 2: d4\n0:0 -1:0");
        assert_eq!(setup.moves, ["a1-b1", "c2-c3", "2:d4", "0:0", "-1:0"]);
    }

    #[test]
    fn a_size_split_by_the_shell_is_one_board() {
        let texts = |words: &[&str]| {
            Setup { boards: words.iter().map(|&word| word.into()).collect(), ..Setup::default() }
                .board_texts()
        };
        assert_eq!(texts(&["5", "x", "7", "2x2"]), ["5x7", "2x2"]);
        assert_eq!(texts(&["5×", "7", "2", "X3"]), ["5×7", "2X3"]);
        assert_eq!(texts(&["5x7", "X..|..O"]), ["5x7", "X..|..O"]);
    }
}
