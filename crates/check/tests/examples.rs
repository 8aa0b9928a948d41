//! `gridproof-check` accepts each text of `examples/accept`, and rejects each of `examples/reject`
//! for the reason that `examples/reasons.txt` gives.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value;

fn texts(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/examples").join(folder);
    let mut paths = Vec::from_iter(fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()));
    paths.sort();
    paths
}

fn run(arguments: &[&Path]) -> (Option<i32>, Value) {
    let done =
        Command::new(env!("CARGO_BIN_EXE_gridproof-check")).args(arguments).output().unwrap();
    (done.status.code(), serde_json::from_slice(&done.stdout).unwrap_or_default())
}

/// Puts a text in its container, and checks that with these further arguments.
fn check(text: &Path, more: &[&Path]) -> (Option<i32>, Value) {
    let name = format!("{}-{}.proof", text.file_stem().unwrap().display(), more.len());
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let frame = zstd::encode_all(fs::File::open(text).unwrap(), 1).unwrap();
    fs::write(&path, [b"gridproof proof 2\n", &frame[..]].concat()).unwrap();
    run(&[&[&*path], more].concat())
}

#[test]
fn each_true_example_is_accepted_with_its_claim() {
    for text in texts("accept") {
        let (status, report) = check(&text, &[]);
        assert_eq!(status, Some(0), "{}: {report}", text.display());
        let header = fs::read_to_string(&text).unwrap();
        let header: Value = serde_json::from_str(header.lines().next().unwrap()).unwrap();
        assert_eq!(report["claim"], header["claim"], "{}", text.display());
    }
}

#[test]
fn each_false_example_is_rejected_for_its_reason() {
    let reason = |text: &PathBuf| {
        let (status, report) = check(text, &[]);
        assert_eq!(status, Some(1), "{}: {report}", text.display());
        let [place, reason] = ["place", "reason"].map(|field| report[field].as_str().unwrap());
        format!("{}: {place}: {reason}\n", text.file_stem().unwrap().display())
    };
    let reasons = String::from_iter(texts("reject").iter().map(reason));
    assert!(reasons == include_str!("examples/reasons.txt"), "\n{reasons}");
}

#[test]
fn a_limit_and_bad_arguments_have_statuses_of_their_own() {
    let text = &texts("accept")[0];
    assert_eq!(check(text, &[Path::new("0")]).0, Some(3));
    assert_eq!(check(text, &[Path::new("1"), Path::new("2")]).0, Some(2));
    assert_eq!(run(&[Path::new("no such file")]).0, Some(2));
}
