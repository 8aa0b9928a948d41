//! The heaps of Nim: `3,4,5`, `[3, 4, 5]`, `Heaps: 3 4 5`, or rows of counters.

use std::borrow::Cow;

use rules::{InputError, placement::Nim};

use super::{draft::Draft, statement, title};
use crate::{
    picture::{STAR, is_comment, is_heading, split_remark},
    text::{Passage, clean, is_number, words},
};

const EXAMPLE: &str = "3,4,5";

pub fn read(draft: &mut Draft, texts: &[Cow<str>]) -> Result<(), InputError> {
    let mut heaps = Vec::new();
    for text in texts {
        let text = clean(text);
        let (title, passage) = title::split(draft, &text)?;
        let drawn = heaps_in(draft, passage)?;
        let Some(title) = title else {
            heaps.extend(drawn);
            continue;
        };
        let titled: Vec<String> = entries(title.clauses)
            .take_while(|entry| !entry.starts_with(char::is_alphabetic))
            .map(Into::into)
            .collect();
        if !drawn.is_empty() && drawn != titled {
            return Err(fault(title.line, "the title gives other heaps than those below it"));
        }
        heaps.extend(titled);
    }
    draft.setup.boards.push(heaps.join(","));
    Ok(())
}

fn entries(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c| " \t,;|+\"'[](){}".contains(c)).filter(|entry| !entry.is_empty())
}

fn heaps_in(draft: &mut Draft, passage: Passage) -> Result<Vec<String>, InputError> {
    let is_counter = |entry: &str| entry.chars().all(|c| matches!(c, 'o' | 'O' | STAR));
    let lines = passage.lines().filter(|line| !line.text.trim().is_empty());
    let is_drawn = lines.clone().any(|line| {
        entries(line.text).nth(1).is_some() && entries(line.text).skip(1).all(is_counter)
    });
    let (mut heaps, mut remarks) = (Vec::new(), Vec::new());
    for line in lines {
        let named = line
            .text
            .trim_start()
            .split_once([':', '=', '(', ' '])
            .filter(|(word, _)| is_heading(word.trim()));
        let (body, remark) =
            split_remark(named.map_or(line.text, |(_, rest)| rest.trim_start_matches(['=', ' '])));
        let mut entries = entries(body).peekable();
        let is_item =
            entries.peek().is_some_and(|first| first.ends_with('.')) && !remark.is_empty();
        if is_comment(line.text)
            || entries.peek().is_none()
            || is_item
            || body.trim().chars().all(|c| "#-=".contains(c))
        {
            let numbers = words(line.text).filter(|word| is_number(word)).count();
            let is_heap = words(line.text)
                .any(|word| ["heap", "pile", "row"].contains(&&*word.to_lowercase()));
            if !is_comment(line.text)
                && (numbers > 1 && line.text.contains([',', ':']) && !line.text.contains('-')
                    || numbers > 0 && is_heap)
            {
                return Err(fault(
                    line.line,
                    "this could be heaps or a remark; begin a remark with `//`",
                ));
            }
            remarks.push(line);
        } else if remark.starts_with(char::is_alphabetic) && !is_drawn {
            return Err(fault(
                line.line,
                "this could be heaps or a remark; begin a remark with `//`",
            ));
        } else if is_drawn {
            let is_labelled =
                entries.next_if(|label| *label == (heaps.len() + 1).to_string()).is_some();
            if !entries.clone().all(is_counter) || !is_labelled && body.contains(STAR) {
                return Err(fault(line.line, "draw each heap as a row of `o`"));
            }
            heaps.push(entries.map(str::len).sum::<usize>().to_string());
            remarks.push(line.part(remark));
        } else {
            if entries.clone().any(|entry| entry.len() == 3 && entry.starts_with('0')) {
                return Err(fault(line.line, "a comma parts two heaps; write 1000 for 1,000"));
            }
            heaps.extend(entries.take(Nim::MAX_HEAPS + 1).map(String::from));
            remarks.push(line.part(remark));
        }
        if heaps.len() > Nim::MAX_HEAPS {
            break;
        }
    }
    statement::honour_all(draft, &remarks)?;
    Ok(heaps)
}

fn fault(line: usize, cause: &str) -> InputError {
    InputError::new(format!("heaps, line {line}"), cause, EXAMPLE)
}
