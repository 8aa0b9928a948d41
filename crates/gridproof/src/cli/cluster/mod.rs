//! `gridproof cluster`: one solve over many machines, which share only a folder.
//!
//! The [`plan`] takes the question by cases. [`split`] writes a work file for each case that is worth
//! solving now, [`work`] solves one, and [`merge`] takes the results in. [`run`] repeats the three,
//! with [`slurm`] to start the workers. `docs/cluster.md` is the manual.

mod assembly;
mod facts;
mod folder;
mod merge;
mod plan;
mod run;
mod slurm;
mod split;
mod work;

use std::{
    io::{self, Write},
    path::PathBuf,
    time::Duration,
};

use clap::ValueHint;
use gridproof::Monitor;
use rules::{Asks, InputError, Position};

use self::{folder::Folder, plan::Plan};
use crate::{
    Exit,
    options::{self, Rules},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    step: Step,
}

#[derive(clap::Subcommand)]
enum Step {
    /// Split, submit to Slurm and merge, until the question is solved
    Run(run::Args),
    /// Write the work files of the next round, and print their names
    Split(Splitting),
    /// Solve one work file, and write its result
    Work(work::Args),
    /// Take in the results, and print the answer if it is known
    Merge {
        #[command(flatten)]
        place: Place,
    },
}

/// The folder, and where its results go.
#[derive(clap::Args)]
struct Place {
    /// The folder of this solve, which every machine must see under this name
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    dir: PathBuf,
    /// Have each piece proved, and merge the proofs into FILE [default: DIR/answer.proof]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[expect(clippy::option_option, reason = "this is how clap takes an optional value")]
    proof: Option<Option<PathBuf>>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// The question, and how to split it.
#[derive(clap::Args)]
struct Splitting {
    /// The game, as for `solve` [default: carry on with the folder's question]
    game: Option<String>,
    /// Its boards, as for `solve`
    #[arg(value_name = "BOARD")]
    boards: Vec<String>,
    /// Play these moves first
    #[arg(long, requires = "game")]
    moves: Vec<String>,
    /// Also find the nimber of an impartial placement game
    #[arg(long, requires = "game")]
    value: bool,
    #[command(flatten)]
    place: Place,
    /// How many pieces to split into
    #[arg(long, value_name = "N", default_value = "64", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    ways: u32,
    /// How long a piece is searched before it is split again
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = options::time)]
    slice: Duration,
    #[command(flatten)]
    rules: Rules,
}

impl Splitting {
    /// The folder, locked, and its plan, which is begun if there is none.
    fn open(&self) -> anyhow::Result<(Folder, Plan)> {
        let Some(game) = &self.game else { return self.place.open() };
        let position =
            notation::read(&self.rules.setup(game, &self.boards, &self.moves)?)?.position;
        position.game().admit(Asks { value: self.value, ..Asks::default() })?;
        if self.value && !matches!(&position, Position::Placement(it) if !it.ruleset.partisan) {
            let cause = "a cluster finds only the nimbers of impartial placement games";
            return Err(InputError::new(
                "--value",
                cause,
                "cluster run cram 6x7 --value --dir 6x7",
            )
            .into());
        }
        let is_provable =
            matches!(&position, Position::Placement(it) if !it.misere && !it.proviso.binds());
        if self.value && self.place.proof.is_some() && !is_provable {
            let cause = "no proof shows a nimber in misère play or under a proviso";
            return Err(
                InputError::new("--proof", cause, "the same command without --value").into()
            );
        }
        let new = Plan::new(&position, self.value, self.place.proof.is_some());
        let folder = Folder::create(&self.place.dir)?;
        let mut plan = folder.plan()?.unwrap_or_else(|| new.clone());
        if (&plan.question, plan.value) != (&new.question, new.value) {
            let cause = format!("it holds another solve, of `{}`", plan.title());
            return Err(InputError::new("--dir", cause, "a new folder").into());
        }
        self.place.direct(&mut plan)?;
        folder.save(&plan)?;
        Ok((folder, plan))
    }
}

impl Place {
    /// The folder, locked, and the plan that it must have.
    fn open(&self) -> anyhow::Result<(Folder, Plan)> {
        let missing = || {
            InputError::new("--dir", "no solve was begun there", "cluster split cram 6x7 --dir 6x7")
        };
        let folder = Folder::existing(&self.dir)?.ok_or_else(missing)?;
        let mut plan = folder.plan()?.ok_or_else(missing)?;
        self.direct(&mut plan)?;
        Ok((folder, plan))
    }

    /// Tells `plan` where its proof goes.
    fn direct(&self, plan: &mut Plan) -> anyhow::Result<()> {
        if self.proof.is_some() && !plan.proof {
            let cause = "the folder's solve was begun without proofs";
            return Err(
                InputError::new("--proof", cause, "the same command with a new --dir").into()
            );
        }
        if let Some(Some(path)) = &self.proof {
            crate::files::Output::new(path)?;
            plan.proof_file = Some(std::path::absolute(path)?);
        }
        Ok(())
    }
}

pub fn run(args: &Args, monitor: &Monitor) -> anyhow::Result<Exit> {
    match &args.step {
        Step::Run(args) => run::run(args, monitor),
        Step::Work(args) => work::run(args, monitor),
        Step::Split(args) => {
            let (folder, mut plan) = args.open()?;
            merge::take_results(&folder, &mut plan, monitor)?;
            let cases = split::next_round(&folder, &mut plan, args.ways as usize, args.slice)?;
            if let Some(obstacle) = merge::announce_obstacle(&folder, &mut plan)? {
                eprintln!("{obstacle}");
                return Ok(Exit::Unknown);
            }
            let paths: Vec<_> = cases.into_iter().map(|case| folder.work_file(case)).collect();
            match args.place.json {
                true => writeln!(io::stdout(), "{}", serde_json::to_string(&paths)?)?,
                false => paths
                    .iter()
                    .try_for_each(|path| writeln!(io::stdout(), "{}", path.display()))?,
            }
            Ok(Exit::Answered)
        }
        Step::Merge { place } => {
            let (folder, mut plan) = place.open()?;
            merge::take_results(&folder, &mut plan, monitor)?;
            merge::conclude(&folder, &mut plan, place.json)
        }
    }
}
