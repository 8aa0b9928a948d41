//! Starting workers as Slurm job arrays, and asking which are still to finish.
//!
//! No text of the user's reaches a shell. The job script is a constant that runs its arguments, and
//! Slurm's commands are started directly.

use std::{
    env,
    ffi::OsString,
    fs,
    path::PathBuf,
    process::{Command, Stdio},
};

use anyhow::{Context, bail};

use super::{
    folder::{self, Folder, Subfolder},
    plan::CaseId,
};

const SCRIPT: &str =
    "#!/bin/sh\n#SBATCH --job-name=gridproof\nexec \"$@\" --line \"$SLURM_ARRAY_TASK_ID\"\n";
/// Slurm's own default, for a site that does not say.
const ARRAY_LIMIT: usize = 1001;

pub struct Slurm<'a> {
    pub folder: &'a Folder,
    /// The command that starts gridproof.
    pub program: &'a [OsString],
    /// The user's options for `sbatch`.
    pub options: &'a [OsString],
    /// The options for `cluster work`.
    pub worker_options: Vec<String>,
}

/// Runs one of Slurm's commands, and returns what it prints.
fn ask(command: &mut Command) -> anyhow::Result<String> {
    let name = command.get_program().display().to_string();
    let output = command.stdin(Stdio::null()).output().with_context(|| {
        format!("cannot start `{name}`; without Slurm, use `cluster split`, `work` and `merge`")
    })?;
    if !output.status.success() {
        bail!("`{name}` failed: {}", String::from_utf8_lossy(&output.stderr).trim());
    }
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

/// The most tasks in an array, by the output of `scontrol show config`.
fn array_limit(config: &str) -> usize {
    let setting = |name: &str| {
        let value = config.split_once(name)?.1.trim_start_matches([' ', '=']);
        value.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    };
    setting("MaxArraySize")
        .unwrap_or(ARRAY_LIMIT)
        .min(setting("max_array_tasks").unwrap_or(usize::MAX))
}

impl Slurm<'_> {
    /// Submits a task for each case, in as many arrays as the site's limit makes necessary. If the
    /// site takes only some of the arrays, the rest wait for the next round.
    pub fn submit(&self, cases: &[CaseId]) -> anyhow::Result<()> {
        let limit = array_limit(
            &ask(Command::new("scontrol").args(["show", "config"])).unwrap_or_default(),
        );
        if limit == 0 {
            bail!("this site has switched job arrays off");
        }
        folder::write(&self.folder.file(Subfolder::Slurm, "job.sh"), SCRIPT.as_bytes())?;
        for (index, cases) in cases.chunks(limit).enumerate() {
            match self.submit_array(cases) {
                Err(error) if index > 0 => {
                    (self.folder.tell)(&format!(
                        "warning: {error:#}. The other pieces wait for the next round."
                    ));
                    break;
                }
                submitted => submitted?,
            }
        }
        Ok(())
    }

    fn submit_array(&self, cases: &[CaseId]) -> anyhow::Result<()> {
        let (home, name) = (fs::canonicalize(&self.folder.path)?, folder::own_name(cases[0]));
        let list: String = cases.iter().map(|case| format!("work/{case:06}.json\n")).collect();
        folder::write(
            &self.folder.file(Subfolder::Slurm, &format!("{name}.list")),
            list.as_bytes(),
        )?;
        // Slurm reads the whole name of the log as a pattern.
        let logs =
            format!("--output={}/slurm/%A_%a.log", home.to_string_lossy().replace('%', "%%"));
        let printed = ask(Command::new("sbatch")
            .arg(logs)
            .args(self.options)
            .args(["--parsable", &format!("--array=0-{}", cases.len() - 1), "--chdir"])
            .args([&home, &home.join("slurm/job.sh")])
            .args(self.program)
            .args(["cluster", "work", &format!("slurm/{name}.list")])
            .args(&self.worker_options))?;
        let job =
            printed.lines().find_map(|line| line.split(';').next()?.trim().parse::<u64>().ok());
        let job =
            job.with_context(|| format!("`sbatch` named no job, but said: {}", printed.trim()))?;
        folder::write(&self.folder.file(Subfolder::Slurm, &format!("{job}.job")), b"")
    }

    /// The arrays that were submitted from this folder and have not been seen to end, with their marks.
    fn jobs(&self) -> anyhow::Result<Vec<(String, PathBuf)>> {
        let job = |path: PathBuf| {
            let number: u64 = path.file_name()?.to_str()?.strip_suffix(".job")?.parse().ok()?;
            Some((number.to_string(), path))
        };
        Ok(self.folder.files(Subfolder::Slurm)?.into_iter().filter_map(job).collect())
    }

    /// How many of the folder's tasks are running or waiting. Arrays that have ended are forgotten.
    pub fn unfinished(&self) -> anyhow::Result<usize> {
        let jobs = self.jobs()?;
        if jobs.is_empty() {
            return Ok(0);
        }
        // Asking for jobs by number fails once Slurm has forgotten them.
        let mut squeue = Command::new("squeue");
        let filters =
            env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"SQUEUE_"));
        filters.for_each(|(name, _)| _ = squeue.env_remove(name));
        let queue = ask(squeue.args(["--me", "--all", "--noheader", "--array", "--format=%F"]))?;
        let mut total = 0;
        for (job, mark) in jobs {
            match queue.lines().filter(|line| line.trim() == job).count() {
                0 => folder::remove(&mark)?,
                tasks => total += tasks,
            }
        }
        Ok(total)
    }

    /// Cancels all of the folder's tasks.
    pub fn cancel(&self) -> anyhow::Result<()> {
        // Only those in the queue: Slurm may have given an old number to somebody else.
        if self.unfinished()? > 0 {
            ask(Command::new("scancel").args(self.jobs()?.iter().map(|job| &job.0)))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tighter_of_the_two_array_limits_counts() {
        assert_eq!(array_limit(""), 1001);
        assert_eq!(array_limit("MailProg = x\nMaxArraySize            = 40\n"), 40);
        assert_eq!(
            array_limit("MaxArraySize = 40\nSchedulerParameters = defer,max_array_tasks=7,x=1"),
            7
        );
    }
}
