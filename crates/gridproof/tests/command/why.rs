//! `--analyse`, `--explain` and `puzzles`.

use gridproof::{Game, Limits, Outcome, Question, Winner, solve};
use serde_json::{Value, json};

use crate::{Scratch, run};

fn answer(line: &str) -> Value {
    run(line, &["--json"], b"").json()
}

fn texts(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect()
}

#[test]
fn an_analysis_tells_the_one_draw_from_the_seven_losses() {
    let found = answer("solve animal O..|...|... --shape row3 --analyze");
    let moves = found["moves"].as_array().unwrap();
    let kept = Vec::from_iter(moves.iter().filter(|it| it["outcome"] != "loss"));
    assert_eq!((moves.len(), kept), (8, vec![&json!({"move": "b2", "outcome": "draw"})]));
    assert_eq!((&found["to_move"], &found["question"]["shape"]), (&json!("X"), &json!("row3")));

    let valued = answer("solve domineering 2x2 --first left --analyse --value");
    let expected =
        json!({"move": "a1-a2", "outcome": "win", "value": "1", "temperature": "-1", "mean": "1"});
    assert_eq!(valued["moves"][0], expected);
    assert_eq!(answer("solve dots-and-boxes 1x1 --analyse")["moves"][0]["score"], -1);
}

#[test]
fn a_main_line_is_legal_and_ends_with_the_winner() {
    for line in [
        "cram 6x6",
        "cram 2x3 3x3 --misere",
        "domineering 4x5 --first horizontal",
        "tic-tac-toe 3x3",
        "animal infinite --shape el --weak",
        "quadraphage 8x8 --piece duke",
        "dots-and-boxes 2x2",
    ] {
        let found = answer(&format!("solve {line} --explain"));
        let question: Question = line.parse().unwrap();
        let game = Game::new(&question.moves(texts(&found["line"]).join(" "))).unwrap();
        assert_eq!(game.result().map(|it| it.to_string()).unwrap(), found["winner"], "{line}");
        assert!(!texts(&found["why"]).is_empty(), "{line}");
    }
    let blocked = answer("solve animal infinite --shape fatty --weak --explain");
    assert!(blocked["status"] == "solved" && blocked.get("line").is_none(), "{blocked}");
}

#[test]
fn each_puzzle_has_one_quickest_win_and_depends_on_the_seed_alone() {
    for (game, turns) in
        [("domineering 4x4", 2), ("cram 4x4 --misere", 2), ("animal 4x4 --shape elly", 3)]
    {
        let line = format!("puzzles {game} --win-in {turns} --count 3 --seed 5");
        let puzzles = answer(&line);
        assert_eq!(
            (puzzles.as_array().unwrap().len(), &puzzles),
            (3, &answer(&format!("{line} --threads 1")))
        );
        for puzzle in puzzles.as_array().unwrap() {
            let question = Question::new("").with_arguments(texts(&puzzle["args"])).unwrap();
            let found = solve(&question.clone().shortest().analyse(), &Limits::default()).unwrap();
            let moves = found.moves.unwrap();
            let quick =
                moves.iter().filter(|it| it.outcome == Outcome::Win && it.length < Some(turns));
            assert_eq!(
                Vec::from_iter(quick.map(|it| it.step.to_string())),
                [puzzle["solution"].as_str().unwrap()]
            );
            let played = Game::new(&question.moves(texts(&puzzle["line"]).join(" "))).unwrap();
            assert_eq!(
                (found.length, played.result()),
                (Some(turns), found.to_move.map(Winner::from))
            );
        }
    }
    let scratch = Scratch::new();
    let few = scratch.run("puzzles cram 2x2 --win-in 3 -o sheet.svg --answers answers.tex");
    assert!(few.status == 3 && few.err.contains("Found 0 of 6"), "{}", few.err);
    assert_eq!((scratch.files("").len(), scratch.run("puzzles dots-and-boxes 2x2").status), (2, 2));
}
