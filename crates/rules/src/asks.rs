//! What is wanted beyond the winner.

use crate::{InputError, option::options};

options! {
    /// What is wanted beyond the winner.
    #[derive(Copy)]
    pub struct Asks {}

    /// Also find the nimber, or a partisan game's canonical form
    value: bool = "Answer" or "nimber" or "grundy" or "canonical_form";
    /// Also find the length of the quickest win
    shortest: bool = "Answer";
    /// List every winning move
    all_moves: bool = "Answer";
    /// Also find Conway's genus of an impartial game
    genus: bool = "Answer";
    /// List every legal move with its outcome
    analyse: bool = "Answer" or "analyze";
    /// Say why, and give a main line
    explain: bool = "Answer";
    /// Write a proof
    proof: bool = "Answer";
}

impl Asks {
    /// The winner alone.
    pub const WINNER: Self = Self {
        value: false,
        shortest: false,
        all_moves: false,
        genus: false,
        analyse: false,
        explain: false,
        proof: false,
    };

    /// Refuses the genus, in a game that has none.
    pub fn refuse_genus(self) -> Result<(), InputError> {
        let cause = "only a game in which both players have the same moves, and the last move decides, has a genus";
        if self.genus { Err(InputError::about("genus", cause, "")) } else { Ok(()) }
    }
}
