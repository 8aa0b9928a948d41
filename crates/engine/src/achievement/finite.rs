//! Questions about finite boards, and what is kept from one for the next.

use std::iter;

use proof::Writer;
use rules::{
    Asks, Game, Square, Verdict,
    achievement::{Board, Rule},
};

use super::{
    achiever::Achiever, attack::Engine, avoider::Avoider, paved::Paved, schedule::Schedule,
    verdict::Attacks,
};
use crate::{
    search::{Budget, Stop, Wide},
    solution::Solution,
    with_width,
};

/// Answers what `asks` wants to know of `board`, starting with empty tables.
pub fn solve_finite(board: &Board, asks: Asks, budget: &Budget) -> Result<Solution, Stop> {
    Tables::default().solve(board, asks, budget)
}

/// The engine of the last game that was asked about. Its keys hold the stones, so it serves every
/// position of that game.
#[derive(Default)]
pub struct Tables(Option<Kept>);

struct Kept {
    /// The position that the engine was made for.
    board: Board,
    schedule: Schedule,
    engine: Paved,
}

impl Tables {
    pub(super) fn solve(
        &mut self,
        board: &Board,
        asks: Asks,
        budget: &Budget,
    ) -> Result<Solution, Stop> {
        let mut lemmas = Writer::default();
        let mut solution = self.solve_into(board, asks, budget, &mut lemmas)?;
        if asks.proof && solution.unfinished.is_none() {
            solution.prove_by(lemmas, board.setup());
        }
        Ok(solution)
    }

    /// As [`Self::solve`], but a proof's lines go to `lemmas`.
    pub(super) fn solve_into(
        &mut self,
        board: &Board,
        asks: Asks,
        budget: &Budget,
        lemmas: &mut Writer,
    ) -> Result<Solution, Stop> {
        self.attacks(board, budget).solve(asks, lemmas)
    }

    pub(super) fn verdict(&mut self, board: &Board, budget: &Budget) -> Result<Verdict, Stop> {
        self.attacks(board, budget).verdict()
    }

    fn attacks<'a>(&'a mut self, board: &'a Board, budget: &'a Budget) -> Attacks<'a> {
        self.0.take_if(|kept| kept.engine.search.is_err() || !is_same_game(&kept.board, board));
        let kept = self.0.get_or_insert_with(|| Kept {
            board: board.clone(),
            schedule: Schedule::new(board),
            engine: Paved { search: search(board, budget) },
        });
        Attacks::new(&kept.engine, &kept.schedule, board, budget)
    }
}

/// Whether the boards have the same sets, and any plies that `later` lists are the last of
/// `first`'s.
fn is_same_game(first: &Board, later: &Board) -> bool {
    let same_holes = |(a, b): (&Square, &Square)| (*a == Square::Filled) == (*b == Square::Filled);
    let same_order = match (first.plies(), later.plies()) {
        (Some(all), Some(last)) => all.ends_with(last),
        (first, later) => first == later,
    };
    (first.layout(), first.rule()) == (later.layout(), later.rule())
        && same_order
        && iter::zip(first.squares(), later.squares()).all(same_holes)
}

/// The engine for the board's rule and size.
fn search(board: &Board, budget: &Budget) -> Result<Box<dyn Engine>, Stop> {
    const TOO_WIDE: Stop = Stop::Beyond("the search takes boards of at most 1024 cells");
    let cells = board.squares().len();
    if board.rule() == Rule::Avoid {
        with_width!(cells, B in [u64, Wide<16>] =>
            Ok(Box::new(Avoider::<B>::new(board, budget)?)), else Err(TOO_WIDE))
    } else {
        with_width!(cells, B in [u64, u128, Wide<6>, Wide<16>] =>
            Ok(Box::new(Achiever::<B>::new(board, budget)?)), else Err(TOO_WIDE))
    }
}
