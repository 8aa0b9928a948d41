//! What was written against the first release still works: its flags, JSON, exit codes and routes,
//! as `samples/interface-1` records them, and a program that uses all of its library.

use std::{collections::HashSet, error::Error, time::Duration};

use gridproof::{
    Animals, Answer, InputError, Limits, Monitor, Player, Proof, Question, Rejection, Solver,
    Status, Store, StoreEntry, StoreError, Strategy, Winner, check, solve,
};
use serde_json::Value;

use crate::{Scratch, client::Server, run};

/// Whether `now` has all that `then` had. A `*` stands for anything, and a list for its beginning.
fn extends(now: &Value, then: &Value) -> bool {
    match then {
        Value::String(text) if text == "*" => true,
        Value::Object(fields) => {
            fields.iter().all(|(name, it)| now.get(name).is_some_and(|now| extends(now, it)))
        }
        Value::Array(items) => {
            now.as_array().is_some_and(|now| now.len().min(3) == items.len() || items.len() == 1)
                && items.iter().enumerate().all(|(at, it)| extends(&now[at], it))
        }
        _ => now == then,
    }
}

fn records(text: &str) -> impl Iterator<Item = Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap())
}

#[test]
fn every_flag_is_still_there() {
    for line in include_str!("../samples/interface-1/flags.txt").lines() {
        let (command, flags) = line.split_once(':').unwrap();
        let help = run(command, &["--help"], b"").out;
        let words: HashSet<_> = help.split([' ', ',', '\n']).collect();
        assert!(
            !help.is_empty() && flags.split_whitespace().all(|flag| words.contains(flag)),
            "{line}\n{help}"
        );
    }
}

#[test]
fn commands_give_the_same_status_and_fields() {
    let scratch = Scratch::new();
    for then in records(include_str!("../samples/interface-1/commands.jsonl")) {
        let mut command = scratch.command(then["line"].as_str().unwrap());
        let now = crate::Run::of(command.env("GRIDPROOF_STORE", "off"), b"");
        assert_eq!(now.status, then["status"], "{then}\n{}", now.err);
        assert!(
            then["json"].is_null() || extends(&now.json(), &then["json"]),
            "{then}\n{}",
            now.out
        );
    }
}

#[test]
fn routes_give_the_same_status_and_fields() {
    let server = Server::start();
    for then in records(include_str!("../samples/interface-1/routes.jsonl")) {
        let now = match (then["route"].as_str().unwrap(), &then["body"]) {
            (route, Value::Null) => server.get(&format!("/api/{route}")),
            (route, body) => server.post(route, body.clone()),
        };
        let first = records(now.text()).next().unwrap();
        assert!(now.status == then["status"] && extends(&first, &then["json"]), "{then}\n{first}");
    }
}

/// Do not mend this test to suit a change: it stands for other people's programs.
#[test]
fn a_program_of_the_first_release_compiles_and_runs() -> Result<(), Box<dyn Error>> {
    fn shared<T: Send + Sync + Clone + std::fmt::Debug + 'static>() {}
    fn sent<T: Send + std::fmt::Debug + 'static>() {}
    fn error<T: Error + Send + Sync + Clone + Eq>() {}
    let _ = (
        shared::<Answer>,
        shared::<Question>,
        shared::<Limits>,
        shared::<Monitor>,
        shared::<Animals>,
    );
    let _ =
        (shared::<Store>, shared::<StoreEntry>, sent::<Solver>, sent::<Proof>, sent::<Strategy>);
    let _ = (error::<InputError>, error::<Rejection>, error::<StoreError>);

    let (folder, monitor) = (tempfile::tempdir()?, Monitor::default());
    let store = Store::at(folder.path().join("store")).on_trouble(|error| panic!("{error}"));
    let limits = Limits::default().threads(1).memory(200_000_000).time(Duration::from_secs(600));
    let limits = limits.monitor(&monitor).store(&store);

    let question =
        Question::new("domineering").board("2x3").board(String::from("2x2")).first("vertical");
    let answer =
        Solver::new(&limits).solve(&question.moves("2:a1-a2").value().shortest().all_moves())?;
    let Answer { status, reason, winner, nimber, value, temperature, mean, stops, .. } =
        answer.clone();
    assert_eq!((status, reason, nimber), (Status::Solved, None::<String>, None::<u64>));
    assert_eq!(winner, Some(Winner::Player(Player::Vertical)));
    assert_eq!([value, temperature, mean].map(Option::unwrap), ["{3|1/2}", "5/4", "7/4"]);
    assert_eq!(stops, Some(["3".to_owned(), "1/2".to_owned()]));
    let _: (Option<String>, Option<Vec<[String; 3]>>) = (answer.atomic_weight, answer.thermograph);
    let _: [Option<i64>; 3] = [answer.score, answer.score_at_least, answer.score_at_most];
    let _: ([Option<u64>; 2], u64, f64) =
        ([answer.length, answer.length_at_most], answer.nodes, answer.seconds);
    let _: (Option<String>, Vec<String>, bool) =
        (answer.best_move, answer.notes, answer.remembered);
    assert_eq!(answer.winning_moves, Some(Vec::<String>::new()));

    let ask = |game: &str, board: &str| Question::new(game).board(board);
    for (question, winner) in [
        (ask("cram", "4x4").no_echo().no_centre().misere(), "second"),
        (ask("pentominoes", "1x5").pieces("I"), "first"),
        (ask("animal", "3x3").shape("tic").torus().weak(), "X"),
        (ask("animal", "2x2").shape("fatty").avoid(), "draw"),
        (ask("quadraphage", "5x5").piece("rook").range(1).quads(4), "eater"),
        (ask("quadraphage", "5x5").leap("0,1").scoring(), "runner"),
    ] {
        assert_eq!(solve(&question, &limits)?.winner.unwrap().to_string(), winner, "{question:?}");
    }
    let refused = solve(&ask("cram", "2x2").quads(2), &limits).unwrap_err();
    assert!(
        refused.place() == "--quads"
            && !refused.cause().is_empty()
            && !refused.example().is_empty()
    );

    let file: Vec<u8> = solve(&ask("cram", "2x2").value().proof(), &limits)?.proof.unwrap();
    let proof = check(&file, &limits)?;
    assert_eq!(
        (proof.question(), proof.nimber(), proof.score()),
        ("cram 2x2".to_owned(), Some(0), None)
    );
    assert_eq!(
        (proof.winner(), proof.length(), proof.length_at_most()),
        (Some(Winner::Player(Player::Second)), None, None)
    );
    assert!(
        serde_json::to_value(&proof)?["valid"] == true
            && proof.strategy_moving_second(Player::First).is_none()
    );
    let mut second = proof.strategy(Player::Second).unwrap();
    second.opponent_plays("A1-B1")?;
    assert_eq!(second.play(), Some(String::from("a2-b2")));
    let rejection = check(&file[..20], &limits).unwrap_err();
    assert!(!rejection.gave_up() && !rejection.place().is_empty() && !rejection.cause().is_empty());

    assert_eq!(
        (store.seed(&proof)?, store.forget(99)?, store.path().ends_with("store")),
        (0, false, true)
    );
    let hard = ask("cram", "9x9");
    assert_eq!(
        solve(&hard, &limits.clone().time(Duration::from_millis(200)))?.status,
        Status::Unknown
    );
    let StoreEntry { id, title, answer, version, date, bytes, .. } =
        store.entries()?.pop().unwrap();
    let _: (u64, Option<Answer>, String, String, u64) = (id, answer, version, date, bytes);
    assert!(title == "cram 9x9" && store.clear()? > 0);

    // A cancelled monitor stops searches that start later, too.
    monitor.cancel();
    assert_eq!(solve(&hard, &limits)?.status, Status::Unknown);
    assert!(monitor.is_cancelled() && monitor.nodes() > 0);
    assert_eq!(
        [Animals::derive(&limits).status(), Animals::prove(&limits).status()],
        [Status::Unknown; 2]
    );
    assert!(
        Animals::derive(&limits)
            .proofs()
            .all(|(name, file): (&str, &[u8])| name.len() < file.len())
    );
    Ok(())
}
