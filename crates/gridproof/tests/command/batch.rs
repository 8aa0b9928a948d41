//! `solve --batch`.

use std::{
    io::{BufRead, BufReader, Write},
    path::Path,
};

use serde_json::Value;

use crate::{Run, Scratch, command, run};

fn answers(run: &Run) -> Vec<Value> {
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_line_that_can_be_is_answered() {
    let lines = "\u{feff}# sizes\r\ncram 3x6 # Gardner's\r\n\r\ncram 0x1\rgridproof solve cram #..|... --moves \"b1-c1 a2-b2\"\r\n\
                 cram 2x2 --proof no/such/folder\ncram 2x2 --valeu\ncram 9x9 --time-limit=1ms\ncram 1x4 --threads 1 // last";
    let run = run("solve --batch - --value --json", &[], lines.as_bytes());
    let found = answers(&run);
    let field = |name: &str| Vec::from_iter(found.iter().map(|it| it[name].as_i64().unwrap_or(-1)));
    assert_eq!(field("nimber"), [4, -1, 0, -1, -1, -1, 2], "{}", run.out);
    assert_eq!(field("line"), [-1, 4, -1, 6, 7, -1, -1]);
    assert!(run.status == 2 && found[5]["status"] == "unknown");
    assert!(run.err.contains("line 4") && run.err.contains("did you mean `value`?"), "{}", run.err);
    assert_eq!(
        crate::run("solve cram --batch - --value --json", &[], b"#..#\n").json()["nimber"],
        1
    );
}

#[test]
fn a_line_is_answered_as_it_arrives_from_the_tables_of_those_before() {
    let mut child = command("solve --batch - --json --threads 1").spawn().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut nodes = |line: &str| {
        writeln!(input, "{line}").unwrap();
        serde_json::from_str::<Value>(&output.next().unwrap().unwrap()).unwrap()["nodes"]
            .as_u64()
            .unwrap()
    };
    for line in ["cram 5x5 --value", "dots-and-boxes 2x3"] {
        let (first, again) = (nodes(line), nodes(line));
        assert!(again < first / 2, "{line}: {first}, then {again}");
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_costly_answer_is_recalled_among_quick_ones() {
    let scratch = Scratch::with_sample("store-1");
    let lines = b"cram 2x2\ncram 2x3\ndomineering 6x6 --value\ncram 2x4 --proof p\n";
    let found = answers(&Run::of(&mut scratch.command("solve --batch - --json"), lines));
    assert_eq!(
        Vec::from_iter(found.iter().map(|it| it["remembered"] == true)),
        [false, false, true, false]
    );
    assert!(Path::exists(&scratch.path("p")));
}
