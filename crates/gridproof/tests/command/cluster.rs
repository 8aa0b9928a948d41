//! The cluster's three steps, with no scheduler. `.ci/slurm` tests `cluster run`.

use std::fs;

use engine::search::journal::{seal, unseal};
use serde_json::Value;

use crate::Scratch;

/// Writes a round's work files, and returns their names.
fn split(scratch: &Scratch, options: &str) -> Vec<String> {
    let split = scratch.run(&format!("cluster split {options} --dir d"));
    assert_eq!(split.status, 0, "{}", split.err);
    split.out.lines().map(Into::into).collect()
}

fn work(scratch: &Scratch, file: &str) -> i32 {
    scratch.run(&format!("cluster work {file} --threads 1")).status
}

/// Runs rounds until the answer is known.
fn finish(scratch: &Scratch) -> Value {
    for _ in 0..40 {
        split(scratch, "--ways 4").iter().for_each(|file| assert_eq!(work(scratch, file), 0));
        let merged = scratch.run("cluster merge --dir d --json");
        if merged.status == 0 {
            return merged.json();
        }
        assert_eq!(merged.status, 3, "{}", merged.err);
    }
    panic!("the rounds do not end");
}

/// Begins a solve whose first workers had no time, so that it is split however easy it is.
fn begin_split(scratch: &Scratch, question: &str) {
    for file in split(scratch, &format!("{question} --ways 1 --slice 0s")) {
        assert_eq!(work(scratch, &file), 3, "{question}");
    }
}

#[test]
fn the_pieces_agree_with_one_search_and_merge_into_a_proof() {
    for question in [
        "cram 3x5 --value",
        "cram 3x4 --misere",
        "cram 4x4 --no-echo",
        "cram 3x3 2x3",
        "domineering 4x5",
        "domineering ....|.#..|....|.... --first horizontal",
        "animal 3x3 --shape row3",
        "animal 4x4 --shape elly --weak",
        "quadraphage 4x5 --piece king --quads 1",
        "quadraphage 4x4 --piece duke --quads 2 --first runner",
        "pentominoes 4x4 --pieces LPT",
    ] {
        let scratch = Scratch::new();
        begin_split(&scratch, &format!("{question} --proof"));
        let (merged, alone) =
            (finish(&scratch), scratch.run(&format!("solve {question} --json")).json());
        let checked = scratch.run("check d/answer.proof --json").json();
        assert_eq!([&merged["winner"], &checked["winner"]], [&alone["winner"]; 2], "{question}");
        assert_eq!([&merged["nimber"], &checked["nimber"]], [&alone["nimber"]; 2], "{question}");
        assert!(checked["summary"].as_str().unwrap().contains("cases"), "{question}");
    }
}

#[test]
fn a_piece_that_is_reached_by_two_lines_counts_for_both() {
    let scratch = Scratch::new();
    begin_split(&scratch, "cram 3x4 --value --proof");
    for file in split(&scratch, "--ways 1 --slice 0s") {
        work(&scratch, &file);
    }
    assert_eq!(
        [&finish(&scratch)["nimber"], &scratch.run("check d/answer.proof --json").json()["nimber"]],
        [1; 2]
    );

    let plan: Value =
        serde_json::from_slice(&fs::read(scratch.path("d/plan.json")).unwrap()).unwrap();
    let cases = plan["cases"].as_array().unwrap();
    let branches = cases.iter().flat_map(|case| case["branches"].as_array().unwrap());
    let is_tree = branches.filter(|it| it["to"]["case"].is_u64()).count() < cases.len();
    assert!(!is_tree);
}

#[test]
fn a_game_that_cannot_be_split_is_one_job_that_carries_on() {
    let scratch = Scratch::new();
    begin_split(&scratch, "dots-and-boxes 2x3 --proof p");
    assert_eq!(split(&scratch, "").len(), 1);
    let score = scratch.run("solve dots-and-boxes 2x3 --json").json()["score"].clone();
    assert_eq!(
        [&finish(&scratch)["score"], &scratch.run("check p --json").json()["score"]],
        [&score; 2]
    );
}

#[test]
fn faulty_workers_cost_time_but_not_the_answer() {
    let scratch = Scratch::new();
    begin_split(&scratch, "cram 3x5 --value --proof");
    let files = split(&scratch, "");
    files.iter().chain(&files[..1]).for_each(|file| assert_eq!(work(&scratch, file), 0));
    // The first came twice. The next is cut short, the next lies, and the next has another's proof.
    let results = scratch.files("d/results");
    let opened = |index: usize| unseal(&fs::read(&results[index]).unwrap()).unwrap();
    fs::write(&results[2], &fs::read(&results[2]).unwrap()[..60]).unwrap();
    fs::write(
        &results[3],
        seal(&opened(3).0.replace(r#""nimber":"#, r#""nimber":1"#), &opened(3).1),
    )
    .unwrap();
    fs::write(&results[4], seal(&opened(4).0, &opened(0).1)).unwrap();
    let merged = scratch.run("cluster merge --dir d");
    assert_eq!(merged.status, 3);
    for words in ["cut short", "shows something else", "of another position"] {
        assert_eq!(merged.err.matches(words).count(), 1, "{}", merged.err);
    }
    assert_eq!(split(&scratch, ""), files[1..4]);
    assert_eq!(finish(&scratch)["nimber"], 1);

    fs::copy(&scratch.files("d/proofs")[0], &scratch.files("d/proofs")[1]).unwrap();
    let merged = scratch.run("cluster merge --dir d");
    assert_eq!((merged.status, merged.out.as_str()), (1, ""));
    assert_eq!(
        [&finish(&scratch)["nimber"], &scratch.run("check d/answer.proof --json").json()["nimber"]],
        [1; 2]
    );
}

#[test]
fn a_workers_move_is_not_believed_where_there_is_a_proof() {
    let scratch = Scratch::new();
    work(&scratch, &split(&scratch, "cram 1x4 --proof --ways 1")[0]);
    let result = &scratch.files("d/results")[0];
    let (report, proof) = unseal(&fs::read(result).unwrap()).unwrap();
    assert!(report.contains("b1-c1"));
    fs::write(result, seal(&report.replace("b1-c1", "a1-b1"), &proof)).unwrap();
    assert_eq!(finish(&scratch)["best_move"], "b1-c1");
}

#[test]
fn a_piece_that_ran_out_of_memory_is_offered_again() {
    let (scratch, question) = (Scratch::new(), "quadraphage 7x7 --piece king --quads 1 --scoring");
    let file = &split(&scratch, question)[0];
    assert_eq!(scratch.run(&format!("cluster work {file} --memory 1MB")).status, 3);
    let stuck = scratch.run("cluster split --dir d");
    assert!(stuck.status == 3 && stuck.err.contains("raise --memory"), "{}", stuck.err);
    assert_eq!(finish(&scratch)["score"], 10);
}

#[test]
fn misere_nimbers_are_the_mex_of_the_pieces() {
    let scratch = Scratch::new();
    begin_split(&scratch, "cram 3x3 --misere --value");
    assert_eq!(finish(&scratch)["nimber"], 1);
}

#[test]
fn work_that_is_no_longer_needed_is_dropped() {
    let scratch = Scratch::new();
    begin_split(&scratch, "cram 3x3");
    // The second player wins, so the hoped-for first move fails, and is then split in turn.
    for file in split(&scratch, "--slice 0s") {
        work(&scratch, &file);
    }
    let files = split(&scratch, "");
    let mut left = files.iter();
    while scratch.path(files.last().unwrap()).exists() {
        work(&scratch, left.next().unwrap());
        scratch.run("cluster merge --dir d");
    }
    let dropped = scratch.run(&format!("cluster work {}", left.next().unwrap()));
    assert!(dropped.status == 0 && dropped.err.contains("no longer needed"), "{}", dropped.err);
    assert_eq!(finish(&scratch)["winner"], "second");
}

#[test]
fn a_later_round_starts_from_what_earlier_ones_settled() {
    let nodes = |shares: bool| {
        let scratch = Scratch::new();
        begin_split(&scratch, "cram 5x6 --value");
        let files = split(&scratch, "--ways 1");
        files[1..4].iter().for_each(|file| assert_eq!(work(&scratch, file), 0));
        let total =
            || scratch.run("cluster merge --dir d --json").json()["nodes"].as_u64().unwrap();
        let before = total();
        split(&scratch, "");
        if !shares {
            fs::remove_file(scratch.path("d/facts/pool.facts")).unwrap();
        }
        work(&scratch, &files[4]);
        total() - before
    };
    assert!(nodes(true) < nodes(false));
}

#[test]
fn a_folder_keeps_to_its_own_question_and_format() {
    let scratch = Scratch::new();
    split(&scratch, "cram 3x5");
    fs::create_dir_all(scratch.path("mine/work")).unwrap();
    fs::write(scratch.path("mine/work/1.txt"), "notes").unwrap();
    for (line, words) in [
        ("split cram 3x6 --dir d", "another solve, of `cram 3x5`"),
        ("merge --dir d --proof", "without proofs"),
        ("merge --dir nowhere", "no solve was begun"),
        ("split cram 3x5 --dir mine", "no part of a solve"),
        ("split domineering 3x3 --value --dir e", "only the nimbers"),
        ("split cram 3x3 --misere --value --proof --dir e", "no proof shows a nimber"),
        ("work d/plan.json", "it is damaged"),
    ] {
        let refused = scratch.run(&format!("cluster {line}"));
        assert!(refused.status == 2 && refused.err.contains(words), "{line}: {}", refused.err);
    }
    let plan = fs::read_to_string(scratch.path("d/plan.json")).unwrap();
    fs::write(scratch.path("d/plan.json"), plan.replace(r#""format":1"#, r#""format":2"#)).unwrap();
    assert!(scratch.run("cluster merge --dir d").err.contains("from a newer gridproof"));
    fs::write(scratch.path("d/plan.json"), plan.replace("3x5", "3x7")).unwrap();
    assert!(scratch.run("cluster merge --dir d").err.contains("it is damaged"));
}

#[test]
fn a_folder_of_format_1_carries_on() {
    let scratch = Scratch::with_sample("cluster-1");
    let waiting = scratch.files("d/work");
    assert_eq!(work(&scratch, waiting.last().unwrap().to_str().unwrap()), 0);
    let merged = scratch.run("cluster merge --dir d --json");
    assert_eq!(merged.err, "");
    assert!(scratch.files("d/work").len() < waiting.len() - 1);
    assert_eq!(
        [&finish(&scratch)["nimber"], &scratch.run("check d/answer.proof --json").json()["nimber"]],
        [4; 2]
    );
}

#[test]
fn a_worker_that_is_stopped_early_leaves_its_piece_whole() {
    let dir = tempfile::tempdir().unwrap();
    let question = "cram 9x9".parse().unwrap();
    let mut cluster = gridproof::cluster::Cluster::begin(dir.path(), &question).unwrap().ways(1);
    let files = cluster.split().unwrap();
    let monitor = gridproof::Monitor::default();
    monitor.cancel();
    let limits = gridproof::Limits::default().threads(1).monitor(&monitor);
    gridproof::cluster::work(&files[0], &limits, |_| {}).unwrap();
    assert!(cluster.merge().unwrap().nodes > 0, "the result was not taken in");
    assert_eq!(cluster.split().unwrap(), files);
}
