//! The commands in the manual print what it says that they print, and its links hold.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

fn root() -> PathBuf {
    fs::canonicalize(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")).unwrap()
}

#[test]
fn the_examples_in_the_manual_hold() {
    // The examples write files, so they run in a scratch folder.
    let scratch = tempfile::tempdir().unwrap();
    env::set_current_dir(&scratch).unwrap();
    trycmd::TestCases::new()
        .register_bin("gridproof", Path::new(env!("CARGO_BIN_EXE_gridproof")))
        .env("GRIDPROOF_STORE", "off")
        .case(root().join("README.md"))
        .case(root().join("docs/**/*.md"))
        .run();
}

/// The anchor that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
    words.chars().filter(|&c| c.is_alphanumeric() || c == '-').collect()
}

fn files(path: PathBuf, extension: &str) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(folder) => folder.flat_map(|entry| files(entry.unwrap().path(), extension)).collect(),
        Err(_) => {
            Vec::from_iter(path.extension().is_some_and(|it| it == extension).then_some(path))
        }
    }
}

#[test]
fn every_link_leads_somewhere() {
    let mut broken = Vec::new();
    for page in ["README.md", "docs"].into_iter().flat_map(|name| files(root().join(name), "md")) {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, place) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_place = |text: String| {
                text.lines().any(|line| line.starts_with('#') && anchor(line) == place)
            };
            if !(target.exists()
                && (place.is_empty() || fs::read_to_string(target).is_ok_and(has_place)))
            {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

/// So whatever the command line does, a program can.
#[test]
fn the_command_line_reaches_no_internal_crate() {
    for file in files(root().join("crates/gridproof/src/cli"), "rs") {
        let text = fs::read_to_string(&file).unwrap();
        let paths = text.split(|c: char| !(c.is_alphanumeric() || "_:".contains(c)));
        let mut starts = paths.filter_map(|path| Some(path.split_once("::")?.0));
        let internal = ["engine", "notation", "proof", "rules", "values"];
        assert!(
            !starts.any(|start| internal.contains(&start)) && !text.contains("use play::"),
            "{file:?}"
        );
    }
}
