//! A question as text, before anything is known to be legal.

use std::fmt;

use crate::{InputError, Player, option::options};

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

    /// The board of a game that is played on exactly one.
    pub fn single_board(&self, example: &str) -> Result<&str, InputError> {
        let [board] = &self.boards[..] else {
            let (game, count) = (&self.game, self.boards.len());
            let cause = format!("{game} is played on one board, but {count} were given");
            return Err(InputError::new("board", cause, example));
        };
        Ok(board)
    }

    /// Which of the two `players` is named by `first`.
    pub fn first_of(&self, players: [Player; 2]) -> Result<Option<Player>, InputError> {
        let Some(typed) = &self.first else { return Ok(None) };
        let unknown = || {
            InputError::unknown_name("player", typed, &players.map(Player::name)).of_option("first")
        };
        players.into_iter().find(|player| player.name() == typed).map(Some).ok_or_else(unknown)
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
