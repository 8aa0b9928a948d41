//! `gridproof animals`: Harary's classification.

use std::path::{Path, PathBuf};

use clap::ValueHint;
use indicatif::DecimalBytes;

use super::{
    check::not_accepted,
    exit::Exit,
    print::{report, say},
    progress,
    resources::Search,
};
use crate::{
    Animals, Limits, Monitor,
    output::{Output, make_folder},
    words::flag,
};

#[derive(clap::Args)]
pub struct Args {
    /// Check a proof of each result, and write them all to this folder
    #[arg(long, alias = "proof", value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    proofs: Option<PathBuf>,
    #[command(flatten)]
    search: Search,
}

pub fn run(args: &Args, monitor: &Monitor) -> anyhow::Result<Exit> {
    args.proofs.as_deref().map(make_folder).transpose()?;
    let limits = args.search.limits(monitor);
    let classify = if args.proofs.is_some() { Animals::prove } else { Animals::derive };
    let animals = progress::during("Classifying", monitor, || classify(&limits)).worded(flag);
    // Each of the two results is delivered even if the other cannot be.
    let written = args.proofs.as_deref().map_or(Ok((Exit::Answered, None)), |folder| {
        progress::during("Checking", monitor, || write(&animals, folder, &limits))
    });
    report(&animals, args.search.json)?;
    let (exit, message) = written?;
    message.into_iter().for_each(say);
    Ok(exit.and(animals.status().into()))
}

/// Checks and writes each proof, and says how that went.
fn write(
    animals: &Animals,
    folder: &Path,
    limits: &Limits,
) -> anyhow::Result<(Exit, Option<String>)> {
    for (name, proof) in animals.proofs() {
        if let Err(rejection) = crate::check(proof, limits) {
            let exit = if rejection.gave_up() { Exit::Unknown } else { Exit::Failed };
            return Ok((exit, Some(not_accepted(Path::new(name), &rejection))));
        }
        Output::new(&folder.join(format!("{name}.proof")))?.write(proof)?;
    }
    let sizes = || animals.proofs().map(|(name, proof)| (proof.len() as u64, name));
    let summary = sizes().max().map(|(most, largest)| {
        format!(
            "Checked and wrote {} proofs in {} ({}; the largest is {largest}, {}).",
            sizes().count(),
            folder.display(),
            DecimalBytes(sizes().map(|(size, _)| size).sum()),
            DecimalBytes(most)
        )
    });
    Ok((Exit::Answered, summary))
}
