//! One solve over many machines, which share only a folder. `docs/cluster.md` is the manual.
//!
//! The question is taken by cases. [`Cluster::split`] writes a work file for each case that is worth
//! solving now, [`work`] solves one, and [`Cluster::merge`] takes the results in. [`Cluster::run`]
//! repeats the three, with Slurm to start the workers.
//!
//! ```
//! use gridproof::{Limits, Status, cluster::{Cluster, work}};
//!
//! let folder = tempfile::tempdir()?;
//! let mut cluster = Cluster::begin(folder.path(), &"cram 4x5 --value".parse()?)?.ways(4);
//! while cluster.merge()?.status != Status::Solved {
//!     for file in cluster.split()? {
//!         work(&file, &Limits::default(), |_| {})?;
//!     }
//! }
//! assert_eq!(cluster.merge()?.nimber, Some(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assembly;
mod facts;
mod folder;
mod merge;
mod plan;
mod rounds;
mod slurm;
mod split;
mod worker;

use std::{
    ffi::OsString,
    fmt,
    path::{Path, PathBuf},
    time::Duration,
};

use rules::Asks;

pub use self::worker::work;
use self::{
    folder::{Folder, failure},
    plan::Plan,
    slurm::Slurm,
};
use crate::{Answer, Error, InputError, Limits, Monitor, Position, Question, Stop, output::Output};

/// The folder of one solve, locked against other coordinators.
pub struct Cluster {
    folder: Folder,
    plan: Plan,
    monitor: Monitor,
    ways: usize,
    slice: Duration,
}

impl Cluster {
    /// Begins to solve `question` in the folder `dir`, or carries on if it holds that solve. Beyond
    /// the winner, only a nimber and a proof can be asked for.
    pub fn begin(dir: &Path, question: &Question) -> Result<Self, Error> {
        let (Position(position), Asks { value, proof, .. }) =
            (Position::new(question)?, question.asks);
        position.game().admit(question.asks).map_err(InputError::of)?;
        let others = Asks { value: false, proof: false, ..question.asks }.given();
        let impartial = match &*position {
            rules::Position::Placement(it) if !it.ruleset.partisan => Some(it),
            _ => None,
        };
        let refusal = match impartial {
            _ if !others.is_empty() => Some((others[0].0, "a cluster does not find this")),
            None if value => {
                Some(("value", "a cluster finds only the nimbers of impartial placement games"))
            }
            Some(it) if value && proof && (it.misere || it.proviso.binds()) => {
                Some(("value", "no proof shows a nimber in misère play or under a proviso"))
            }
            _ => None,
        };
        if let Some((option, cause)) = refusal {
            return Err(InputError::about(option, cause, "").into());
        }
        let (new, folder) =
            (Plan::new(&position, value, proof), Folder::create(dir).map_err(failure)?);
        let plan = folder.plan().map_err(failure)?.unwrap_or_else(|| new.clone());
        if (&plan.question, plan.value) != (&new.question, new.value) {
            let cause = format!("it holds another solve, of `{}`", plan.title());
            return Err(InputError::about("dir", cause, "new-folder").into());
        }
        let cluster = Self::new(folder, plan);
        let cluster = if proof { cluster.proof(None)? } else { cluster };
        cluster.folder.save(&cluster.plan).map_err(failure)?;
        Ok(cluster)
    }

    /// Carries on with the solve in the folder `dir`.
    pub fn open(dir: &Path) -> Result<Self, Error> {
        let missing = || InputError::about("dir", "no solve was begun there", "folder-of-a-solve");
        let folder = Folder::existing(dir).map_err(failure)?.ok_or_else(missing)?;
        let plan = folder.plan().map_err(failure)?.ok_or_else(missing)?;
        Ok(Self::new(folder, plan))
    }

    fn new(folder: Folder, plan: Plan) -> Self {
        Self {
            folder,
            plan,
            monitor: Monitor::default(),
            ways: 64,
            slice: Duration::from_secs(600),
        }
    }

    /// Splits a round into about so many pieces; 64 by default.
    #[must_use]
    pub fn ways(self, ways: usize) -> Self {
        Self { ways, ..self }
    }

    /// Searches a piece for so long before it is split again; ten minutes by default.
    #[must_use]
    pub fn slice(self, slice: Duration) -> Self {
        Self { slice, ..self }
    }

    /// Reports to `monitor`, and stops when it is cancelled.
    #[must_use]
    pub fn monitor(self, monitor: &Monitor) -> Self {
        Self { monitor: monitor.clone(), ..self }
    }

    /// Hands `tell` each piece of news and each warning, as a sentence.
    #[must_use]
    pub fn on_news(mut self, tell: impl Fn(&str) + Send + Sync + 'static) -> Self {
        self.folder.tell = Box::new(tell);
        self
    }

    /// Requires that the solve was begun with a proof. From now on that goes to `file`, if one is
    /// named; at first it goes to `answer.proof` in the folder.
    pub fn proof(mut self, file: Option<&Path>) -> Result<Self, Error> {
        if !self.plan.proof {
            return Err(InputError::about(
                "proof",
                "the folder's solve was begun without proofs",
                "",
            )
            .into());
        }
        if let Some(file) = file {
            Output::new(file)?;
            self.plan.proof_file =
                Some(std::path::absolute(file).map_err(|it| failure(it.into()))?);
            self.folder.save(&self.plan).map_err(failure)?;
        }
        Ok(self)
    }

    /// Takes in the results, writes the work files of the next round, and returns them. There are
    /// none once the question is solved.
    pub fn split(&mut self) -> Result<Vec<PathBuf>, Error> {
        let Self { folder, plan, monitor, ways, slice } = self;
        merge::take_results(folder, plan, monitor).map_err(failure)?;
        let cases = split::next_round(folder, plan, *ways, *slice).map_err(failure)?;
        match merge::announce_obstacle(folder, plan).map_err(failure)? {
            Some(obstacle) => Err(Stop::Beyond(obstacle).into()),
            None => Ok(cases.into_iter().map(|case| folder.work_file(case)).collect()),
        }
    }

    /// Takes in the results, and gives the answer as far as it is known. A proof that is due is
    /// written to its file.
    pub fn merge(&mut self) -> Result<Answer, Error> {
        merge::take_results(&self.folder, &mut self.plan, &self.monitor).map_err(failure)?;
        merge::conclude(&self.folder, &mut self.plan).map_err(failure)
    }

    /// Splits, submits to Slurm and merges, until the question is solved or the time of `limits` is
    /// up. Each worker gets their threads and memory, or else its allocation.
    ///
    /// `program` is the command that starts `gridproof` on a worker's machine, and `sbatch` holds more
    /// options for Slurm.
    pub fn run(
        &mut self,
        program: &[OsString],
        sbatch: &[OsString],
        limits: &Limits,
    ) -> Result<Answer, Error> {
        let threads = limits.threads.map(|threads| format!("--threads={threads}"));
        let memory = limits.memory.map(|bytes| format!("--memory={bytes}"));
        let worker_options = threads.into_iter().chain(memory).collect();
        let Self { folder, plan, monitor, ways, slice } = self;
        let slurm = Slurm { folder, program, options: sbatch, worker_options };
        let mut rounds =
            rounds::Rounds { folder, plan, slurm, monitor, deadline: limits.deadline() };
        rounds.run(*ways, *slice).map_err(failure)?;
        merge::conclude(folder, plan).map_err(failure)
    }
}

impl fmt::Debug for Cluster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cluster").field("dir", &self.folder.path).finish_non_exhaustive()
    }
}
