//! Questions as people type, paste and save them.

mod other_boards;
mod pictures;
mod shapes;
mod words;

use gridproof_notation::{Reading, read};
use rules::{InputError, Setup};

/// Reads a question such as `animal shape=el weak` on a board.
fn ask(question: &str, board: &str) -> Result<Reading, InputError> {
    let mut words = question.split(' ');
    let mut setup = Setup::new(words.next().unwrap(), board);
    for word in words {
        let (name, argument) = word.split_once('=').unwrap_or((word, "true"));
        assert!(setup.set(name, argument).unwrap(), "{name}");
    }
    read(&setup)
}

/// Asserts that each text is read as the question `expected`.
fn all_read_as(question: &str, expected: &str, texts: &[&str]) {
    let misread =
        |text: &&str| match ask(question, text).map(|it| it.position.game().setup().to_string()) {
            Ok(found) if found == expected => None,
            found => Some(format!("{text:?}: {found:?}")),
        };
    let misread: Vec<String> = texts.iter().filter_map(misread).collect();
    assert!(misread.is_empty(), "not {expected}:\n{}", misread.join("\n"));
}

/// Asserts that each text is refused, with a message that holds the words beside it.
fn all_refused(question: &str, cases: &[(&str, &str)]) {
    let wrong = |(text, words): &(&str, &str)| match ask(question, text) {
        Err(error) if error.to_string().contains(words) => None,
        found => {
            Some(format!("{text:?}: {:?}", found.map(|it| it.position.game().setup().to_string())))
        }
    };
    let wrong: Vec<String> = cases.iter().filter_map(wrong).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
