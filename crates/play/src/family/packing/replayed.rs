//! The record of a packing game, with its moves as pieces.

use rules::{InputError, packing::Position, placement::Placement};

use crate::{figure::Style, record::Record};

pub struct Replayed<'a> {
    pub record: &'a Record,
    pub start: &'a Position,
    pub now: Position,
    /// The cells of each turn.
    pub played: Vec<&'a [usize]>,
    /// The cells of each legal move, if the picture is for play.
    pub offered: Vec<&'a [usize]>,
}

impl<'a> Replayed<'a> {
    pub fn new(start: &'a Position, record: &'a Record, style: Style) -> Result<Self, InputError> {
        let cells = |step: usize| &start.lists.pieces[step].cells[..];
        let (mut now, mut played) = (start.clone(), Vec::new());
        for turn in record.turns() {
            let step = now.legal(&turn.step, now.need_mover()?)?;
            played.push(cells(step));
            now = now.after(&step);
        }
        let offered = now.moves(now.need_mover()?).filter(|_| style.playable).map(cells).collect();
        Ok(Self { record, start, now, played, offered })
    }
}
