//! Proofs of Pentominoes, as `docs/proofs/pentominoes.md` describes them.
//!
//! Each lemma gives the Grundy value of a position, in the game that is stopped after a number of
//! moves. The mover loses exactly when the value is 0.

use std::{collections::HashMap, sync::Arc};

use rules::{
    Verdict,
    pentominoes::{Move, Pentomino, Pieces, Position},
};

use crate::{Lemmas, Limits, Line, Reader, Rejection};

/// So many moves stop no game early.
const WHOLE_GAME: usize = Pentomino::COUNT;

/// What a move uses up: its piece, as a number below 12, then its cells, numbered from 12.
pub type Placement = [u16; 6];

/// A position: its legal moves, in order, and how many more may be played.
pub struct State {
    moves: Vec<Placement>,
    moves_left: usize,
}

impl State {
    /// The state after one of its moves. `moves_left` must be above 0.
    #[must_use]
    pub fn after(&self, played: &Placement) -> Self {
        let is_apart = |other: &&Placement| other.iter().all(|used| !played.contains(used));
        let moves = self.moves.iter().filter(is_apart).copied().collect();
        Self { moves, moves_left: self.moves_left - 1 }
    }
}

/// The values that are proved.
pub struct Values {
    /// The question.
    pub start: Position,
    /// The question's moves.
    moves: Vec<Placement>,
    /// The winner's strategy plays in the game stopped after this many moves.
    pub horizon: usize,
    /// Whether the winner is to move in the question.
    pub mover_wins: bool,
    /// The value of each state, by its name.
    pub known: HashMap<(Vec<u8>, usize), u64>,
}

/// Checks a claim about Pentominoes.
pub fn check(
    position: &Position,
    claim: &Verdict,
    reader: &mut Reader,
) -> Result<Lemmas, Rejection> {
    // The list of moves, and the few states that are in use at once.
    reader.limits.keep(8 * size_of::<Placement>() * position.moves().count())?;
    let mut moves: Vec<_> = position.moves().map(|step| placement(position, &step)).collect();
    moves.sort();
    let mover_wins = claim.winner == Some(position.mover.into());
    // The winner needs at most `turns` turns exactly when he wins the game that is stopped at the
    // first later moment at which stopping makes him lose.
    let horizon = |turns: u64| {
        2 * turns.min(99) as usize + usize::from(!mover_wins) + usize::from(position.misere)
    };
    let mut values = Values {
        start: position.clone(),
        moves,
        horizon: claim.length.map_or(WHOLE_GAME, horizon),
        mover_wins,
        known: HashMap::new(),
    };
    while let Some(line) = reader.line()? {
        values.learn(&line, &reader.limits)?;
    }

    let winner = if mover_wins { position.mover } else { position.mover.opponent() };
    let wins = |moves_left| values.mover_wins(&values.root(moves_left), &reader.limits);
    let cause = if *claim
        != (Verdict { nimber: claim.nimber, length: claim.length, ..Verdict::won_by(winner) })
    {
        "it must name the first or second player, and may add only a nimber and a length"
    } else if wins(values.horizon)? != Some(mover_wins) {
        "the lemmas do not show that this player wins, or not so soon"
    } else if let Some(turns @ 1..) = claim.length
        && wins(horizon(turns - 1))? != Some(!mover_wins)
    {
        "the lemmas do not show that one turn fewer is too few"
    } else if claim.nimber.is_some() && claim.nimber != values.of(&values.root(WHOLE_GAME)) {
        "the lemmas do not show this nimber"
    } else {
        return Ok(Lemmas::Pentominoes(Arc::new(values)));
    };
    Err(Rejection::claim(cause))
}

/// What `step` uses up.
pub fn placement(position: &Position, step: &Move) -> Placement {
    let [a, b, c, d, e] =
        step.cells.map(|cell| Pentomino::COUNT + cell.row * position.board.cols() + cell.col);
    [step.piece.index(), a, b, c, d, e].map(|used| used as u16)
}

impl Values {
    /// Whether `step` leads to value 0, in the game in which the winner's strategy plays.
    pub(crate) fn keeps(&self, step: &rules::Move) -> bool {
        let after = |step| self.root(self.horizon).after(&placement(&self.start, &step));
        self.start.legal(step).is_ok_and(|step| self.of(&after(step)) == Some(0))
    }

    /// The question, in the game that is stopped after `moves_left` moves.
    pub fn root(&self, moves_left: usize) -> State {
        State { moves: self.moves.clone(), moves_left }
    }

    /// What identifies a state: all that its moves use, and how many of them can still be played.
    /// Its moves are exactly those of the question that use nothing else.
    fn name(&self, state: &State) -> (Vec<u8>, usize) {
        let mut room = vec![0u8; (Pentomino::COUNT + self.start.board.squares().len()).div_ceil(8)];
        for &used in state.moves.as_flattened() {
            room[usize::from(used / 8)] |= 1 << (used % 8);
        }
        (room, state.moves.chunk_by(|a, b| a[0] == b[0]).count().min(state.moves_left))
    }

    /// The value of `state`, if a lemma gives it or the length of the game is forced.
    ///
    /// A move spoils at most 25 placements of each orientation of a piece. So if `length` pieces
    /// each have more than that for each move but the last, the game lasts `length` moves, however
    /// it is played. A game that is over is the case of length 0.
    fn of(&self, state: &State) -> Option<u64> {
        let by_piece = state.moves.chunk_by(|a, b| a[0] == b[0]);
        let length = by_piece.clone().count().min(state.moves_left);
        let lasts = |moves: &&[Placement]| {
            let piece = Pentomino::all().nth(moves[0][0].into());
            piece.is_some_and(|piece| {
                moves.len() > 25 * piece.images().len() * length.saturating_sub(1)
            })
        };
        if by_piece.filter(lasts).count() >= length {
            Some((length as u64 + u64::from(self.start.misere)) % 2)
        } else {
            self.known.get(&self.name(state)).copied()
        }
    }

    /// A move to a state that is known to have `value`.
    pub fn move_to(
        &self,
        state: &State,
        value: u64,
        limits: &Limits,
    ) -> Result<Option<Placement>, Rejection> {
        for played in state.moves.iter().take_while(|_| state.moves_left > 0) {
            limits.tick()?;
            if self.of(&state.after(played)) == Some(value) {
                return Ok(Some(*played));
            }
        }
        Ok(None)
    }

    fn mover_wins(&self, state: &State, limits: &Limits) -> Result<Option<bool>, Rejection> {
        Ok(match self.of(state) {
            Some(value) => Some(value != 0),
            None => self.move_to(state, 0, limits)?.map(|_| true),
        })
    }

    /// Checks a lemma: `VALUE PIECES CELLS MOVES_LEFT`, then a word for each legal move.
    fn learn(&mut self, line: &Line, limits: &Limits) -> Result<(), Rejection> {
        let mut words = line.words();
        let value: u64 = words.parse("a value")?;
        let pieces = Pieces::parse(words.word("a set of pieces")?)
            .map_err(|error| line.reject(error.cause))?;
        let cells = words.word("a board")?;
        if cells.len() != self.start.board.squares().len()
            || cells.contains(|c| c != '.' && c != '#')
        {
            return Err(line.reject("the board must have `.` or `#` for each cell"));
        }
        let is_unused = Pentomino::all().map(|piece| pieces.has(piece));
        let room: Vec<bool> = is_unused.chain(cells.bytes().map(|cell| cell == b'.')).collect();
        let fits = |step: &&Placement| step.iter().all(|&used| room[usize::from(used)]);
        let moves = self.moves.iter().filter(fits).copied().collect();
        let state = State { moves, moves_left: words.parse("a number of moves")? };
        if state.moves.is_empty() || state.moves_left == 0 {
            return Err(line.reject("the game is over in this position"));
        }

        for lower in 0..value {
            if self.move_to(&state, lower, limits)?.is_none() {
                return Err(line.reject(format!("no move is known to lead to value {lower}")));
            }
        }
        for (index, played) in state.moves.iter().enumerate() {
            limits.tick()?;
            let next = state.after(played);
            let differs = if words.take_if("-") {
                self.of(&next).is_some_and(|other| other != value)
            } else {
                let reply = state.moves.get(words.parse::<usize>("a reply")?);
                let reply = reply.filter(|reply| next.moves_left > 0 && next.moves.contains(reply));
                reply.is_some_and(|reply| self.of(&next.after(reply)) == Some(value))
            };
            if !differs {
                return Err(line.reject(format!("move {index} may lead to value {value} too")));
            }
        }
        words.finish()?;
        let name = self.name(&state);
        limits.keep(name.0.len() + 192)?;
        self.known.insert(name, value);
        Ok(())
    }
}
