//! From a question as typed to a position.
//!
//! The options are spelt first, and then the boards, whose titles and remarks may add to the
//! options but may not contradict them. `rules` is then given a setup in its own spelling.

mod boxes;
mod cube;
mod draft;
mod graph;
mod graph6;
mod grid;
mod mover;
mod nim;
mod options;
mod positional;
mod statement;
mod title;
mod unsupported;

use rules::{InputError, Position, Setup};

use self::draft::Draft;
use crate::{
    games::{Kind, find_game},
    moves,
    size::join_boards,
};

/// A position, and what whoever asked should know of how his text was read.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The position after the moves.
    pub position: Position,
    /// Sentences, such as that two parts of a picture were joined.
    pub notes: Vec<String>,
}

/// Reads a question as people type, paste and save it. Each of its `moves` may hold several.
pub fn read(typed: &Setup) -> Result<Reading, InputError> {
    let game = find_game(&typed.game)?;
    let mut draft = Draft::new(game, options::spell(game, typed)?);
    let boards = join_boards(&typed.boards);
    let only = |example| match &boards[..] {
        [board] => Ok(&**board),
        [] if game.kind == Kind::InARow(Some(3)) => Ok("3x3"),
        [] if game.kind == Kind::Qubic => Ok("4x4x4"),
        _ => {
            let cause =
                format!("{} is played on one board, but {} were given", game.name(), boards.len());
            Err(InputError::new("board", cause, example))
        }
    };
    match game.kind {
        Kind::Placement(_) | Kind::Tiles => grid::read_sum(&mut draft, &boards)?,
        Kind::ArcKayles => graph::read_sum(&mut draft, &typed.boards)?,
        Kind::Nim => nim::read(&mut draft, &boards)?,
        Kind::Pentominoes | Kind::Animal | Kind::InARow(_) | Kind::Quadraphage => {
            grid::read(&mut draft, only("5x5")?)?
        }
        Kind::Qubic => cube::read(&mut draft, only("4x4x4")?)?,
        Kind::Positional => positional::read(&mut draft, only("the text of a .pg file")?)?,
        Kind::Boxes => boxes::read(&mut draft, only("2x3")?)?,
    }
    let Draft { mut setup, mut notes, .. } = draft;
    if typed.game.trim().eq_ignore_ascii_case("tactix") && !setup.misere {
        notes.push("Here the last move wins. Piet Hein's own TacTix is the misère game.".into());
    }
    let mut position = Position::parse(&setup)?;
    if !typed.moves.is_empty() {
        setup.moves.extend(moves::spell_all(&position, &typed.moves));
        drop(position);
        position = Position::parse(&setup)?;
    }
    Ok(Reading { position, notes })
}
