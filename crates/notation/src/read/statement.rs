//! What the words around a board say about the question: `X to move`, `misère`, `pieces left: FLN`.

use rules::{InputError, achievement::Goal, pentominoes::Pieces, pursuit::Piece};

use super::{
    draft::Draft,
    mover::{mover, speaks_of_the_start},
    options, unsupported,
};
use crate::{
    games::{self, Kind},
    picture::{Fault, is_comment, is_heading},
    shape::read_goal,
    size::{is_plane, read_size},
    text::{Passage, is_number, words},
};

/// What a remark did to the question.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    NotUnderstood,
    Agrees,
    Changes,
}

/// Honours every statement in `remarks`. Notes those that change the question, and the first that
/// was passed over, since its author may have meant it to.
pub fn honour_all(draft: &mut Draft, remarks: &[Passage]) -> Result<(), InputError> {
    let mut has_passed_one = false;
    for &remark in remarks {
        let (line, text) = (remark.line, InputError::quote(remark.text.trim()));
        let is_plain = |word| is_heading(word) || is_number(word) || word.chars().count() == 1;
        let is_sentence = || {
            !is_comment(remark.text)
                && !is_plane(remark.text)
                && !remark.text.ends_with(['(', '='])
                && !words(remark.text).all(|word| is_plain(word) || read_size(word).is_some())
        };
        match honour(draft, remark)? {
            Effect::Changes => {
                draft.notes.push(format!("The question follows line {line} of the board: {text}."));
            }
            Effect::NotUnderstood if !has_passed_one && is_sentence() => {
                draft.notes.push(format!("A remark in line {line} was passed over: {text}."));
                has_passed_one = true;
            }
            Effect::NotUnderstood | Effect::Agrees => {}
        }
        if let Some(game) =
            remark.text.strip_suffix('(').and_then(|name| games::named(name.rsplit('.').next()?))
        {
            note_other_game(draft, game);
        }
    }
    Ok(())
}

/// Notes it if a board is said to be of `game`, and another is asked for.
pub fn note_other_game(draft: &mut Draft, game: &games::GameEntry) {
    if game.rules_name() != draft.game.rules_name() {
        draft.notes.push(format!(
            "The board is headed {}, but the game asked for is {}.",
            game.title, draft.game.title
        ));
    }
}

/// Honours the statements in one remark.
pub fn honour(draft: &mut Draft, remark: Passage) -> Result<Effect, InputError> {
    let (text, line) = (remark.text.to_lowercase().replace("? no", " no"), remark.line);
    unsupported::refuse(&text).map_err(|cause| Fault::in_line(line, cause))?;
    let mut statements = Vec::new();
    for clause in text.split([',', ';', '.', '?', '!', '(', ')']) {
        let words: Vec<&str> = words(clause).collect();
        if let Some(sides) = options::sides(draft.game) {
            let mover = mover(&words, sides).map_err(|cause| Fault::in_line(line, cause))?;
            statements.extend(mover.map(|side| ("first", side.name().into())));
            if mover.is_some() && speaks_of_the_start(&words) {
                draft.starter_line = Some(line);
            }
        }
        statements.extend(variants(draft, &words));
    }
    match draft.game.kind {
        Kind::Pentominoes => statements.extend(pieces(&text, line)?.map(|left| ("pieces", left))),
        Kind::Quadraphage => statements.extend(chase(draft, &text)),
        Kind::Animal | Kind::InARow(_) => statements.extend(turns_and_rows(&text)),
        _ => {}
    }
    let of = |is_news| if is_news { Effect::Changes } else { Effect::Agrees };
    let mut effect = Effect::NotUnderstood;
    let movers = statements.iter().filter(|(option, _)| *option == "first");
    if movers.clone().min() != movers.max() {
        return Err(Fault::in_line(line, "it gives the move to both players").into());
    }
    if let Some((_, name)) = remark
        .text
        .split_once(':')
        .filter(|(key, _)| words(key).map(str::to_lowercase).eq(["shape"]))
    {
        effect = of(settle_goal(draft, line, name)?);
    }
    for (option, argument) in statements {
        effect = effect.max(of(draft.settle(line, option, &argument)?));
    }
    Ok(effect)
}

/// Honours the name or picture of a shape, which may lie in another way than the option's.
pub fn settle_goal(draft: &mut Draft, line: usize, text: &str) -> Result<bool, InputError> {
    if !matches!(draft.game.kind, Kind::Animal | Kind::InARow(_)) {
        return Ok(false);
    }
    let goal = read_goal(text).map_err(|error| Fault::in_line(line, error.cause))?;
    match (&goal, draft.setup.shape.as_deref().map(Goal::parse).transpose()?) {
        (Goal::Animal(shape), Some(Goal::Animal(given))) if shape.images().contains(&given) => {
            Ok(false)
        }
        _ => draft.settle(line, "shape", &goal.to_string()),
    }
}

/// The flags that a clause sets or denies.
fn variants(draft: &Draft, words: &[&str]) -> Vec<(&'static str, String)> {
    let is_achievement = draft.game.options.contains(&"avoid");
    let misere = if is_achievement { "avoid" } else { "misere" };
    let flag = |index: usize| {
        let is_denied = words[..index]
            .iter()
            .rev()
            .take(2)
            .any(|word| ["not", "non", "no", "without", "unlike", "than"].contains(word))
            || matches!(words[index + 1..], ["false" | "off" | "0", ..] | ["no" | "none"]);
        let (option, is_set) = match words[index..] {
            ["misere" | "misère" | "misére", ..] | ["last", "move" | "mover", "loses", ..] => {
                (misere, true)
            }
            ["last", "player", "to", "move", "loses", ..]
            | ["cannot", "move", "wins", ..]
            | ["can", "t", "move", "wins", ..] => (misere, true),
            // A file in another encoding loses the accent.
            [start, "re", ..] if start.starts_with("mis") => (misere, true),
            ["normal", "play", ..] => (misere, false),
            ["torus" | "toroidal", ..] => ("torus", true),
            ["cylinder" | "cylindrical", ..] => ("cylinder", true),
            ["weak", "achievement" | "game", ..] | ["weak"] | ["maker", "breaker", ..]
                if is_achievement =>
            {
                ("weak", true)
            }
            ["strong", "achievement" | "game", ..] if is_achievement => ("weak", false),
            ["avoidance", ..] | ["avoid"] if is_achievement => ("avoid", true),
            ["scoring", ..] if draft.game.kind == Kind::Quadraphage => ("scoring", true),
            ["centre" | "center", "denied", ..] => ("no_centre", true),
            ["echo", "forbidden", ..] => ("no_echo", true),
            _ => return None,
        };
        (!is_denied).then(|| (option, is_set.to_string()))
    };
    (0..words.len()).filter_map(flag).collect()
}

/// The pentominoes that `text` says are left.
fn pieces(text: &str, line: usize) -> Result<Option<String>, InputError> {
    const USED: [&str; 4] = ["used", "played", "placed", "gone"];
    const LEFT: [&str; 6] = ["pieces", "left", "remaining", "unused", "available", "remain"];
    let is_key = |word: &str| USED.contains(&word) || LEFT.contains(&word);
    for clause in text.split([';', '.', '(', ')']) {
        let mut list = words(clause).skip_while(|word| !is_key(word)).peekable();
        let key: Vec<&str> = std::iter::from_fn(|| {
            list.next_if(|word| is_key(word) || ["are", "pentominoes"].contains(word))
        })
        .collect();
        let is_letter = |word: &str| word.len() == 1 && options::pieces(word).is_ok();
        let names_some = words(clause).any(is_letter) || clause.contains([':', '=']);
        let list: Vec<&str> = list
            .take_while(|word| !["misère", "misere", "the", "fingerprint"].contains(word))
            .collect();
        match options::pieces(&list.join(" ")) {
            Ok(letters) if key.iter().any(|word| USED.contains(word)) => {
                let used = Pieces::parse(&letters)?;
                return Ok(Some(used.iter().fold(Pieces::ALL, Pieces::without).to_string()));
            }
            Ok(letters) => return Ok(Some(letters)),
            Err(error) if key.len() > 1 || !key.is_empty() && names_some => {
                return Err(Fault::in_line(
                    line,
                    format!("it speaks of the pieces, but {}", error.cause),
                )
                .into());
            }
            Err(_) => {}
        }
    }
    Ok(None)
}

/// The piece, its range and the quads that `text` names.
fn chase(draft: &Draft, text: &str) -> Vec<(&'static str, String)> {
    let words: Vec<&str> = words(text).collect();
    let statement = |index: usize| match words[index..] {
        [count, "quad" | "quads", "a" | "per" | "each", ..]
        | ["against", count, "quad" | "quads", ..]
        | ["quads" | "q", count, ..]
        | [count, "quad" | "quads"]
            if is_number(count) =>
        {
            Some(("quads", count.into()))
        }
        ["range", range, ..] if is_number(range) => Some(("range", range.into())),
        [a, b, "leaper", ..] if is_number(a) && is_number(b) => {
            Some(("leap", options::leap(&format!("{a},{b}"))))
        }
        [name, ..] => match (Piece::named(options::piece(name).ok()?).ok()?, &draft.setup.leap) {
            (Piece::Leaper(short, long), Some(_)) => Some(("leap", format!("{short},{long}"))),
            (piece, _) => Some(("piece", piece.name()?.into())),
        },
        [] => None,
    };
    (0..words.len()).filter_map(statement).collect()
}

/// The bias, and the length of a winning row, that `text` names.
fn turns_and_rows(text: &str) -> Vec<(&'static str, String)> {
    let words: Vec<&str> = words(text).collect();
    let statement = |window: &[&str]| match *window {
        ["bias", o, x, ..] if is_number(o) && is_number(x) => Some(("bias", format!("{o},{x}"))),
        [length, "in", "a", "row", ..] if is_number(length) => {
            Some(("shape", format!("row{length}")))
        }
        _ => None,
    };
    (0..words.len()).filter_map(|index| statement(&words[index..])).collect()
}
