//! What to ask.

use std::{fmt, str::FromStr};

use rules::{Asks, Setup};
use serde::{Deserialize, Deserializer, Serialize, de::Error};
use serde_json::{Map, Value, from_value};

use crate::{InputError, OptionInfo, OptionKind, words};

/// A position of some game, and what is wanted beyond its winner.
///
/// Each method is the command line's option of the same name, and takes the same text, except that
/// no text ever names a file. Nothing is checked until the question is solved.
///
/// ```
/// use gridproof::{Limits, Question, solve};
///
/// let question = Question::new("domineering").board("3x3").first("vertical").all_moves();
/// let answer = solve(&question, &Limits::default())?;
/// assert_eq!(answer.winning_moves.unwrap(), ["b1-b2", "b2-b3"]);
/// # Ok::<(), gridproof::InputError>(())
/// ```
///
/// It prints as the arguments of `gridproof solve`, and reads them. Its JSON has `game`, `boards`, and
/// each option that is set.
///
/// ```
/// use gridproof::Question;
///
/// let question = Question::new("tiles").board("..#|...").option("tile", "###")?.value();
/// assert_eq!(question.to_string(), "tiles '..#|...' --tile '###' --value");
/// assert_eq!(question.to_string().parse(), Ok(question.clone()));
///
/// let json = r####"{"game":"tiles","boards":["..#|..."],"tile":["###"],"value":true}"####;
/// assert_eq!(serde_json::to_string(&question)?, json);
/// assert_eq!(serde_json::from_str::<Question>(json)?, question);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[must_use]
pub struct Question {
    #[serde(flatten)]
    pub(crate) setup: Setup,
    #[serde(flatten)]
    pub(crate) asks: Asks,
}

/// Declares methods that each switch one option on.
macro_rules! flags {
    ($($(#[$doc:meta])* $part:ident.$name:ident,)*) => {$(
        $(#[$doc])*
        pub fn $name(mut self) -> Self {
            self.$part.$name = true;
            self
        }
    )*};
}

impl Question {
    /// A question about the game of this name, such as `cram` or `animal`.
    pub fn new(game: impl Into<String>) -> Self {
        Self::of(Setup { game: game.into(), ..Setup::default() })
    }

    pub(crate) const fn of(setup: Setup) -> Self {
        Self { setup, asks: Asks::WINNER }
    }

    /// The name of its game, as it was given.
    pub fn game(&self) -> &str {
        &self.setup.game
    }

    /// Sets any [option](OptionInfo) by its name. A flag takes `true` or `false`.
    pub fn option(mut self, name: &str, argument: &str) -> Result<Self, InputError> {
        if name == "moves" {
            return Ok(self.moves(argument));
        }
        let mut set = || Ok(self.setup.set(name, argument)? || self.asks.set(name, argument)?);
        if set().map_err(InputError::of)? {
            return Ok(self);
        }
        let names = Vec::from_iter(OptionInfo::all().map(OptionInfo::name));
        Err(InputError::of(
            rules::InputError::unknown_name("option", name, &names).within("option"),
        ))
    }

    /// Adds words of a command line: a game if it has none yet, boards, and options as flags.
    pub fn with_arguments(
        mut self,
        words: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, InputError> {
        let mut words = words.into_iter();
        while let Some(word) = words.next() {
            let Some(flag) = word.as_ref().strip_prefix("--") else {
                match self.setup.game.is_empty() {
                    true => self.setup.game = word.as_ref().into(),
                    false => self.setup.boards.push(word.as_ref().into()),
                }
                continue;
            };
            self = match (flag.split_once('='), OptionInfo::named(flag)) {
                (Some((name, argument)), _) => self.option(name, argument)?,
                (None, Some(option)) if option.kind() != OptionKind::Flag => {
                    let missing = || {
                        InputError::about(option.name(), "it has no argument", option.argument())
                    };
                    self.option(flag, words.next().ok_or_else(missing)?.as_ref())?
                }
                (None, _) => self.option(flag, "true")?,
            };
        }
        Ok(self)
    }

    /// The arguments of `gridproof solve` that ask it, each a word of its own.
    pub fn arguments(&self) -> Vec<String> {
        let options = self.setup.given().into_iter().chain(self.asks.given());
        let word = |(name, argument): (&str, Option<String>)| match argument {
            // A command line would take an argument with a minus for a flag.
            Some(argument) if argument.starts_with('-') => {
                vec![format!("{}={argument}", words::flag(name, ""))]
            }
            argument => [words::flag(name, "")].into_iter().chain(argument).collect(),
        };
        let Setup { game, boards, .. } = &self.setup;
        [game].into_iter().chain(boards).cloned().chain(options.flat_map(word)).collect()
    }

    /// The words of a line: blanks outside quotes part them, and a note after `#` or `//` is dropped.
    pub(crate) fn words(line: &str) -> Result<Vec<String>, InputError> {
        let takes_argument = |word: &str| {
            word.strip_prefix("--")
                .and_then(OptionInfo::named)
                .is_some_and(|it| it.kind() != OptionKind::Flag)
        };
        let open =
            || InputError::new("the question", "a quotation mark is not closed", "cram '..#|...'");
        words::split(line, takes_argument).ok_or_else(open)
    }

    /// Adds a board: a size such as `5x7`, or a picture such as `..#|...`. Several boards of a
    /// placement game are played as one sum.
    pub fn board(mut self, board: impl Into<String>) -> Self {
        self.setup.boards.push(board.into());
        self
    }

    /// Plays moves first. Blanks, commas or semicolons separate them: `c3 d3`.
    pub fn moves(mut self, moves: impl AsRef<str>) -> Self {
        self.setup.moves.extend(notation::split_moves(moves.as_ref()));
        self
    }

    /// Says who moves first on the given board, such as `vertical`, `X` or `runner`.
    pub fn first(mut self, player: impl Into<String>) -> Self {
        self.setup.first = Some(player.into());
        self
    }

    /// The pentominoes that may be placed, by Golomb's letters: `FILN`. Without this, all twelve.
    pub fn pieces(mut self, pieces: impl Into<String>) -> Self {
        self.setup.pieces = Some(pieces.into());
        self
    }

    /// The animal to achieve: a name such as `skinny`, `L` or `row4`, or a picture such as `##.|.##`.
    pub fn shape(mut self, shape: impl Into<String>) -> Self {
        self.setup.shape = Some(shape.into());
        self
    }

    /// The fleeing piece of quadraphage, such as `king` or `knight`.
    pub fn piece(mut self, piece: impl Into<String>) -> Self {
        self.setup.piece = Some(piece.into());
        self
    }

    /// The fleeing piece is a leaper with this leap, such as `1,2` for the knight.
    pub fn leap(mut self, leap: impl Into<String>) -> Self {
        self.setup.leap = Some(leap.into());
        self
    }

    /// How many cells the eater takes in a turn.
    pub fn quads(mut self, quads: u64) -> Self {
        self.setup.quads = Some(quads);
        self
    }

    /// How far a rook, bishop or queen may slide.
    pub fn range(mut self, range: u64) -> Self {
        self.setup.range = Some(range);
        self
    }

    flags! {
        /// The last player to move loses.
        setup.misere,
        /// In Cram, the second move may not be the half-turn image of the first.
        setup.no_echo,
        /// In Cram, the first move may not be its own half-turn image.
        setup.no_centre,
        /// X only blocks.
        setup.weak,
        /// Whoever completes the shape loses.
        setup.avoid,
        /// The board wraps round both ways.
        setup.torus,
        /// Silverman's scoring game of quadraphage.
        setup.scoring,
        /// Asks for the nimber of an impartial game, or the canonical form of a partisan one.
        asks.value,
        /// Asks for the length of the quickest win.
        asks.shortest,
        /// Asks for every winning move.
        asks.all_moves,
        /// Asks for the genus of an impartial game.
        asks.genus,
        /// Asks for every legal move with its outcome, in [`Answer::moves`](crate::Answer::moves).
        asks.analyse,
        /// Asks why, and for a main line.
        asks.explain,
        /// Asks for a proof, in [`Answer::proof`](crate::Answer::proof).
        asks.proof,
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.setup.fmt(f)?;
        self.asks.given().iter().try_for_each(|(name, _)| write!(f, " {}", words::flag(name, "")))
    }
}

impl FromStr for Question {
    type Err = InputError;

    fn from_str(line: &str) -> Result<Self, InputError> {
        Self::new("").with_arguments(Self::words(line)?)
    }
}

impl<'de> Deserialize<'de> for Question {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let is_ask = |name: &str| Asks::OPTIONS.iter().any(|ask| ask.name == name);
        let (asks, setup): (Map<_, _>, Map<_, _>) =
            Map::deserialize(deserializer)?.into_iter().partition(|(name, _)| is_ask(name));
        let read = || {
            Ok(Self {
                setup: from_value(Value::Object(setup))?,
                asks: from_value(Value::Object(asks))?,
            })
        };
        read().map_err(|error: serde_json::Error| D::Error::custom(error))
    }
}
