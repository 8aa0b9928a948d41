//! From a question to its answer.

use std::{fmt, time::Instant};

use engine::{Budget, Solution};

use crate::{
    Answer, InputError, Limits, Question,
    store::{Keeper, Recollection},
};

/// Answers one question. A search that meets a limit is no error: its answer is unknown.
///
/// ```
/// use gridproof::{Limits, Question, solve};
///
/// let sum = Question::new("domineering").board("2x4").board("4x2");
/// assert_eq!(solve(&sum, &Limits::default())?.winner.unwrap().to_string(), "second");
/// # Ok::<(), gridproof::InputError>(())
/// ```
pub fn solve(question: &Question, limits: &Limits) -> Result<Answer, InputError> {
    Solver::new(limits).solve(question)
}

/// Answers related questions, using what it learnt from each for the next.
///
/// ```
/// use gridproof::{Limits, Question, Solver};
///
/// let mut solver = Solver::new(&Limits::default());
/// let mut nimber = |size| solver.solve(&Question::new("cram").board(size).value()).unwrap().nimber;
/// assert_eq!(["3x5", "3x6", "3x7"].map(&mut nimber), [Some(1), Some(4), Some(1)]);
/// ```
pub struct Solver {
    engines: engine::Solver,
    limits: Limits,
    budget: Budget,
    keeper: Option<Keeper>,
}

impl Solver {
    /// A solver whose questions share the memory of `limits`, and each get its time.
    pub fn new(limits: &Limits) -> Self {
        let keeper = limits.store.as_ref().map(Keeper::new);
        let budget = keeper
            .iter()
            .fold(limits.budget(), |budget, keeper| budget.journaled(keeper.journal.clone()));
        Self { engines: engine::Solver::default(), limits: limits.clone(), budget, keeper }
    }

    /// Answers one question.
    pub fn solve(&mut self, question: &Question) -> Result<Answer, InputError> {
        let (start, nodes_before) = (Instant::now(), self.budget.nodes());
        let (position, asks) = (question.position()?, question.asks);
        let answer = |solution| {
            Answer::new(&position, solution, self.budget.nodes() - nodes_before, start.elapsed())
        };
        let carries_on = match self.keeper.as_ref().map(|keeper| keeper.recall(&position, asks)) {
            Some(Recollection::Answer(solution)) => {
                let mut answer = answer(*solution);
                answer.remembered = true;
                return Ok(answer);
            }
            found => matches!(found, Some(Recollection::Progress)),
        };
        let budget = self.budget.renewed(self.limits.time);
        // Only new tables read saved work, and old ones must not crowd this question out.
        if carries_on || budget.memory().spare() < budget.memory().total() / 2 {
            self.engines = engine::Solver::default();
        }
        let mut search =
            || self.engines.solve(&position, asks, &budget).unwrap_or_else(Solution::from);
        Ok(answer(match &self.keeper {
            Some(keeper) => keeper.keep(&position, asks, &budget, search),
            None => search(),
        }))
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("limits", &self.limits).finish_non_exhaustive()
    }
}
