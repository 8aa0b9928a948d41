//! A question as text, before anything is known to be legal.

use std::fmt;

use crate::{Grid, InputError, Player, option::options};

options! {
    /// A game, its boards and its variant, with files already read. Proofs and stores hold its JSON,
    /// in the spelling that `Game::setup` gives, so a new option goes at the end.
    pub struct Setup {
        /// The game's name.
        pub game: String,
        /// Its board, or those of a sum.
        pub boards: Vec<String>,
    }

    /// Play these moves first, such as "b1-b2 c3-d3"
    moves: Vec<String> = "Position" "MOVES";
    /// Who moves first: vertical or horizontal, left or right, O or X, eater or runner
    first: Option<String> = "Position" "PLAYER";
    /// The last player to move loses; in an achievement game, whoever completes the shape
    misere: bool = "Placement games" or "misère";
    /// Cram: the second move may not be the half-turn image of the first
    no_echo: bool = "Placement games";
    /// Cram: the first move may not be its own half-turn image
    no_centre: bool = "Placement games" or "no_center";
    /// Pentominoes: the pieces in play, such as FILN [default: all twelve]
    pieces: Option<String> = "Placement games" "LETTERS";
    /// The animal: a name (skinny, L, row4) or a picture ('##.|.##')
    shape: Option<String> = "Achievement games" "SHAPE";
    /// X only blocks
    weak: bool = "Achievement games";
    /// Whoever completes the shape loses
    avoid: bool = "Achievement games";
    /// The board wraps round both ways
    torus: bool = "Position";
    /// The fleeing piece: king, duke, knight, rook, bishop or queen
    piece: Option<String> = "Quadraphage" "PIECE";
    /// The fleeing piece leaps A cells one way and B the other
    leap: Option<String> = "Quadraphage" "A,B";
    /// The cells eaten in a turn
    quads: Option<u64> = "Quadraphage" "Q";
    /// How far a rook, bishop or queen may slide
    range: Option<u64> = "Quadraphage" "N";
    /// Silverman's game: the king scores the quads on the board when he escapes
    scoring: bool = "Quadraphage";
    /// The left and right edges of the board are joined
    cylinder: bool = "Position";
    /// Tiles: a shape that either player may place, turned or mirrored
    tile: Vec<String> = "Placement games" "SHAPE";
    /// Tiles: a shape that only Left may place, exactly as drawn
    left: Vec<String> = "Placement games" "SHAPE";
    /// Tiles: a shape that only Right may place, exactly as drawn
    right: Vec<String> = "Placement games" "SHAPE";
    /// The m,n,k-game: how many in a row win
    k: Option<u64> = "Achievement games" "K";
    /// O places P stones a turn, and X places Q
    bias: Option<String> = "Achievement games" "P,Q";
    /// O places N stones in his first turn
    opening: Option<u64> = "Achievement games" "N";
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

    /// Refuses every option outside `allowed`, such as `["first", "moves"]`.
    pub fn allow_only(&self, allowed: &[&str]) -> Result<(), InputError> {
        let Some((name, _)) = self.given().into_iter().find(|(name, _)| !allowed.contains(name))
        else {
            return Ok(());
        };
        let others = if allowed.is_empty() { "none".into() } else { allowed.join(", ") };
        let cause = format!("{} does not take this option; it takes {others}", self.game);
        Err(InputError::about(name, cause, ""))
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

    /// Which of the two `players` is named by `first`, in full or by an initial.
    pub fn first_of(&self, players: [Player; 2]) -> Result<Option<Player>, InputError> {
        let Some(typed) = self.first.as_deref().map(str::trim) else { return Ok(None) };
        let named = |player: &Player| {
            let name = player.name();
            typed.eq_ignore_ascii_case(name) || typed.eq_ignore_ascii_case(&name[..1])
        };
        let unknown = || {
            InputError::unknown_name("player", typed, &players.map(Player::name)).of_option("first")
        };
        players.into_iter().find(named).map(Some).ok_or_else(unknown)
    }
}

/// The arguments of `gridproof solve` that ask this question, quoted for a POSIX shell.
impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut options = self.given();
        options.retain(|(name, _)| *name != "moves");
        options.sort_by_key(|(name, _)| *name == "first");
        options.extend((!self.moves.is_empty()).then(|| ("moves", Some(self.moves.join(" ")))));
        let flag = |name: &str| format!("--{}", name.replace('_', "-"));
        let options = options.into_iter().flat_map(|(name, argument)| [Some(flag(name)), argument]);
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
