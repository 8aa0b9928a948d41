//! `cluster run` beside a mock of Slurm, for what the real one in `.ci/slurm` cannot be made to say.

use std::{env, fs, os::unix::fs::PermissionsExt, process::Command};

/// Refuses arrays of over two tasks, after the controller has been away once. Runs the others at once.
const SBATCH: &str = r#"
[ -e "$SITE/away" ] || { touch "$SITE/away"; echo "Socket timed out on send/recv operation" >&2; exit 1; }
echo "sbatch $SLURM_MEM_PER_NODE $*" >>"$SITE/calls"
while [ "$1" != --chdir ]; do array=$1; shift; done
last=${array#--array=0-}
last=${last%[%]*}
[ "$last" -lt 2 ] || { echo "sbatch: error: AssocMaxSubmitJobLimit" >&2; exit 1; }
cd "$2" && shift 2
for task in $(seq 0 "$last"); do SLURM_ARRAY_TASK_ID=$task sh "$@" >/dev/null 2>&1; done
echo "$$;east"
"#;

#[test]
fn a_run_outlasts_refusals_and_follows_its_jobs_to_another_cluster() {
    let site = tempfile::tempdir().unwrap();
    let squeue = r#"echo "squeue $*" >>"$SITE/calls""#;
    for (name, script) in
        [("sbatch", SBATCH), ("squeue", squeue), ("scontrol", ""), ("scancel", "")]
    {
        fs::write(site.path().join(name), format!("#!/bin/sh\n{script}")).unwrap();
        fs::set_permissions(site.path().join(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let gridproof = |line: &str| {
        Command::new(env!("CARGO_BIN_EXE_gridproof"))
            .args(line.split(' '))
            .current_dir(&site)
            .env("PATH", format!("{}:{}", site.path().display(), env::var("PATH").unwrap()))
            .env("SITE", site.path())
            .env("SLURM_MEM_PER_NODE", "stale")
            .output()
            .unwrap()
    };
    // A first worker with no time has the question split, however easy it is.
    gridproof("cluster split cram 3x5 --value --dir d --ways 1 --slice 0s");
    gridproof("cluster work d/work/000000.json");
    let run = gridproof("cluster run --dir d --ways 8 --threads 1 --json -- --array=%3");
    let [out, err] = [run.stdout, run.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(out.contains(r#""nimber":1"#) && err.contains("Trying again in 5 s"), "{out}{err}");
    let calls = fs::read_to_string(site.path().join("calls")).unwrap();
    assert!(calls.contains("--array=0-1%3") || calls.contains("--array=0-0%3"), "{calls}");
    assert!(calls.contains("squeue --clusters=east") && !calls.contains("stale"), "{calls}");
}
