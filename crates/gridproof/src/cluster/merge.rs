//! Taking in the workers' results, and drawing the conclusion.

use std::{fs, time::Duration};

use anyhow::{Context, bail, ensure};
use engine::{SavedSolution, Solution, Stop, search::journal::unseal};
use notation::capitalised;
use proof::cases::Fact;
use rules::{Position, Verdict, placement::Side};

use super::{
    assembly,
    folder::{self, Ending, Folder, Report, Subfolder, Work},
    plan::{Case, CaseId, Plan, Survey},
    split,
};
use crate::{Answer, Monitor, words::flag};

/// Takes each result into the plan and removes its file, and then the work that is no longer needed.
/// A bad result is reported and set aside. Returns how many good ones there were.
pub fn take_results(folder: &Folder, plan: &mut Plan, monitor: &Monitor) -> anyhow::Result<usize> {
    let (mut taken, mut refused) = (Vec::new(), Vec::new());
    for path in
        folder.files(Subfolder::Results)?.into_iter().take_while(|_| !monitor.is_cancelled())
    {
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
                let file = path.display();
                (folder.tell)(&format!(
                    "warning: {file} is refused, and its case stays open: {error:#}"
                ));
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
    let mut report: Report = folder::decode(title.as_bytes())?;
    let (work, wanted) = (&report.work, (plan.value, plan.proof));
    let is_its_own =
        |case: &&mut Case| case.question == work.question && (work.value, work.proof) == wanted;
    let case =
        plan.cases.get_mut(work.case).filter(is_its_own).context("it belongs to another solve")?;
    let Ending::Solved(solution) = &mut report.ending else { return Ok((report, proof)) };
    let mut vet = || {
        let verdict = solution.verdict.clone();
        ensure!(
            verdict.winner.is_some() && (verdict.nimber.is_some() || !plan.value),
            "it has no answer"
        );
        if plan.proof {
            **solution = assembly::checked_part(&proof, &case.question, solution)?;
        }
        if case.solution.as_ref().is_some_and(|earlier| earlier.verdict != verdict) {
            (case.solution, case.fact) = (None, None);
            bail!("it contradicts an earlier result, which is dropped too");
        }
        Ok(())
    };
    match vet() {
        Ok(()) => {}
        // A proof too large to check is a piece too large.
        Err(error) if assembly::gave_up(&error) => report.ending = Ending::Memory,
        Err(error) => {
            case.is_suspect = true;
            return Err(error);
        }
    }
    Ok((report, proof))
}

fn take(folder: &Folder, plan: &mut Plan, report: Report, proof: &[u8]) -> anyhow::Result<()> {
    let Report { work: Work { case: id, slice, .. }, ending, nodes, seconds, .. } = report;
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
        // A worker that was stopped early, as by pre-emption, has not shown the piece to be hard.
        Ending::Time if case.interrupted + seconds < slice => case.interrupted += seconds,
        Ending::Time | Ending::Memory => {
            (case.is_hard, case.timeouts) = (true, case.timeouts + 1);
            case.obstacle =
                matches!(ending, Ending::Memory).then(|| crate::Stop::Memory.worded(flag));
        }
        // Facts from a faulty worker can make a proof fail, so it is tried once more without them.
        Ending::Beyond(_) if plan.proof && !case.is_suspect => case.is_suspect = true,
        Ending::Beyond(reason) => case.obstacle = Some(reason),
    }
    Ok(())
}

/// Says why the solve cannot go on, if it cannot. Once that is said, the next round tries again.
pub fn announce_obstacle(folder: &Folder, plan: &mut Plan) -> anyhow::Result<Option<String>> {
    let Some(news) = plan.obstacle().map(|it| format!("one piece cannot be solved: {it}")) else {
        return Ok(None);
    };
    plan.cases.iter_mut().for_each(|case| case.obstacle = None);
    folder.save(plan).map(|()| Some(news))
}

/// The answer, as far as it is known. Its proof is written, if one is wanted and due.
pub fn conclude(folder: &Folder, plan: &mut Plan) -> anyhow::Result<Answer> {
    let (position, obstacle) = (Position::parse(&plan.question)?, announce_obstacle(folder, plan)?);
    let (survey, settled) =
        (plan.survey(), plan.cases.iter().filter(|case| case.solution.is_some()).count());
    let is_solved = survey.is_solved();
    let mut solution = match is_solved {
        true => {
            solution(plan, &survey, &position).restore(&position).context("the plan is damaged")?
        }
        false => Solution::from(Stop::Beyond("some pieces are not solved")),
    };
    solution.notes.push(match survey.frontier().len() {
        0 => format!("Pieces solved: {settled}. The work below is that of all the workers."),
        open => format!("Pieces solved: {settled}. Needed next: {open}."),
    });
    solution.notes.extend(obstacle.map(|it| capitalised(&it) + "."));
    if plan.proof && is_solved {
        let proof = assembly::whole_proof(folder, plan, &solution.verdict)?;
        let path = plan.proof_file.clone().unwrap_or(folder.path.join("answer.proof"));
        folder::write(&path, &proof)?;
        (folder.tell)(&format!(
            "Wrote the proof to {} ({:.1} kB).",
            path.display(),
            proof.len() as f64 / 1e3
        ));
        solution.proof = Some(proof);
    }
    let time = Duration::try_from_secs_f64(plan.seconds).unwrap_or_default();
    Ok(Answer::new(crate::Position(position.into()), solution, plan.nodes, time))
}

fn solution(plan: &Plan, survey: &Survey, position: &Position) -> SavedSolution {
    let facts: Option<Vec<Fact>> = (0..plan.roots).map(|root| survey.fact(root)).collect();
    let Some(facts) = facts else { return plan.cases[0].solution.clone().unwrap_or_default() };
    let verdict = Fact::verdict(position, &facts);
    let mut solution = SavedSolution {
        verdict: Verdict { nimber: verdict.nimber.filter(|_| plan.value), ..verdict },
        ..SavedSolution::default()
    };
    if plan.roots == 1 {
        solution.best_move = survey.best_move(0);
    } else {
        let opening = |(root, side): (CaseId, Side)| Some((side.player(), survey.best_move(root)?));
        solution.openings = (0..).zip(Side::BOTH).filter_map(opening).collect();
    }
    solution
}
