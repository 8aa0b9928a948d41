//! From a question to its answer.

use std::{fmt, time::Instant};

use engine::{Budget, Solution};

use crate::{Answer, InputError, Limits, Question};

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
}

impl Solver {
    /// A solver whose questions share the memory of `limits`, and each get its time.
    pub fn new(limits: &Limits) -> Self {
        Self { engines: engine::Solver::default(), limits: limits.clone(), budget: limits.budget() }
    }

    /// Answers one question.
    pub fn solve(&mut self, question: &Question) -> Result<Answer, InputError> {
        let (start, nodes_before) = (Instant::now(), self.budget.nodes());
        let budget = self.budget.renewed(self.limits.time);
        let position = question.position()?;
        // Tables kept from earlier questions must not crowd this one out.
        if budget.memory().spare() < budget.memory().total() / 2 {
            self.engines = engine::Solver::default();
        }
        let solution = self.engines.solve(&position, question.asks, &budget);
        let solution = solution
            .unwrap_or_else(|stop| Solution { unfinished: Some(stop), ..Solution::default() });
        Ok(Answer::new(position.game(), solution, budget.nodes() - nodes_before, start.elapsed()))
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("limits", &self.limits).finish_non_exhaustive()
    }
}
