//! Pictures of dots and boxes, at any spacing that keeps the dots in columns.
//!
//! ```text
//!   a   b   c
//! 1 +---+   +      .-. .      ┌───┬╴ ╶┐
//!   | A |          |A|        │ 1 │
//! 2 +---+---+      .-.-.      └───┴───┘
//! ```

use rules::{
    Cell, Game, InputError, Player,
    boxes::{Line, Position},
};

use super::{draft::Draft, grid, statement, title};
use crate::{
    picture::{Drawing, Fault, STAR, columns, is_comment, split_remark},
    size,
    text::{Passage, clean, words},
};

const EXAMPLE: &str = "3x3, or a picture such as '+-+ +/|A|/+-+-+'";
const DOTS: [char; 6] = ['+', '.', 'o', 'O', '•', '●'];

pub fn read(draft: &mut Draft, text: &str) -> Result<(), InputError> {
    let text = clean(text);
    let is_one_line = !text.trim().contains('\n') && !text.contains("// ");
    let text = if is_one_line { text.replace('/', "\n").into() } else { text };
    let (title, passage) = title::split(draft, &text)?;
    let with_example = |error: InputError| match error.option {
        None => InputError { example: EXAMPLE.into(), ..error },
        Some(_) => error,
    };
    let board = match Picture::find(passage) {
        Some(picture) => {
            let position = picture.read(draft).map_err(with_example)?;
            title.map(|title| title.check_size(0, &[position.rows, position.cols])).transpose()?;
            position.setup().boards.remove(0)
        }
        None => {
            match (grid::drawing(draft, passage), title.and_then(|mut title| title.boards.pop())) {
                (Ok(Drawing::Size(sides)), _) | (Ok(Drawing::Nothing), Some((sides, _))) => {
                    let last = words(passage.text).next_back();
                    let counts_dots = last.is_some_and(|word| word.eq_ignore_ascii_case("dots"));
                    size::spell(&Vec::from_iter(
                        sides.iter().map(|side| side.saturating_sub(counts_dots.into())),
                    ))
                }
                _ => {
                    let cause =
                        "give one size, counted in boxes, or a picture with `+` for each dot";
                    return Err(InputError::new(
                        format!("board {}", InputError::quote(&text)),
                        cause,
                        EXAMPLE,
                    ));
                }
            }
        }
    };
    // Whoever is to move is the first player of the question.
    draft.setup.first = None;
    draft.setup.boards.push(board);
    Ok(())
}

struct Picture<'a> {
    passage: Passage<'a>,
    /// The symbols of a dot.
    dots: &'static [char],
    /// Where the dots stand in a line.
    columns: Vec<usize>,
}

impl<'a> Picture<'a> {
    fn find(passage: Passage<'a>) -> Option<Self> {
        passage.lines().find_map(|line| {
            let dots = [&DOTS[..], &[STAR]].into_iter().find(|dots| is_dotted(line.text, dots))?;
            Some(Self { passage, dots, columns: dot_columns(split_remark(line.text).0, dots) })
        })
    }

    fn read(&self, draft: &mut Draft) -> Result<Position, InputError> {
        let dotted = || self.passage.lines().filter(|line| is_dotted(line.text, self.dots));
        let mut position = Position::sized(dotted().count() - 1, self.columns.len() - 1)?;
        let (mut remarks, mut rows_of_dots, mut in_digits) = (Vec::new(), 0, false);
        for line in self.passage.lines() {
            let (body, remark) = split_remark(line.text);
            let is_inside = (1..=position.rows).contains(&rows_of_dots);
            let outcome = if is_comment(line.text) {
                remarks.push(line);
                continue;
            } else if is_dotted(line.text, self.dots) {
                rows_of_dots += 1;
                self.read_across(&mut position, rows_of_dots - 1, body)
            } else if is_inside && !remark.contains(['|', '+']) {
                in_digits |= body.contains(['1', '2']);
                self.read_down(&mut position, rows_of_dots - 1, body)
            } else if is_inside || self.could_be_drawn(line.text) {
                Err("this could be part of the picture or a remark; begin a remark with `//`"
                    .into())
            } else {
                remarks.push(line);
                continue;
            };
            outcome.map_err(|cause| Fault::in_line(line.line, cause))?;
            remarks.push(line.part(remark));
        }
        statement::honour_all(draft, &remarks)?;
        position.mover = match draft.setup.first.as_deref() {
            Some("second") => Player::Second,
            None if in_digits => mover_by_count(&position, &mut draft.notes)?,
            _ => Player::First,
        };
        Ok(position)
    }

    /// Whether a line above or below the rows of dots has lines or dots of its own.
    fn could_be_drawn(&self, line: &str) -> bool {
        let is_drawn =
            |token: &&str| token.chars().all(|c| self.dots.contains(&c) || "-_|".contains(c));
        let dots =
            line.split([' ', ':']).filter(is_drawn).flat_map(|token| token.matches(self.dots));
        line.trim_start().starts_with('|') || dots.count() > 1 && columns(line).is_none()
    }

    fn read_across(&self, position: &mut Position, row: usize, line: &str) -> Result<(), String> {
        if dot_columns(line, self.dots) != self.columns {
            return Err("its dots are not under those of the first row".into());
        }
        for (at, symbol) in line.chars().enumerate().skip(self.columns[0]) {
            let from = Cell::new(row, self.columns.partition_point(|&dot| dot <= at) - 1);
            if matches!(symbol, '-' | '_' | '=') && from.col < position.cols {
                position.drawn.insert(Line { from, down: false });
            } else if !(symbol.is_whitespace() || symbol == STAR || self.dots.contains(&symbol)) {
                return Err(misplaced(symbol, "draw a line across with `-`, between two dots"));
            }
        }
        Ok(())
    }

    fn read_down(&self, position: &mut Position, row: usize, line: &str) -> Result<(), String> {
        for (at, symbol) in
            line.chars().enumerate().filter(|&(_, c)| !c.is_whitespace() && c != STAR)
        {
            match (self.columns.binary_search(&at), symbol.to_ascii_uppercase()) {
                (Ok(col), '|') => {
                    _ = position.drawn.insert(Line { from: Cell::new(row, col), down: true })
                }
                (Err(next), owner @ ('A' | 'B' | '1' | '2'))
                    if (1..self.columns.len()).contains(&next) =>
                {
                    let owner =
                        if matches!(owner, 'A' | '1') { Player::First } else { Player::Second };
                    let square = Cell::new(row, next - 1);
                    if position.owners.insert(square, owner).is_some_and(|other| other != owner) {
                        return Err(format!("the box {square} has two owners"));
                    }
                }
                (Err(_), '#') => {}
                _ => {
                    return Err(misplaced(
                        symbol,
                        "draw `|` under a dot, and `A` (the mover's) or `B` inside a box",
                    ));
                }
            }
        }
        Ok(())
    }
}

/// Whether a line is a row of dots: after any label, two or more, with room for a line between them.
fn is_dotted(line: &str, dots: &[char]) -> bool {
    let line =
        split_remark(line).0.trim_start_matches(|c: char| c.is_whitespace() || c.is_ascii_digit());
    let columns = dot_columns(line, dots);
    columns.first() == Some(&0)
        && columns.len() > 1
        && columns.windows(2).all(|pair| pair[1] > pair[0] + 1)
}

fn dot_columns(line: &str, dots: &[char]) -> Vec<usize> {
    line.chars().enumerate().filter(|(_, c)| dots.contains(c)).map(|(at, _)| at).collect()
}

/// Who is to move, if player 1 began. The turn passed with every line that closed no box.
fn mover_by_count(position: &Position, notes: &mut Vec<String>) -> Result<Player, Fault> {
    let has_twin = |(square, owner): (&Cell, &Player)| {
        [(0, 1), (1, 0)]
            .into_iter()
            .filter_map(|(down, right)| square.shifted(down, right))
            .any(|next| position.owners.get(&next) == Some(owner))
    };
    if position.lead() == 0 {
        return Ok(Player::First);
    } else if position.owners.iter().any(has_twin) {
        // One line may have closed both, or two lines one each.
        return Err(Fault::new(
            "the picture does not show whose turn it is; add a line such as `Player 2 to move`",
        ));
    }
    let passes = position.drawn.len().saturating_sub(position.owners.len());
    notes.push(format!(
        "By the number of lines player {} is to move, and is called the first player.",
        passes % 2 + 1
    ));
    Ok([Player::First, Player::Second][passes % 2])
}

fn misplaced(symbol: char, help: &str) -> String {
    format!("{} is out of place; {help}", InputError::quote(&symbol.to_string()))
}
