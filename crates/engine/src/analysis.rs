//! What each legal move is worth, in any game: play it, and solve the position that it leaves.

use rules::{Asks, Move, Outcome, Verdict};
use values::Game;

use crate::{
    after::{After, MOST_MOVES, TOO_MANY},
    family::Solve,
    search::{Budget, Stop},
    solution::{AnalysedMove, Solution},
};

/// Adds the analysis and the winning moves, where they are asked for and `solution` lacks them.
pub fn complete<P: Solve>(
    position: &P,
    tables: &mut P::Tables,
    asks: Asks,
    solution: &mut Solution,
    budget: &Budget,
) -> Result<(), Stop> {
    let (Some(mover), Some(winner)) = (position.to_move(), solution.verdict.winner) else {
        return Ok(());
    };
    let outcome = Outcome::of(winner, mover);
    let mut analysis = Analysis { position, tables, budget };
    if asks.analyse && solution.moves.is_none() {
        let asks = Asks { value: asks.value, shortest: asks.shortest, ..Asks::WINNER };
        let only_outcomes = asks == Asks::WINNER && solution.verdict.score.is_none();
        let known = |step: &Move| {
            let is_best = outcome == Outcome::Loss || solution.best_move.as_ref() == Some(step);
            (only_outcomes && is_best).then_some(outcome)
        };
        solution.moves = Some(analysis.every_move(asks, known)?);
    }
    if asks.all_moves && solution.winning_moves.is_none() {
        let mut winning = match &solution.moves {
            _ if outcome != Outcome::Win => Vec::new(),
            Some(moves) => {
                let winning = moves.iter().filter(|it| it.outcome == Outcome::Win);
                winning.map(|it| it.step.clone()).collect()
            }
            None => analysis.winning_moves()?,
        };
        winning.sort_unstable();
        solution.winning_moves = Some(winning);
    }
    Ok(())
}

struct Analysis<'a, P: Solve> {
    position: &'a P,
    tables: &'a mut P::Tables,
    budget: &'a Budget,
}

impl<P: Solve> Analysis<'_, P> {
    /// Every legal move. One whose outcome is `known` is not searched.
    fn every_move(
        &mut self,
        asks: Asks,
        known: impl Fn(&Move) -> Option<Outcome>,
    ) -> Result<Vec<AnalysedMove>, Stop> {
        let (mut steps, mut held) = (Vec::new(), self.budget.memory().reserve(0)?);
        for step in self.position.legal_moves() {
            if steps.len() == MOST_MOVES {
                return Err(TOO_MANY);
            }
            self.budget.check()?;
            held.grow_by(2 * size_of::<AnalysedMove>() + bytes_of_move(&step))?;
            steps.push(step);
        }
        let analyse = |step| match known(&step) {
            Some(outcome) => Ok(AnalysedMove::new(step, outcome)),
            None => {
                let analysed = self.one_move(step, asks)?;
                held.grow_by(analysed.value.as_ref().map_or(0, |value| 3 * value.bytes()))?;
                Ok(analysed)
            }
        };
        steps.into_iter().map(analyse).collect()
    }

    fn winning_moves(&mut self) -> Result<Vec<Move>, Stop> {
        let (mut winning, mut held) = (Vec::new(), self.budget.memory().reserve(0)?);
        for step in self.position.legal_moves() {
            let AnalysedMove { step, outcome, .. } = self.one_move(step, Asks::WINNER)?;
            if outcome == Outcome::Win {
                held.grow_by(bytes_of_move(&step))?;
                winning.push(step);
            }
        }
        Ok(winning)
    }

    fn one_move(&mut self, step: Move, asks: Asks) -> Result<AnalysedMove, Stop> {
        self.budget.check()?;
        let _held = self.budget.memory().reserve(self.position.board_bytes())?;
        let after = After::new(self.position, step)?;
        let (verdict, value) = match self.solve(&after.position, asks) {
            // What the earlier moves left in the tables may be in the way.
            Err(Stop::Memory) => {
                *self.tables = P::Tables::default();
                self.solve(&after.position, asks)
            }
            result => result,
        }?;
        after.analysed(&verdict, value)
    }

    fn solve(&mut self, child: &P, asks: Asks) -> Result<(Verdict, Option<Game>), Stop> {
        if asks == Asks::WINNER {
            return Ok((child.verdict(self.tables, self.budget)?, None));
        }
        let solution = child.solve(self.tables, asks, self.budget)?;
        solution.unfinished.map_or(Ok((solution.verdict, solution.value)), Err)
    }
}

/// About what a listed move takes, with the text that it will be printed as.
fn bytes_of_move(step: &Move) -> usize {
    let points = if let Move::Bearings(points) = step { points.len() } else { step.cells().len() };
    4 * size_of::<Move>() + 48 * points
}

#[cfg(test)]
mod tests {
    use rules::Position;
    use serde_json::json;

    use super::*;
    use crate::solver::Solver;

    const ANALYSE: Asks = Asks { analyse: true, ..Asks::WINNER };

    fn solve(setup: serde_json::Value, asks: Asks) -> (Position, Solution) {
        let position = Position::parse(&serde_json::from_value(setup).unwrap()).unwrap();
        let solution = Solver::default().solve(&position, asks, &Budget::new(1, 1 << 28)).unwrap();
        (position, solution)
    }

    /// The outcome of `step` for its maker, by minimax over the rules.
    fn minimax(position: &Position, step: &Move) -> Outcome {
        let (maker, mut child) = (position.game().to_move().unwrap(), position.clone());
        child.game_mut().make_move(step).unwrap();
        if let Some(winner) = child.game().result() {
            return Outcome::of(winner, maker);
        }
        let best = child.game().legal_moves().map(|reply| minimax(&child, &reply)).max().unwrap();
        match best {
            _ if child.game().to_move() == Some(maker) => best,
            Outcome::Win => Outcome::Loss,
            Outcome::Draw => Outcome::Draw,
            Outcome::Loss => Outcome::Win,
        }
    }

    #[test]
    fn each_move_has_the_outcome_that_minimax_gives_its_maker() {
        for setup in [
            json!({"game": "nim", "boards": ["1,2,4"], "misere": true}),
            json!({"game": "animal", "boards": ["O..|.X.|..O"], "shape": "row3"}),
            json!({"game": "animal", "boards": ["OX.|...|.OX"], "shape": "el", "avoid": true}),
            json!({"game": "dots-and-boxes", "boards": ["1x2"], "moves": ["a1-b1", "a1-a2"]}),
            json!({"game": "pentominoes", "boards": ["3x4"], "pieces": "LPU"}),
            json!({"game": "quadraphage", "boards": ["##.##|#..##|#.K.#|#####|#####"], "piece": "king"}),
        ] {
            let (position, solution) = solve(setup.clone(), ANALYSE);
            let mut found =
                Vec::from_iter(solution.moves.unwrap().into_iter().map(|it| (it.step, it.outcome)));
            let steps = position.game().legal_moves();
            let mut expected =
                Vec::from_iter(steps.map(|step| (step.clone(), minimax(&position, &step))));
            found.sort();
            expected.sort();
            assert_eq!(found, expected, "{setup}");
        }
    }

    #[test]
    fn a_score_is_that_of_the_player_who_moves() {
        let score = |board, moves: &[&str], text| {
            let setup = json!({"game": "dots-and-boxes", "boards": [board], "moves": moves});
            solve(setup, ANALYSE).1.moves.unwrap().into_iter().find(|it| it.step == text)?.score
        };
        // A third side gives a box away. A fourth takes one, and its maker moves again.
        assert_eq!(score("1x1", &["a1-b1", "a1-a2"], "a2-b2"), Some(-1));
        assert_eq!(score("1x2", &["a1-b1", "a1-a2", "a2-b2"], "b1-b2"), Some(2));
    }

    #[test]
    fn too_many_moves_leave_the_winner_known() {
        let solution = solve(json!({"game": "nim", "boards": ["1000000000"]}), ANALYSE).1;
        assert!(solution.verdict.winner.is_some() && solution.moves.is_none());
        assert_eq!(solution.unfinished, Some(TOO_MANY));
    }
}
