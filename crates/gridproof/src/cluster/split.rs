//! Choosing the next round's cases, and writing their work files.

use std::{
    collections::{BTreeSet, HashMap},
    time::Duration,
};

use engine::Budget;
use play::{deadline::Deadline, family::ranked, solver::Solver};
use proof::cases::{Name, children};
use rules::{Asks, Position};

use super::{
    facts,
    folder::{self, Folder, Subfolder, Work, case_of},
    plan::{Branch, Case, CaseId, Plan, Target},
};

/// A case that is solved in this time is not worth splitting. Theorems answer within it.
const QUICK: Duration = Duration::from_millis(5);
const QUICK_MEMORY: usize = 64 << 20;
/// The time for putting a case's moves in order.
const RANKING: Duration = Duration::from_secs(10);

/// Splits what is new or too hard until it makes about so many `ways`, and leaves a work file for
/// each case that is needed now. Returns those cases, or none if one of them cannot be solved.
pub fn next_round(
    folder: &Folder,
    plan: &mut Plan,
    ways: usize,
    slice: Duration,
) -> anyhow::Result<Vec<CaseId>> {
    let mut splitter = Splitter::new(plan)?;
    splitter.split_hard_cases(ways)?;
    folder.save(plan)?;
    if plan.obstacle().is_some() {
        return Ok(Vec::new());
    }
    let cases: Vec<CaseId> = plan.survey().frontier().into_iter().map(|(id, _)| id).collect();
    drop_needless(folder, plan)?;
    facts::pool(folder, &cases.iter().copied().collect())?;
    for &id in &cases {
        let Case { question, timeouts, is_suspect, .. } = &plan.cases[id];
        // A case that cannot be split carries on from its own facts, for longer each time.
        let slice = slice.as_secs_f64() * f64::from(1 << timeouts.min(&20));
        let (value, proof) = (plan.value, plan.proof);
        let work =
            Work { case: id, question: question.clone(), value, proof, slice, afresh: *is_suspect };
        folder::write(&folder.work_file(id), folder::encode(&work).as_bytes())?;
    }
    Ok(cases)
}

/// Removes the work files that are done, too hard or no longer needed. Their workers then stop.
pub fn drop_needless(folder: &Folder, plan: &Plan) -> anyhow::Result<()> {
    let frontier = plan.survey().frontier().into_iter().map(|(id, _)| id);
    let needed: BTreeSet<_> = frontier.filter(|&id| !plan.cases[id].is_hard).collect();
    let is_needless = |path: &&_| case_of(path).is_some_and(|case| !needed.contains(&case));
    let files = folder.files(Subfolder::Work)?;
    files.iter().map(AsRef::as_ref).filter(is_needless).try_for_each(folder::remove)
}

struct Splitter<'a> {
    plan: &'a mut Plan,
    /// The case of each name. Mirror images and transpositions share one.
    named: HashMap<String, CaseId>,
}

impl<'a> Splitter<'a> {
    fn new(plan: &'a mut Plan) -> anyhow::Result<Self> {
        let mut named = HashMap::new();
        if plan.cases.iter().any(|case| case.is_hard) {
            for (id, case) in plan.cases.iter().enumerate() {
                named.insert(Name::of(&Position::parse(&case.question)?).text, id);
            }
        }
        Ok(Self { plan, named })
    }

    /// Splits each hard case, and then the shallowest of the new ones while the round has room.
    fn split_hard_cases(&mut self, ways: usize) -> anyhow::Result<()> {
        let (old, mut tried) = (self.plan.cases.len(), BTreeSet::new());
        loop {
            let frontier = self.plan.survey().frontier();
            let cases = &self.plan.cases;
            let is_untried = |id: CaseId| cases[id].timeouts == 0;
            let must = frontier.iter().find(|&&(id, _)| cases[id].is_hard && !is_untried(id));
            let may = |&&(id, _): &&(CaseId, usize)| {
                (id >= old || cases[id].is_hard) && !tried.contains(&id)
            };
            let Some(&(id, _)) =
                must.or_else(|| frontier.iter().find(may).filter(|_| frontier.len() < ways))
            else {
                frontier.iter().for_each(|&(id, _)| self.plan.cases[id].is_hard = false);
                return Ok(());
            };
            let position = Position::parse(&cases[id].question)?;
            if !is_untried(id) || !self.is_easy(&position) {
                self.split(id, &position);
            }
            self.plan.cases[id].is_hard = false;
            tried.insert(id);
        }
    }

    fn is_easy(&self, position: &Position) -> bool {
        let asks = Asks { value: self.plan.value, ..Asks::default() };
        let mut solver = Solver::new(Budget::new(1, QUICK_MEMORY));
        solver.solve(position, asks, Some(QUICK)).unfinished.is_none()
    }

    /// Gives a case its branches, if its position can be taken by cases.
    fn split(&mut self, id: CaseId, position: &Position) {
        let Some(mut children) = children(position).and_then(Iterator::collect::<Option<Vec<_>>>)
        else {
            return;
        };
        let ranks: HashMap<rules::Move, usize> =
            ranked(position, Deadline::after(RANKING)).into_iter().zip(0..).collect();
        children.sort_by_key(|child| ranks.get(&child.step).copied().unwrap_or(usize::MAX));
        let (mut branches, mut reached) = (Vec::new(), BTreeSet::new());
        for child in children {
            let to = child
                .ending()
                .map_or_else(|| Target::Case(self.case(&child.position)), Target::End);
            let branch =
                Branch { step: child.step.to_string(), moves_again: child.moves_again, to };
            if branch.case().is_none_or(|case| reached.insert(case)) {
                branches.push(branch);
            }
        }
        (self.plan.cases[id].branches, self.plan.cases[id].obstacle) = (branches, None);
    }

    fn case(&mut self, position: &Position) -> CaseId {
        *self.named.entry(Name::of(position).text).or_insert_with(|| {
            self.plan.cases.push(Case { question: position.game().setup(), ..Case::default() });
            self.plan.cases.len() - 1
        })
    }
}
