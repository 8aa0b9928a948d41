//! The lemmas of a proof so far.

use std::marker::PhantomData;

use proof::{
    Writer,
    placement::{Knowledge, NO_REPLY, Shape, Sum},
};
use rules::Move;
use rustc_hash::FxHashSet;

use crate::search::{Budget, Meter, Reservation, Stop};

/// Writes lemmas about positions `P`, with the help of the engines `Q`.
pub struct Prover<'a, P, Q> {
    pub engines: &'a mut Q,
    pub known: Knowledge,
    /// The regions that have a `value` lemma, as Left sees them.
    pub valued: FxHashSet<Shape>,
    pub writer: Writer,
    pub meter: Meter<'a>,
    lemma_bytes: usize,
    held: Reservation,
    game: PhantomData<P>,
}

impl<'a, P, Q> Prover<'a, P, Q> {
    pub fn new(engines: &'a mut Q, budget: &'a Budget) -> Result<Self, Stop> {
        let (known, valued, writer, lemma_bytes, game) = Default::default();
        let (meter, held) = (budget.meter(), budget.memory().reserve(0)?);
        Ok(Self { engines, known, valued, writer, meter, lemma_bytes, held, game })
    }

    /// Writes a line, for which the checker will keep `bytes`.
    pub fn write(
        &mut self,
        head: String,
        replies: &[Option<Move>],
        bytes: usize,
    ) -> Result<(), Stop> {
        self.writer.line(replies.iter().fold(head, |line, reply| {
            line + " " + &reply.as_ref().map_or(NO_REPLY.into(), Move::to_string)
        }));
        self.lemma_bytes += bytes;
        self.held.grow_to(self.lemma_bytes + 2 * self.writer.size())?;
        self.meter.check()
    }
}

/// `position` as a lemma spells it, if it is small enough for one.
pub fn spelling(position: &impl Sum) -> Result<String, Stop> {
    let spelling = position.fits_a_lemma().then(|| position.spelling());
    spelling.ok_or(Stop::Beyond("no theorem of the checker's covers a board this large"))
}
