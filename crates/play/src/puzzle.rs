//! Puzzles: positions with one best move, found near the ends of random games.

use std::collections::HashSet;

use engine::Stop;
use rules::{Asks, Move, Outcome, Position};

use crate::{
    deadline::Deadline,
    opponent::main_line,
    record::{Record, as_question, mover},
    solver::Solver,
};

/// So many games in a row with no new puzzle end the search.
const BARREN_GAMES: usize = 2000;
/// A random move is one of the first so many.
const MAX_CHOICES: usize = 4096;

/// The puzzles of one game. They depend on the seed alone, and no two are mirror images.
pub struct Puzzles {
    start: Record,
    turns: u64,
    random: fastrand::Rng,
    seen: HashSet<String>,
}

impl Puzzles {
    /// Puzzles that arise from `start`, and are won in `turns` turns.
    pub fn new(start: Record, turns: u64, seed: u64) -> Self {
        Self { start, turns, random: fastrand::Rng::with_seed(seed), seen: HashSet::new() }
    }

    /// The next puzzle: a position with exactly one move that wins in so many turns and none that wins
    /// sooner, played out from that move against the longest defence.
    pub fn find(&mut self, solver: &mut Solver, deadline: Deadline) -> Result<Record, Stop> {
        for _ in 0..BARREN_GAMES {
            solver.budget().renewed(Some(deadline.left())).check()?;
            let game = self.random_game();
            if let Some(puzzle) = self.near_the_end(game, solver, deadline)? {
                return Ok(puzzle);
            }
        }
        Err(Stop::Beyond("random games on this board hold no more such puzzles"))
    }

    fn random_game(&mut self) -> Record {
        let mut game = self.start.clone();
        loop {
            let moves: Vec<Move> = game.now().game().legal_moves().take(MAX_CHOICES).collect();
            if self.random.choice(moves).is_none_or(|step| game.make_move(step).is_err()) {
                return game;
            }
        }
    }

    /// Takes back moves until a puzzle stands, or until quick wins have become unlikely.
    fn near_the_end(
        &mut self,
        mut game: Record,
        solver: &mut Solver,
        deadline: Deadline,
    ) -> Result<Option<Record>, Stop> {
        const SHORTEST: Asks = Asks { shortest: true, ..Asks::WINNER };
        let mut slow_positions = 0;
        while game.turns().len() > self.start.turns().len() && slow_positions < 2 {
            game.rewind(game.turns().len() - 1);
            let position = as_question(game.now());
            let found = solver.evaluate(&position, mover(&position), SHORTEST, deadline.left())?;
            found.unfinished.map_or(Ok(()), Err)?;
            slow_positions += usize::from(found.length.is_none_or(|turns| turns > self.turns));
            if (found.outcome, found.length) == (Outcome::Win, Some(self.turns))
                && self.seen.insert(proof::cases::Name::of(&position).text)
                && has_one_best_move(&position, self.turns, solver, deadline)?
            {
                let line =
                    main_line(solver, Record::new(position), true, deadline.left(), deadline)?;
                return Ok(Some(line));
            }
        }
        Ok(None)
    }
}

/// Whether `position`, which its mover wins in `turns` turns, has one move that does so and one that
/// does not. A forced move is no puzzle.
fn has_one_best_move(
    position: &Position,
    turns: u64,
    solver: &mut Solver,
    deadline: Deadline,
) -> Result<bool, Stop> {
    let asks = Asks { shortest: true, ..Asks::WINNER };
    let (mut best, mut others) = (0, 0);
    for step in position.game().legal_moves() {
        let found = solver.evaluate_move(position, &step, asks, deadline.left())?;
        found.unfinished.map_or(Ok(()), Err)?;
        let mut next = position.clone();
        let goes_on = next.game_mut().make_move(&step).is_ok()
            && next.game().result().is_none()
            && mover(&next) == mover(position);
        let length = found.length.map(|left| left + u64::from(!goes_on));
        match (found.outcome, length) == (Outcome::Win, Some(turns)) {
            true if best == 1 => return Ok(false),
            true => best += 1,
            false => others += 1,
        }
    }
    Ok(best == 1 && others > 0)
}
