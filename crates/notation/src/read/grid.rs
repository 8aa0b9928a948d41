//! The boards of the games that are played on grids.

use std::borrow::Cow;

use rules::{Cell, Flip, Grid, InputError, Square, placement};

use super::{
    draft::Draft,
    statement,
    title::{self, Title},
};
use crate::{
    games::Kind,
    picture::{self, Drawing, Fault, Margin, Subject},
    size::{self, PLANE, is_plane},
    text::{Passage, clean, is_number},
};

/// Reads the boards of a sum. A text may hold several: `2x3 + 4x4`, or each under a line `Board 2`.
pub fn read_sum(draft: &mut Draft, texts: &[Cow<str>]) -> Result<(), InputError> {
    for (index, text) in texts.iter().enumerate() {
        let in_sum = |error: InputError| match texts.len() {
            2.. if error.option.is_none() => error.within(format!("term {} of the sum", index + 1)),
            _ => error,
        };
        read_terms(draft, text).map_err(in_sum)?;
        if draft.setup.boards.len() > placement::Position::MAX_BOARDS {
            break;
        }
    }
    Ok(())
}

fn read_terms(draft: &mut Draft, text: &str) -> Result<(), InputError> {
    if let Some(board) = plain(text) {
        draft.setup.boards.push(board);
        return Ok(());
    }
    let text = clean(text);
    let (title, passage) = title::split(draft, &text)?;
    title.as_ref().filter(|title| title.is_plane()).map(|_| plane(draft)).transpose()?;
    let (before, mut terms) = title::sections(passage, "board");
    let is_one_line = !passage.text.trim().contains('\n');
    if terms.len() < 2 && title.as_ref().is_none_or(|title| title.boards.len() < 2) {
        let parts = passage.text.split('+').take(placement::Position::MAX_BOARDS + 1);
        let is_term = |part: &str| {
            size::read_size(part).is_some()
                || part.trim().ends_with(')')
                || plain(part.trim()).is_some()
        };
        terms = match is_one_line && parts.clone().all(is_term) {
            true => (1..).zip(parts.map(|part| passage.part(part))).collect(),
            false => vec![(1, passage)],
        };
    } else if !matches!(drawing(draft, before)?, Drawing::Nothing) {
        return Err(Fault::new("put a line such as `Board 1` above each board of the sum").into());
    }
    let Some(title) = title else {
        if terms.len() > 1 && !is_one_line {
            draft.notes.push(format!("The {} boards were read as one sum.", terms.len()));
        }
        return terms.into_iter().try_for_each(|(_, term)| add(draft, None, term));
    };
    let mut terms = terms.into_iter().peekable();
    for index in 0..title.boards.len() {
        let term = terms.next_if(|(number, _)| *number == index + 1);
        add(draft, Some((&title, index)), term.map_or(passage.part(""), |(_, term)| term))?;
    }
    match terms.next() {
        Some((_, term)) => Err(Fault::in_line(term.line - 1, "the title has no such board").into()),
        None => Ok(()),
    }
}

/// Reads the one board of a game.
pub fn read(draft: &mut Draft, text: &str) -> Result<(), InputError> {
    if let Some(board) = plain(text) {
        draft.setup.boards.push(board);
        return Ok(());
    }
    let text = clean(text);
    match title::split(draft, &text)? {
        (Some(title), _) if title.is_plane() => {
            let board = plane(draft)?;
            draft.setup.boards.push(board);
        }
        (Some(title), _) if title.boards.len() != 1 => {
            return Err(Fault::in_line(
                title.line,
                format!("{} is played on one board", draft.game.name()),
            )
            .into());
        }
        (title, passage) => add(draft, title.as_ref().map(|title| (title, 0)), passage)?,
    }
    Ok(())
}

/// The spelling in `rules` of a text that is only a size, or only even rows of cells. This spares the
/// grammar most small boards, and the largest.
fn plain(text: &str) -> Option<String> {
    if text.split_once('x').is_some_and(|(rows, cols)| is_number(rows) && is_number(cols)) {
        return Some(text.into());
    }
    let text = text.trim_end_matches(['\n', '\r']);
    let joint = ["\r\n", "\n"].into_iter().find(|joint| text.contains(joint)).unwrap_or("|");
    let width = text.find(joint).unwrap_or(text.len());
    let is_row = |row: &str| row.len() == width && row.bytes().all(|byte| b".#OXK".contains(&byte));
    (width > 0 && text.split(joint).all(is_row)).then(|| text.replace(joint, "|"))
}

/// What `passage` draws. Its remarks are honoured.
pub fn drawing(draft: &mut Draft, passage: Passage) -> Result<Drawing, InputError> {
    let mut margin = Margin::default();
    let drawing = picture::read(passage, Subject::Board, &mut margin)?;
    statement::honour_all(draft, &margin.remarks)?;
    draft.notes.append(&mut margin.notes);
    Ok(drawing)
}

/// The fault of a `passage` that draws nothing.
pub fn nothing_in(passage: Passage) -> Fault {
    Fault::new(match passage.lines().map(|line| line.text.trim()).find(|line| !line.is_empty()) {
        Some(line) => {
            format!("{} is neither a size nor a picture of a board", InputError::quote(line))
        }
        None => "there is nothing here".into(),
    })
}

/// Adds the board in `passage`, which may be one of a title's, by its index there.
fn add(
    draft: &mut Draft,
    titled: Option<(&Title, usize)>,
    passage: Passage,
) -> Result<(), InputError> {
    let board = match (drawing(draft, passage)?, titled) {
        (Drawing::Grid(mut grid), _) => {
            if let Some((title, index)) = titled {
                title.check_size(index, &[grid.rows(), grid.cols()])?;
                undo_opening(draft, title, &mut grid)?;
                lift_stones(title, &mut grid);
            }
            if draft.game.kind == Kind::Quadraphage && grid.is_empty() {
                return Err(Fault::new("there is no piece; draw it as `K`").into());
            }
            if titled.is_none() {
                check_starter(draft, &grid)?;
            }
            let has_stones = matches!(draft.game.kind, Kind::Animal | Kind::InARow(_));
            if has_stones && grid.squares().contains(&Square::Filled) && !passage.text.contains('#')
            {
                draft.notes.push("Each 1 was read as a hole. Draw stones as O and X.".into());
            }
            grid.to_string()
        }
        (Drawing::Size(sides), _) => {
            titled.map(|(title, index)| title.check_size(index, &sides)).transpose()?;
            size::spell(&sides)
        }
        (Drawing::Nothing, Some((title, index))) => undrawn(draft, title, index)?,
        (Drawing::Nothing, None) if passage.lines().any(|line| is_plane(line.text)) => {
            plane(draft)?
        }
        (Drawing::Nothing, None) => return Err(nothing_in(passage).into()),
    };
    draft.setup.boards.push(board);
    Ok(())
}

/// Refuses `X goes first` over a picture in which X is a stone ahead, and so may have gone already.
fn check_starter(draft: &Draft, grid: &Grid) -> Result<(), Fault> {
    let (own, other) = match draft.setup.first.as_deref() {
        Some("O") => (Square::O, Square::X),
        Some("X") => (Square::X, Square::O),
        _ => return Ok(()),
    };
    let count = |stone| grid.squares().iter().filter(|&&square| square == stone).count();
    match draft.starter_line.filter(|_| count(own) > count(other)) {
        Some(line) => {
            let cause = "it may say who began, or who moves now; write `O to move` or `X to move`";
            Err(Fault::in_line(line, cause))
        }
        None => Ok(()),
    }
}

fn plane(draft: &Draft) -> Result<String, Fault> {
    match draft.game.kind {
        Kind::Animal | Kind::InARow(_) | Kind::Quadraphage => Ok(PLANE.into()),
        _ => Err(Fault::new(format!("{} is not played on the plane", draft.game.name()))),
    }
}

/// The board that a title gives with no picture.
fn undrawn(draft: &Draft, title: &Title, index: usize) -> Result<String, InputError> {
    let (sides, is_filled) = &title.boards[index];
    if *is_filled {
        return Err(Fault::in_line(
            title.line,
            "the title speaks of filled cells, but no picture shows them",
        )
        .into());
    }
    let size = size::spell(sides);
    match title.word_after(" on ").and_then(|name| name.parse::<Cell>().ok()) {
        Some(piece)
            if draft.game.kind == Kind::Quadraphage
                && let [rows, cols] = sides[..]
                && piece != Cell::new(rows.saturating_sub(1) / 2, cols.saturating_sub(1) / 2) =>
        {
            let mut grid = Grid::parse(&size)?;
            grid.get(piece)
                .ok_or_else(|| Fault::in_line(title.line, format!("{piece} is off the board")))?;
            grid[piece] = Square::Piece;
            Ok(grid.to_string())
        }
        _ => Ok(size),
    }
}

/// Spells a forbidden echo as `rules` does: by the opening move that caused it.
fn undo_opening(draft: &mut Draft, title: &Title, grid: &mut Grid) -> Result<(), InputError> {
    let Some(echo) = title.word_after("the echo ") else { return Ok(()) };
    let size = (grid.rows(), grid.cols());
    let opening = |cell| {
        grid.get(cell).map(|_| Flip::HALF_TURN.cell(cell, size)).filter(|&cell| !grid.is_free(cell))
    };
    let opening = Cell::split(echo)
        .ok()
        .and_then(|echo| echo.into_iter().map(opening).collect::<Option<Vec<_>>>());
    let opening = opening.ok_or_else(|| {
        Fault::in_line(title.line, "the picture does not show the move that this would echo")
    })?;
    opening.iter().for_each(|&cell| grid[cell] = Square::Free);
    draft.setup.no_echo = true;
    draft.setup.moves.push(Cell::join(&opening));
    Ok(())
}

/// Takes off the stones that the title's moves will put back.
fn lift_stones(title: &Title, grid: &mut Grid) {
    for cell in title.moves.split(' ').filter_map(|name| name.parse().ok()) {
        if matches!(grid.get(cell), Some(Square::O | Square::X)) {
            grid[cell] = Square::Free;
        }
    }
}
