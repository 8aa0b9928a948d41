//! Writing a proof: a line for each position whose value it needs, with the search as its oracle.

use std::fmt::Write;

use proof::Writer;
use rules::{Grid, Square, pentominoes::Pentomino};
use rustc_hash::FxHashSet;

use super::{
    catalogue::{FIRST_CELL, Id},
    query::Query,
    search::{Search, Shared},
};
use crate::search::{Bits, Reservation, Stop};

const SEARCHED: &str = "the search has found the value of this position";

/// A proof in the making.
pub struct Certificate<'a, 'b, B> {
    pub writer: Writer,
    search: Search<'a, 'b, B>,
    board: &'a Grid,
    written: FxHashSet<B>,
    held: Reservation,
}

impl<'a, 'b, B: Bits> Certificate<'a, 'b, B> {
    pub fn new(search: Search<'a, 'b, B>, board: &'a Grid) -> Result<Self, Stop> {
        let held = search.meter.budget().memory().reserve(0)?;
        Ok(Self { writer: Writer::default(), search, board, written: FxHashSet::default(), held })
    }

    /// Proves that `query` holds, or else that a move leads to where it does.
    pub fn settle(&mut self, live: &[Id], query: Query) -> Result<(), Stop> {
        if self.search.shared.forced_value(live, query.moves_left).is_none()
            && self.prove_move_to(live, query)?.is_none()
        {
            self.prove(live, query)?;
        }
        Ok(())
    }

    /// Finds a move to a position where `query` holds, if there is one, and proves it there.
    fn prove_move_to(&mut self, live: &[Id], query: Query) -> Result<Option<Id>, Stop> {
        let found = self.search.move_to(live, query)?;
        if let Some(id) = found {
            self.prove(&self.search.shared.catalogue.after(live, id), query.after_move())?;
        }
        Ok(found)
    }

    /// Proves a `query` that holds.
    pub fn prove(&mut self, live: &[Id], query: Query) -> Result<(), Stop> {
        let shared = self.search.shared;
        let room = shared.catalogue.room(live);
        if shared.forced_value(live, query.moves_left).is_some()
            || !self.written.insert(Shared::name(room, query.moves_left))
        {
            return Ok(());
        }
        self.held.grow_to(2 * self.writer.size() + 4 * self.written.capacity() * size_of::<B>())?;
        for value in 0..query.value {
            self.prove_move_to(live, Query { value, ..query })?.expect(SEARCHED);
        }
        let mut line = format!("{} {}", self.picture(room), query.moves_left);
        for &id in live {
            match self.prove_other_value(&shared.catalogue.after(live, id), query.after_move())? {
                Some(reply) => write!(line, " {}", live.partition_point(|&other| other < reply)),
                None => write!(line, " -"),
            }
            .expect("writing to a string does not fail");
        }
        self.writer.line(format_args!("{} {line}", query.value));
        Ok(())
    }

    /// Proves that a `query` does not hold: by a move to where it does, which it returns, or else
    /// by the position's own value, which is then lower or forced.
    fn prove_other_value(&mut self, live: &[Id], query: Query) -> Result<Option<Id>, Stop> {
        if self.search.shared.forced_value(live, query.moves_left).is_some() {
            return Ok(None);
        }
        for value in 0..query.value {
            if self.search.holds(live, Query { value, ..query })? {
                return self.prove(live, Query { value, ..query }).map(|()| None);
            }
        }
        Ok(Some(self.prove_move_to(live, query)?.expect(SEARCHED)))
    }

    /// The pieces and the cells of `room`, as a proof writes them.
    fn picture(&self, room: B) -> String {
        let pieces = Pentomino::all().filter(|piece| room.has(piece.index() as u32));
        let mut cells = vec![Square::Filled.symbol(); self.board.squares().len()];
        for index in (room >> FIRST_CELL as u32).ones() {
            let cell = self.search.shared.catalogue.cells[index as usize];
            cells[cell.row * self.board.cols() + cell.col] = Square::Free.symbol();
        }
        pieces.map(Pentomino::letter).chain([' ']).chain(cells).collect()
    }
}
