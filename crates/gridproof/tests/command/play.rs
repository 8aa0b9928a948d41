use crate::run;

fn play(line: &str, input: &[u8]) -> String {
    let run = run(&format!("play {line} --threads 1 --time-limit 10m"), &[], input);
    assert_eq!(run.status, 0, "{}", run.err);
    run.out
}

#[test]
fn a_game_is_played_through_a_pipe() {
    let out = play("cram 2x2", b"\xef\xbb\xbfA1 b1\r\n");
    assert!(out.contains("The second player plays a2-b2 (solved: it wins)."), "{out}");
    assert!(out.ends_with("whoever moved last wins: the second player wins.\n"), "{out}");
}

#[test]
fn an_illegal_move_says_why_and_asks_again() {
    let out = play("domineering 2x2", b"a1-b1\nz9-z8\n\xff\n\na1-a2\n");
    assert!(out.contains("it is Vertical's turn") && out.contains("off the 2x2 board"), "{out}");
    assert_eq!((out.matches("Illegal move").count(), out.matches("vertical> ").count()), (3, 5));
    assert!(out.ends_with("Vertical wins.\n"), "{out}");
}

#[test]
fn hint_undo_and_quit() {
    let out = play("nim 3,4,5", b"undo\nhint\n2:1\nundo\nHINT\nquit\n1:1\n");
    assert_eq!(out.matches("Try 1:2 (solved: it wins).").count(), 2, "{out}");
    assert!(out.contains("You have no move to take back.") && out.ends_with("> quit\n"), "{out}");
}

#[test]
fn either_side_or_both_can_be_taken() {
    assert!(play("animal 3x3 --shape el --as x", b"").contains("O plays"));
    assert!(play("nim 1,1 --as second", b"").contains("every move loses"));
    assert!(play("nim 1,1 --as both", b"1:1\n2:1\n").ends_with("the second player wins.\n"));
    let refused = run("play cram 3x3 --as runner", &[], b"");
    assert!(refused.status == 2 && refused.err.contains("--as"), "{}", refused.err);
}

#[test]
fn a_proof_plays_its_own_game_only() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("2x4.proof");
    let file = [path.to_str().unwrap()];
    assert_eq!(run("solve domineering 2x4 --proof", &file, b"").status, 0);
    for game in ["", "domineering 2x4", "domineering 2x4 --as vertical"] {
        let out = run(&format!("play {game} --proof"), &file, b"b1-b2\na1-a2\n").out;
        assert!(out.contains("(from the proof)") && out.ends_with("Horizontal wins.\n"), "{out}");
    }
    for (game, cause) in
        [("domineering 2x5", "another position"), ("--as horizontal", "plays Horizontal")]
    {
        let refused = run(&format!("play {game} --proof"), &file, b"");
        assert!(refused.status == 2 && refused.err.contains(cause), "{}", refused.err);
    }
    std::fs::write(&path, "no proof").unwrap();
    assert_eq!(run("play --proof", &file, b"").status, 1);
}
