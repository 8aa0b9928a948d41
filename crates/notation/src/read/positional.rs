//! A `.pg` file, alone or as gridproof prints it under a title.

use rules::{InputError, Position, Setup};

use super::{draft::Draft, title::is_answer};
use crate::{fingerprint, text::Passage};

pub fn read(draft: &mut Draft, text: &str) -> Result<(), InputError> {
    let text = text.replace('\u{feff}', "").replace("\r\n", "\n").replace('\r', "\n");
    let (_, mut rest) = Passage::whole(&text).split_at_line(|line| !line.trim().is_empty());
    let is_title =
        |line: &Passage| !line.text.starts_with('%') && line.text.contains(draft.game.title);
    let Some(title) = rest.next_line().filter(is_title) else {
        draft.setup.boards.push(text);
        return Ok(());
    };
    let file = rest.split_at_line(is_answer).0.text;
    let is_whole = |position: Position| {
        title.text.contains(&fingerprint::of(&position.game().setup().boards[0]))
    };
    if !Position::parse(&Setup::new(draft.game.name(), file)).is_ok_and(is_whole) {
        let cause = "the game that this title names does not follow it; give the file itself";
        return Err(InputError::new(
            format!("the .pg file, line {}", title.line),
            cause,
            "the text from #positions on",
        ));
    }
    let moves = title.text.split_once(", after ").and_then(|(_, rest)| rest.rsplit_once(", "));
    draft
        .setup
        .moves
        .extend(moves.into_iter().flat_map(|(moves, _)| moves.split(' ')).map(Into::into));
    draft.setup.boards.push(file.into());
    Ok(())
}
