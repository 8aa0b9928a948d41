//! What an engine hands back.

use proof::{Details, Writer};
use rules::{Move, Outcome, Player, Setup, Verdict};
use serde::{Deserialize, Serialize};
use values::Game;

use crate::search::Stop;

/// The answer to one question. What was not asked for, or does not apply, is left out.
#[derive(Clone, Debug, Default)]
pub struct Solution {
    /// The winner, and the numbers asked for.
    pub verdict: Verdict,
    /// A best move for the player to move, unless every move loses. Where the question leaves open
    /// who starts, there is none.
    pub best_move: Option<Move>,
    /// Where the question leaves open who starts: a winning move for each player who wins by
    /// starting.
    pub openings: Vec<(Player, Move)>,
    /// Every winning move of the player to move.
    pub winning_moves: Option<Vec<Move>>,
    /// The value of a partisan game.
    pub value: Option<Game>,
    /// The genus of an impartial game.
    pub genus: Option<Genus>,
    /// Every legal move, with what it is worth.
    pub moves: Option<Vec<AnalysedMove>>,
    /// Why the answer is what it is, in sentences.
    pub why: Vec<String>,
    /// The regions of an explanation, where their values add up to the answer.
    pub regions: Vec<ValuedRegion>,
    /// Sentences for the reader: the theorem or strategy used, or what the proof leaves out.
    pub notes: Vec<String>,
    /// A whole proof file.
    pub proof: Option<Vec<u8>>,
    /// Why there is none, though one was asked for and the answer is whole.
    pub unproved: Option<Stop>,
    /// Set when a limit left part of the question open. The rest, such as bounds on a score, holds.
    pub unfinished: Option<Stop>,
}

impl Solution {
    /// Makes `lemmas` the proof of the verdict and of the best move, in the position of `question`.
    pub(crate) fn prove_by(&mut self, lemmas: Writer, question: Setup) {
        let best_move = self.best_move.as_ref().map(Move::to_string);
        let details = Details { best_move, ..Details::default() };
        self.proof = Some(lemmas.finish_with(question, self.verdict.clone(), details));
    }
}

impl From<Verdict> for Solution {
    fn from(verdict: Verdict) -> Self {
        Self { verdict, ..Self::default() }
    }
}

impl From<Stop> for Solution {
    fn from(stop: Stop) -> Self {
        Self { unfinished: Some(stop), ..Self::default() }
    }
}

/// A legal move, and what it is worth to the player who makes it.
#[derive(Clone, Debug)]
pub struct AnalysedMove {
    /// The move.
    pub step: Move,
    /// How the game then ends for him.
    pub outcome: Outcome,
    /// His score, in a scoring game.
    pub score: Option<i64>,
    /// The further turns that the winner then needs, if that was asked.
    pub length: Option<u64>,
    /// The nimber that it leaves, if that was asked.
    pub nimber: Option<u64>,
    /// The partisan value that it leaves, if that was asked.
    pub value: Option<Game>,
}

impl AnalysedMove {
    /// A move of which only the outcome is known.
    pub const fn new(step: Move, outcome: Outcome) -> Self {
        Self { step, outcome, score: None, length: None, nimber: None, value: None }
    }
}

/// A part of a position that is played independently, and its value.
#[derive(Clone, Debug)]
pub struct ValuedRegion {
    /// Its cells, each as the move that would take that cell alone.
    pub cells: Vec<Move>,
    /// Its nimber, in an impartial game.
    pub nimber: Option<u64>,
    /// Its value, in a partisan one.
    pub value: Option<Game>,
}

/// Conway's genus. It prints as `3^1431`, with an exponent of two digits in brackets.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Genus {
    /// The nimber in normal play.
    pub nimber: u64,
    /// The misère values of the game plus none, one, two... heaps of two, until they alternate.
    pub exponents: Vec<u64>,
}

impl std::fmt::Display for Genus {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}^", self.nimber)?;
        self.exponents.iter().try_for_each(|exponent| match exponent {
            0..10 => write!(f, "{exponent}"),
            _ => write!(f, "({exponent})"),
        })
    }
}
