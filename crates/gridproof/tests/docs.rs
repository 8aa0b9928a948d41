//! The commands in the manual print what it says that they print.

use std::{env, fs, path::Path};

#[test]
fn the_examples_in_the_manual_hold() {
    // The examples write files, so they run in a scratch folder.
    let scratch = tempfile::tempdir().unwrap();
    let root = fs::canonicalize(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")).unwrap();
    env::set_current_dir(&scratch).unwrap();
    trycmd::TestCases::new()
        .register_bin("gridproof", Path::new(env!("CARGO_BIN_EXE_gridproof")))
        .env("GRIDPROOF_STORE", "off")
        .case(root.join("README.md"))
        .case(root.join("docs/**/*.md"))
        .run();
}
