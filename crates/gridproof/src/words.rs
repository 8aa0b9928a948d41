//! A question as the words of a command line.

use std::mem;

/// An option as a flag, with its argument if that is not empty.
pub fn flag(name: &str, argument: &str) -> String {
    let flag = format!("--{}", name.replace('_', "-"));
    match argument {
        "" => flag,
        _ if argument.chars().all(|c| c.is_alphanumeric() || "-,.:".contains(c)) => {
            format!("{flag} {argument}")
        }
        _ => format!("{flag} '{argument}'"),
    }
}

/// Splits at blanks outside quotes, unless a quote is not closed. Unlike a shell it gives `|` and
/// `\` no meaning, and `#` only where a note begins, since boards and paths are full of them.
///
/// `takes_argument` says whether a word is a flag whose argument comes next.
pub fn split(line: &str, takes_argument: impl Fn(&str) -> bool) -> Option<Vec<String>> {
    let (mut words, mut word, mut closing) = (Vec::<String>::new(), None::<String>, None);
    let mut chars = line.char_indices().peekable();
    while let Some((at, c)) = chars.next() {
        let is_free = || word.is_none() && !words.last().is_some_and(|last| takes_argument(last));
        match (closing, c) {
            (Some(quote), _) if c == quote => closing = None,
            (None, '#' | '/') if is_free() && is_note(&line[at..]) => break,
            (None, '\\') if chars.next_if(|next| next.1 == '\'').is_some() => {
                word.get_or_insert_default().push('\'');
            }
            (None, '\'' | '"' | '‘' | '“') => {
                word.get_or_insert_default();
                closing = Some(if c == '‘' {
                    '’'
                } else if c == '“' {
                    '”'
                } else {
                    c
                });
            }
            (None, _) if c.is_whitespace() => words.extend(mem::take(&mut word)),
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    closing.is_none().then_some(words)
}

/// Whether `text` starts with a note, and not with a board whose first cell is filled.
fn is_note(text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or_default();
    let is_word = |rest: &str| {
        rest.chars().all(|c| !".|/#_".contains(c))
            && rest.chars().any(|c| c.is_alphanumeric() && !"OXKoxk".contains(c))
    };
    first == "#" || first.starts_with("//") || first.strip_prefix('#').is_some_and(is_word)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_note_is_dropped_and_a_board_is_not() {
        let split = |line| super::split(line, |word| word == "--shape").unwrap();
        assert_eq!(split("cram 3x3 # Gardner's 2x2"), ["cram", "3x3"]);
        assert_eq!(split("cram 3x3 #easy"), ["cram", "3x3"]);
        assert_eq!(split("cram 3x3 // easy"), ["cram", "3x3"]);
        assert_eq!(split("cram #..# ## '#' #O"), ["cram", "#..#", "##", "#", "#O"]);
        assert_eq!(split("--shape # --weak # Elam"), ["--shape", "#", "--weak"]);
        assert_eq!(split(r"'it'\''s' '' “a b” C:\x"), ["it's", "", "a b", r"C:\x"]);
    }
}
