//! Taking in the workers' results, and drawing the conclusion.

use std::{collections::BTreeSet, fs, sync::Arc, time::Duration};

use anyhow::{Context, bail, ensure};
use engine::{Solution, Stop, journal::unseal, memory::allowance};
use gridproof::{Answer, Monitor};
use indicatif::DecimalBytes;
use proof::{
    Watch, Writer,
    cases::{Fact, Outcome},
};
use rules::{Position, Verdict, placement::Side};

use super::{
    folder::{self, Drawer, Ending, Folder, Report},
    plan::{Branch, Case, CaseId, Plan, Survey},
    split,
};
use crate::{Exit, report};

/// Takes each result into the plan and removes its file, and then the work that is no longer needed.
/// A bad result is reported and set aside. Returns how many good ones there were.
pub fn take_results(folder: &Folder, plan: &mut Plan, monitor: &Monitor) -> anyhow::Result<usize> {
    let (mut taken, mut refused) = (Vec::new(), Vec::new());
    for path in folder.files(Drawer::Results)?.into_iter().take_while(|_| !monitor.is_cancelled()) {
        if path.extension().is_some_and(|extension| extension == "refused") {
            continue;
        }
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        match examine(&bytes, plan) {
            Ok((report, proof)) => {
                take(folder, plan, report, &proof)?;
                taken.push(path);
            }
            Err(error) => {
                eprintln!(
                    "warning: {} is refused, and its case stays open: {error:#}",
                    path.display()
                );
                refused.push(path);
            }
        }
    }
    // The plan is saved first, so a crash can only make a result arrive twice.
    if !(taken.is_empty() && refused.is_empty()) {
        folder.save(plan)?;
        taken.iter().try_for_each(|path| folder::remove(path))?;
        refused
            .iter()
            .try_for_each(|path| fs::rename(path, path.with_added_extension("refused")))?;
        split::drop_needless(folder, plan)?;
    }
    Ok(taken.len())
}

/// Reads a result, and makes sure that it is about its case and agrees with its proof.
fn examine(bytes: &[u8], plan: &mut Plan) -> anyhow::Result<(Report, Vec<u8>)> {
    let (title, proof) = unseal(bytes).context("it is damaged or cut short")?;
    let report: Report = folder::decode(title.as_bytes())?;
    let (work, wanted) = (&report.work, (plan.value, plan.proof));
    let is_its_own =
        |case: &&mut Case| case.question == work.question && (work.value, work.proof) == wanted;
    let case =
        plan.cases.get_mut(work.case).filter(is_its_own).context("it belongs to another solve")?;
    let Ending::Solved(solution) = &report.ending else { return Ok((report, proof)) };
    let sound = if plan.proof { bears_out(&proof, case, &solution.verdict) } else { Ok(()) };
    let verdict = &solution.verdict;
    let checked = sound.and_then(|()| {
        ensure!(
            verdict.winner.is_some() && (verdict.nimber.is_some() || !plan.value),
            "it has no answer"
        );
        if case.solution.as_ref().is_some_and(|earlier| earlier.verdict != *verdict) {
            (case.solution, case.fact) = (None, None);
            bail!("it contradicts an earlier result, which is dropped too");
        }
        Ok(())
    });
    case.is_suspect |= checked.is_err();
    checked.map(|()| (report, proof))
}

fn bears_out(proof: &[u8], case: &Case, verdict: &Verdict) -> anyhow::Result<()> {
    let watch = Watch::new(allowance(None, 1), None, Arc::default());
    let theorem = proof::check(proof, watch).context("its proof is not accepted")?;
    ensure!(theorem.position.game().setup() == case.question, "its proof is of another position");
    ensure!(
        theorem.claim == provable(verdict, &theorem.position),
        "its proof shows something else"
    );
    Ok(())
}

/// `verdict` without a Grundy value that proofs cannot show.
fn provable(verdict: &Verdict, position: &Position) -> Verdict {
    let adds = matches!(position, Position::Placement(it) if !it.misere && !it.proviso.binds());
    Verdict { nimber: verdict.nimber.filter(|_| adds), ..verdict.clone() }
}

fn take(folder: &Folder, plan: &mut Plan, report: Report, proof: &[u8]) -> anyhow::Result<()> {
    let (id, Report { ending, nodes, seconds, .. }) = (report.work.case, report);
    let case = &mut plan.cases[id];
    if case.solution.is_some() {
        return Ok(());
    }
    (plan.nodes, plan.seconds) = (plan.nodes.saturating_add(nodes), plan.seconds + seconds);
    match ending {
        Ending::Solved(solution) => {
            if plan.proof {
                folder::write(&folder.proof_file(id), proof)?;
            }
            case.fact = Fact::of(&Position::parse(&case.question)?, &solution.verdict);
            case.solution = Some(*solution);
        }
        Ending::Time | Ending::Memory if case.is_hard || !case.branches.is_empty() => {}
        Ending::Time | Ending::Memory => {
            (case.is_hard, case.timeouts) = (true, case.timeouts + 1);
            case.obstacle = matches!(ending, Ending::Memory).then(|| Stop::Memory.to_string());
        }
        // Facts from a faulty worker can make a proof fail, so it is tried once more without them.
        Ending::Beyond(_) if plan.proof && !case.is_suspect => case.is_suspect = true,
        Ending::Beyond(reason) => case.obstacle = Some(reason),
    }
    Ok(())
}

/// Prints the answer, as far as it is known, and writes the proof if one is wanted and due.
pub fn conclude(folder: &Folder, plan: &mut Plan, json: bool) -> anyhow::Result<Exit> {
    let position = Position::parse(&plan.question)?;
    let survey = plan.survey();
    let mut solution = match survey.is_solved() {
        true => solution(plan, &survey, &position),
        false => Stop::Beyond("some pieces are not solved").into(),
    };
    let settled = plan.cases.iter().filter(|case| case.solution.is_some()).count();
    solution.notes.push(match (plan.obstacle(), survey.frontier().len()) {
        (Some(obstacle), _) => format!("One piece cannot be solved: {obstacle}."),
        (_, 0) => format!("Pieces solved: {settled}. The work below is that of all the workers."),
        (_, open) => format!("Pieces solved: {settled}. Needed next: {open}."),
    });
    let proof = (plan.proof && survey.is_solved())
        .then(|| assemble(folder, plan, &position, &solution.verdict));
    let exit = if survey.is_solved() { Exit::Answered } else { Exit::Unknown };
    let time = Duration::try_from_secs_f64(plan.seconds).unwrap_or_default();
    report(&Answer::new(position.game(), solution, plan.nodes, time), json)?;
    match proof {
        Some(Ok(proof)) => {
            let path = plan.proof_file.clone().unwrap_or(folder.path.join("answer.proof"));
            folder::write(&path, &proof)?;
            eprintln!(
                "Wrote the proof to {} ({}).",
                path.display(),
                DecimalBytes(proof.len() as u64)
            );
        }
        Some(Err(id)) => {
            (plan.cases[id].solution, plan.cases[id].fact) = (None, None);
            folder.save(plan)?;
            bail!(
                "{} is lost or damaged; carry on, and its case is solved again",
                folder.proof_file(id).display()
            );
        }
        None => {}
    }
    Ok(exit)
}

fn solution(plan: &Plan, survey: &Survey, position: &Position) -> Solution {
    let facts: Option<Vec<Fact>> = (0..plan.roots).map(|root| survey.fact(root)).collect();
    let Some(facts) = facts else { return plan.cases[0].solution.clone().unwrap_or_default() };
    let verdict = Fact::verdict(position, &facts);
    let mut solution =
        Solution::from(Verdict { nimber: verdict.nimber.filter(|_| plan.value), ..verdict });
    if plan.roots == 1 {
        solution.best_move = survey.best_move(0);
    } else {
        let opening = |(root, side): (CaseId, Side)| Some((side.player(), survey.best_move(root)?));
        solution.openings = (0..).zip(Side::BOTH).filter_map(opening).collect();
    }
    solution
}

/// The proof of the whole, or else a case whose own proof is no longer there.
fn assemble(
    folder: &Folder,
    plan: &Plan,
    position: &Position,
    verdict: &Verdict,
) -> Result<Vec<u8>, CaseId> {
    let mut assembly = Assembly {
        folder,
        survey: plan.survey(),
        plan,
        writer: Writer::default(),
        done: BTreeSet::new(),
    };
    (0..plan.roots).try_for_each(|root| assembly.add(root))?;
    if plan.roots == 1 && plan.cases[0].solution.is_some() {
        return fs::read(folder.proof_file(0)).or(Err(0));
    }
    Ok(assembly.writer.finish(plan.question.clone(), provable(verdict, position)))
}

struct Assembly<'a> {
    folder: &'a Folder,
    plan: &'a Plan,
    survey: Survey<'a>,
    writer: Writer,
    done: BTreeSet<CaseId>,
}

impl Assembly<'_> {
    /// Writes a settled case, after those that it rests on.
    fn add(&mut self, id: CaseId) -> Result<(), CaseId> {
        let case = &self.plan.cases[id];
        if !self.done.insert(id) {
            return Ok(());
        } else if case.solution.is_some() {
            return fs::read(self.folder.proof_file(id))
                .ok()
                .and_then(|proof| self.writer.part(&proof).ok())
                .ok_or(id);
        }
        let one_is_enough =
            !self.plan.value && self.survey.fact(id).is_some_and(|it| it.outcome == Outcome::Win);
        let needed: Vec<CaseId> = match one_is_enough {
            true => self.survey.best_branch(id).and_then(Branch::case).into_iter().collect(),
            false => case.branches.iter().filter_map(Branch::case).collect(),
        };
        needed.into_iter().try_for_each(|next| self.add(next))?;
        self.writer.case(&case.question);
        Ok(())
    }
}
