//! Puzzles for a class.

use std::fmt;

use play::family;
use serde::{Serialize, Serializer};

use crate::{Figure, Game, InputError, Limits, Move, Position, Question, Stop, Style, wording};

/// Positions with exactly one move that wins in so many turns, and none that wins sooner.
///
/// It prints as the puzzles and then their answers, and serialises as a list.
///
/// ```
/// use gridproof::{Limits, Puzzles, solve};
///
/// let limits = Limits::default();
/// let puzzles = Puzzles::find(&"animal 4x4 --shape elly".parse()?, 2, 3, 1, &limits)?;
/// for puzzle in &puzzles.found {
///     let answer = solve(&puzzle.position().question().shortest(), &limits)?;
///     assert_eq!((answer.length, answer.best()), (Some(2), Some(puzzle.solution())));
/// }
/// assert_eq!(puzzles.found.len(), 3);
/// # Ok::<(), gridproof::InputError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Puzzles {
    /// The puzzles. No two are mirror images.
    pub found: Vec<Puzzle>,
    /// Why there are fewer than were asked for, if there are.
    pub stop: Option<Stop>,
    title: String,
    turns: u64,
}

/// One puzzle. It serialises as its `args` for `gridproof solve`, its `solution` and its `line`.
#[derive(Clone, Debug)]
pub struct Puzzle {
    position: Position,
    line: Game,
}

impl Puzzles {
    const MOST: usize = 1000;

    /// Finds `count` puzzles that are won in `turns` turns, in random games from the position of
    /// `question`. The same `seed` gives the same puzzles. The time limit is for them all.
    pub fn find(
        question: &Question,
        turns: u64,
        count: usize,
        seed: u64,
        limits: &Limits,
    ) -> Result<Self, InputError> {
        let start = Game::new(question)?;
        let game = start.0.now().game();
        if turns == 0 {
            return Err(InputError::about("win_in", "a win takes at least one turn", 2));
        } else if !(1..=Self::MOST).contains(&count) {
            return Err(InputError::about("count", format!("give from 1 to {}", Self::MOST), 6));
        } else if family::is_unbounded(start.0.now()) {
            return Err(InputError::new("board", "puzzles need a finite board", "5x5"));
        } else if let Err(error) = game.admit(rules::Asks { shortest: true, ..rules::Asks::WINNER })
        {
            return Err(InputError::new("game", error.cause, "domineering 5x5"));
        }
        let title = Position::new(&Question::of(rules::Setup {
            moves: Vec::new(),
            ..question.setup.clone()
        }))?
        .description();
        let (mut engines, deadline) = (limits.engines(), limits.deadline());
        let mut source = play::puzzle::Puzzles::new(start.0, turns, seed);
        let mut puzzles = Self { found: Vec::new(), stop: None, title, turns };
        while puzzles.found.len() < count && puzzles.stop.is_none() {
            limits.monitor.set_status(format!("{} of {count} found", puzzles.found.len()));
            match source.find(&mut engines, deadline) {
                Ok(line) => {
                    let position = Position::reached(line.start());
                    puzzles.found.push(Puzzle { position, line: Game(line) });
                }
                Err(stop) => puzzles.stop = Some(Stop::of(stop)),
            }
        }
        Ok(puzzles)
    }

    /// A sheet of the puzzles, to print.
    pub fn sheet(&self) -> Result<Figure, InputError> {
        let title = format!("{}: win in {}", self.title, wording::count(self.turns, "turn"));
        self.drawn(&title, |puzzle| {
            Ok((puzzle.position.figure(Style::default())?, format!("{} to move", puzzle.mover())))
        })
    }

    /// A sheet of their answers, each played out with its moves numbered.
    pub fn answers(&self) -> Result<Figure, InputError> {
        self.drawn(&format!("{}: answers", self.title), |puzzle| {
            Ok((puzzle.line.figure(Style::default().numbers(true))?, puzzle.solution().to_string()))
        })
    }

    fn drawn(
        &self,
        title: &str,
        draw: impl Fn(&Puzzle) -> Result<(Figure, String), InputError>,
    ) -> Result<Figure, InputError> {
        let numbered =
            |(number, puzzle)| draw(puzzle).map(|it| (it.0, format!("{number}. {}", it.1)));
        let drawn: Vec<_> = (1..).zip(&self.found).map(numbered).collect::<Result<_, _>>()?;
        Ok(Figure::sheet(title, drawn.iter().map(|(figure, caption)| (figure, caption.as_str()))))
    }
}

impl Puzzle {
    /// The position to solve.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// The one move that wins so soon.
    pub fn solution(&self) -> Move {
        self.line.turns().next().expect("a win takes a turn").1
    }

    /// The game from the solution to the end, against the longest defence.
    pub const fn line(&self) -> &Game {
        &self.line
    }

    fn mover(&self) -> String {
        match self.line.0.players()[0] {
            rules::Player::First => "You are".into(),
            player => notation::capitalised(&player.to_string()),
        }
    }
}

impl fmt::Display for Puzzles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let turns = wording::count(self.turns, "turn");
        for (number, puzzle) in (1..).zip(&self.found) {
            writeln!(f, "Puzzle {number}: win in {turns}. {}\n", puzzle.position)?;
        }
        write!(f, "{}", if self.found.is_empty() { "No puzzle was found." } else { "Answers" })?;
        for (number, puzzle) in (1..).zip(&self.found) {
            write!(f, "\n{number}. {}", wording::list(puzzle.line.turns().map(|turn| turn.1)))?;
        }
        Ok(())
    }
}

impl Serialize for Puzzles {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.found.serialize(serializer)
    }
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let line = Vec::from_iter(self.line.turns().map(|turn| turn.1));
        let args = self.position.question().arguments();
        serde_json::json!({"args": args, "solution": self.solution(), "line": line})
            .serialize(serializer)
    }
}
