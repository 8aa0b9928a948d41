//! From attacks with deadlines to the winner, the length and the proof.

use proof::Writer;
use rules::{
    Asks, Game, Verdict, Winner,
    achievement::{Board, Rule, Side},
};

use super::{
    attack::{Attack, Decision, Engine},
    reasons::{self, Reason},
    schedule::{
        Role::{self, Attacker, Defender},
        Schedule,
    },
};
use crate::{
    search::{Budget, Stop},
    solution::Solution,
};

/// The attacks of one question.
pub struct Attacks<'a> {
    engine: &'a dyn Engine,
    schedule: &'a Schedule,
    board: &'a Board,
    budget: &'a Budget,
    /// Those that the verdict rests on, each with the role that succeeds.
    tasks: Vec<(Attack, Role)>,
    best_move: Option<usize>,
}

impl<'a> Attacks<'a> {
    pub fn new(
        engine: &'a dyn Engine,
        schedule: &'a Schedule,
        board: &'a Board,
        budget: &'a Budget,
    ) -> Self {
        Self { engine, schedule, board, budget, tasks: Vec::new(), best_move: None }
    }

    /// Answers what `asks` wants to know. Once the winner is known, a limit leaves only the rest
    /// open.
    pub fn solve(mut self, asks: Asks, lemmas: &mut Writer) -> Result<Solution, Stop> {
        let mut solution = Solution::from(self.verdict()?);
        solution.unfinished = self.add_details(&mut solution, asks, lemmas).err();
        solution.best_move = self.best_move.map(|cell| self.board.name(cell));
        Ok(solution)
    }

    /// Who wins.
    pub fn verdict(&mut self) -> Result<Verdict, Stop> {
        let (board, mover) = (self.board, self.board.mover());
        let winner = if board.rule() == Rule::Weak {
            Some(if self.attack(Side::O, None)? == Attacker { Side::O } else { Side::X })
        } else if self.attack(mover, None)? == Attacker {
            Some(mover)
        } else if self.steals() {
            let mut sets_through = vec![0; board.squares().len()];
            board.sets(mover).iter().flatten().for_each(|&cell| sets_through[cell] += 1);
            self.best_move = board.moves().max_by_key(|&cell| sets_through[cell]);
            None
        } else {
            (self.attack(mover.opponent(), None)? == Attacker).then_some(mover.opponent())
        };
        if winner.is_some() {
            // Only the last attack bears on a win.
            self.tasks.drain(..self.tasks.len() - 1);
        }
        Ok(Verdict::won_by(winner.map_or(Winner::Draw, |side| board.player(side).into())))
    }

    /// Strategy stealing: if the second player holds the empty board and the turns are equal, the
    /// first holds it after any move, by the same strategy and the same lemmas.
    fn steals(&self) -> bool {
        self.board.rule() == Rule::Strong
            && self.board.plies().is_none()
            && Side::BOTH.iter().all(|&side| self.board.stones(side).next().is_none())
    }

    fn add_details(
        &mut self,
        solution: &mut Solution,
        asks: Asks,
        lemmas: &mut Writer,
    ) -> Result<(), Stop> {
        let winner = self.tasks.iter().find(|task| task.1 == Attacker).map(|task| task.0.attacker);
        if let Some(side) = winner.filter(|_| asks.shortest) {
            solution.verdict.length = Some(self.length(side)? as u64);
        }
        // A note is not worth losing the answer for.
        let reasons = self
            .reasons(winner)
            .or_else(|stop| if asks.explain { Err(stop) } else { Ok(Vec::new()) })?;
        if reasons.iter().all(|reason| !reason.is_search) {
            solution.notes.extend(reasons.iter().map(|reason| reason.sentence.clone()));
        }
        if asks.explain {
            solution.why.extend(reasons.into_iter().flat_map(Reason::in_full));
        }
        if asks.proof {
            self.prove(lemmas)?;
        }
        Ok(())
    }

    /// Why `winner` completes a set, or else why each attack fails.
    fn reasons(&self, winner: Option<Side>) -> Result<Vec<Reason>, Stop> {
        if self.board.result().is_some() {
            return Ok(vec![reasons::of_ending(self.board)]);
        } else if let Some(side) = winner {
            return Ok(vec![reasons::of_win(self.board, side, self.best_move)]);
        }
        let mut reasons = Vec::new();
        for (attack, _) in &self.tasks {
            reasons.push(reasons::of_hold(attack, self.best_move, self.engine, self.budget)?);
        }
        reasons.extend(self.steals().then(|| reasons::of_stealing(self.board)));
        Ok(reasons)
    }

    /// The fewest turns in which `winner` wins.
    fn length(&mut self, winner: Side) -> Result<usize, Stop> {
        self.tasks.clear();
        let mut turns = 0;
        while self.attack(winner, Some(turns))? == Defender {
            turns += 1;
        }
        self.tasks.drain(..turns.saturating_sub(1));
        Ok(turns)
    }

    fn prove(&self, lemmas: &mut Writer) -> Result<(), Stop> {
        let mut tasks = Vec::new();
        for (attack, hero) in self.tasks.iter().filter(|(attack, _)| attack.result().is_none()) {
            // A mover who holds out to a deadline has lost, and has no best move.
            let best = self.best_move.filter(|_| *hero == attack.mover());
            tasks.extend(best.map(|cell| (attack.after(cell), *hero)));
            if !attack.board.is_restricted() {
                tasks.push((attack.clone(), *hero));
            } else if let (_, Some(cell)) = self.decide(attack)? {
                tasks.push((attack.after(cell), *hero));
            } else {
                for cell in attack.board.moves() {
                    self.budget.check()?;
                    tasks.push((attack.after(cell), *hero));
                }
            }
        }
        tasks.retain(|(attack, _)| attack.result().is_none());
        self.engine.prove(&tasks, lemmas, self.budget).map(drop)
    }

    /// Decides an attack from the question's position, and notes it and its move.
    fn attack(&mut self, attacker: Side, turns: Option<usize>) -> Result<Role, Stop> {
        let deadline = self.schedule.start(self.board, attacker, turns);
        let attack = Attack { board: self.board.clone(), attacker, deadline };
        let (role, step) = self.decide(&attack)?;
        // Holding out to a deadline is no best move, since the game is lost after it.
        if role == attack.mover() && (role == Attacker || turns.is_none()) {
            self.best_move = step.or_else(|| self.board.moves().next());
        }
        self.tasks.push((attack, role));
        Ok(role)
    }

    fn decide(&self, attack: &Attack) -> Result<Decision, Stop> {
        self.budget.check()?;
        if let Some(role) = attack.result() {
            return Ok((role, None));
        } else if !attack.board.is_restricted() {
            return self.engine.decide(attack, self.budget);
        }
        for cell in attack.board.moves() {
            if self.decide(&attack.after(cell))?.0 == attack.mover() {
                return Ok((attack.mover(), Some(cell)));
            }
        }
        Ok((!attack.mover(), None))
    }
}
