//! What gridproof prints about a position: a title, a diagram, and then the answer.
//!
//! The title says all that the diagram does not. The answer is passed over.

use std::collections::BTreeSet;

use rules::{InputError, Setup, achievement::Shape};

use super::{draft::Draft, statement};
use crate::{
    describe::TILE_CLAUSES,
    fingerprint,
    games::{self, GameEntry, Kind},
    picture::{self, Drawing, Fault, Margin, Subject},
    shape::read_shape,
    size::{leading_size, spell},
    text::{Passage, is_number, words},
};

/// A line such as `Cram on 2x3 (1 filled) + 4x4, misère`.
pub struct Title<'a> {
    pub line: usize,
    game: &'static GameEntry,
    /// What stands before ` on `.
    name: &'a str,
    /// The size of each board, and whether anything stands on it. The plane has none.
    pub boards: Vec<(Vec<usize>, bool)>,
    /// All that follows ` on `, up to any moves.
    pub clauses: &'a str,
    /// The moves that led to the position. A diagram shows their stones already.
    pub moves: &'a str,
}

impl<'a> Title<'a> {
    fn parse(line: Passage<'a>) -> Option<Self> {
        let text = line.text.trim().trim_start_matches("The proof is valid. ");
        let (name, rest) = text.split_once(" on ")?;
        let game = games::named(match name.split_once(" of ") {
            Some(("Strong achievement" | "Weak achievement" | "Avoidance", "a line")) => "qubic",
            Some(("Strong achievement" | "Weak achievement" | "Avoidance", _)) => "animal",
            _ => name.trim_start_matches("Silverman's scoring ").trim_start_matches("Misère "),
        })?;
        let (clauses, moves) = rest.split_once(", after ").unwrap_or((rest, ""));
        let (mut boards, mut rest) = (Vec::new(), clauses.trim_start_matches("the "));
        if game.name() == "nim" {
            rest.starts_with(|c: char| c.is_ascii_digit()).then_some(())?;
        } else if !rest.starts_with("plane") {
            while let Some((sides, after)) = leading_size(rest) {
                let count = after.strip_prefix(" (").and_then(|count| count.split_once(" filled)"));
                boards.push((sides, count.is_some() || after.starts_with(" with ")));
                rest = count.map_or(after, |(_, after)| after).trim_start_matches(" + ");
            }
            let is_whole = words(rest).next().is_none_or(|word| {
                rest.starts_with([',', ':', ';'])
                    || ["with", "torus", "cylinder", "boxes"].contains(&word)
            });
            (is_whole && !boards.is_empty()).then_some(())?;
        }
        let moves = moves.split_once(", ").map_or(moves, |(moves, _)| moves);
        Some(Self { line: line.line, game, name, boards, clauses, moves })
    }

    pub fn is_plane(&self) -> bool {
        self.clauses.starts_with("the plane")
    }

    /// The word after `words` in the title, such as the cell after `king on `.
    pub fn word_after(&self, words: &str) -> Option<&'a str> {
        self.clauses.split_once(words)?.1.split([' ', ',']).next()
    }

    /// Refuses a picture of another size than the title's board number `index`.
    pub fn check_size(&self, index: usize, sides: &[usize]) -> Result<(), Fault> {
        if self.boards.get(index).is_some_and(|(titled, _)| titled == sides) {
            return Ok(());
        }
        let cause = format!("the picture is {}, but the title gives another size", spell(sides));
        Err(Fault::in_line(self.line, cause))
    }

    /// Takes the tiles from clauses such as `left tile #|#`. Those that are given must be the same.
    fn honour_tiles(&self, draft: &mut Draft) -> Result<(), InputError> {
        if draft.game.kind != Kind::Tiles || self.game.kind != Kind::Tiles {
            return Ok(());
        }
        let Setup { tile, left, right, .. } = &mut draft.setup;
        for ((option, words), given) in TILE_CLAUSES.into_iter().zip([tile, left, right]) {
            let titled = self.clauses.split(", ").filter_map(|clause| clause.strip_prefix(words));
            let titled = Vec::from_iter(titled.map(String::from));
            let shapes = |texts: &[String]| -> Result<BTreeSet<_>, InputError> {
                let turned =
                    |shape: Shape| if option == "tile" { shape.canonical() } else { shape };
                texts
                    .iter()
                    .map(|text| {
                        read_shape(text).map(turned).map_err(|error| error.of_option(option))
                    })
                    .collect()
            };
            let titled = shapes(&titled)?;
            if !given.is_empty() && !titled.is_empty() && shapes(given)? != titled {
                return Err(InputError::about(
                    option,
                    format!("line {} of the board names other tiles", self.line),
                    "",
                ));
            } else if !titled.is_empty() {
                *given = titled.iter().map(Shape::to_string).collect();
            }
        }
        Ok(())
    }

    fn honour(&self, draft: &mut Draft) -> Result<(), InputError> {
        if self.clauses.contains(fingerprint::WORD) {
            let cause = "this board was too large to be drawn; give its picture";
            return Err(Fault::in_line(self.line, cause).into());
        }
        statement::note_other_game(draft, self.game);
        let (rule, goal) = self.name.split_once(" of ").unwrap_or((self.name, "a line"));
        for text in [rule, self.clauses] {
            statement::honour(draft, Passage { text, line: self.line })?;
        }
        self.honour_tiles(draft)?;
        if rule.ends_with("achievement") {
            draft.settle(self.line, "avoid", "false")?;
        }
        if goal != "a line" {
            let goal = goal.trim_start_matches("the animal ");
            statement::settle_goal(
                draft,
                self.line,
                goal.split_once(" (").map_or(goal, |(name, _)| name),
            )?;
        }
        if let Some(stones) = self.word_after(", opening ") {
            draft.settle(self.line, "opening", stones)?;
        }
        draft.setup.moves.extend(self.moves.split_whitespace().map(Into::into));
        Ok(())
    }
}

/// The title in `text`, if it has one, and the lines that may draw the board. The title and the words
/// above it are honoured.
pub fn split<'a>(
    draft: &mut Draft,
    text: &'a str,
) -> Result<(Option<Title<'a>>, Passage<'a>), InputError> {
    let is_title = |line: &str| Title::parse(Passage::whole(line)).is_some();
    let (above, mut below) = Passage::whole(text).split_at_line(is_title);
    let Some(title) = below.next_line().and_then(Title::parse) else { return Ok((None, above)) };
    let mut margin = Margin::default();
    if !matches!(picture::read(above, Subject::Board, &mut margin)?, Drawing::Nothing) {
        // Under a picture, this is a caption like any other.
        return Ok((None, Passage::whole(text)));
    } else if let Some(second) = below.lines().find(|line| is_title(line.text)) {
        return Err(Fault::in_line(
            second.line,
            "a second position begins here; give one at a time",
        )
        .into());
    }
    title.honour(draft)?;
    let (drawn, answer) = below.split_at_line(is_answer);
    let is_drawn = |line: Passage| picture::is_drawn(line.text) && !is_number(line.text.trim());
    if title.is_plane() || !answer.lines().any(is_drawn) {
        // The answer's sentences are about play to come. Only a line such as `X to move` is not.
        for line in answer.lines().filter(|line| words(line.text).nth(3).is_none()) {
            statement::honour(draft, line)?;
        }
        below = drawn;
    }
    statement::honour_all(draft, &margin.remarks)?;
    Ok((Some(title), below))
}

/// Whether an answer may begin with this line.
pub fn is_answer(line: &str) -> bool {
    let line = line.trim();
    [" wins.", " wins, whoever starts.", "It is a draw."].iter().any(|end| line.ends_with(end))
        || ["The answer is unknown", "The score is", "Searched "]
            .iter()
            .any(|start| line.starts_with(start))
}

/// The parts of `passage`: what stands before any line such as `Board 2`, and what follows each.
pub fn sections<'a>(
    passage: Passage<'a>,
    heading: &str,
) -> (Passage<'a>, Vec<(usize, Passage<'a>)>) {
    let number = |line: &str| {
        let (word, number) = line.trim().trim_end_matches(':').split_once(' ')?;
        number.parse::<usize>().ok().filter(|_| word.eq_ignore_ascii_case(heading))
    };
    let is_heading = |line: &str| number(line).is_some();
    let ((before, mut rest), mut sections) = (passage.split_at_line(is_heading), Vec::new());
    while let Some(number) = rest.next_line().and_then(|line| number(line.text)) {
        let section;
        (section, rest) = rest.split_at_line(is_heading);
        sections.push((number, section));
    }
    (before, sections)
}
