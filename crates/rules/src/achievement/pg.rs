//! The `.pg` format of Mayer-Eichberger and Saffidine: any game of winning sets.

use std::collections::{BTreeSet, HashMap};

use super::{Bias, Board, Layout, Rule, Side, board::Terms};
use crate::{InputError, Setup, Square};

/// The options that a positional game takes.
pub const OPTIONS: &[&str] = &["moves"];

const SECTIONS: [&str; 9] = [
    "#positions",
    "#times",
    "#blackturns",
    "#blackwins",
    "#whitewins",
    "#blackinitials",
    "#whiteinitials",
    "#firstmoves",
    "#version",
];
/// So many of the sections, from the first, must be there. Any may be empty.
const REQUIRED: usize = 4;
const MAX_BYTES: usize = 1 << 22;

const EXAMPLE: &str = "#positions a b c / #times t1 t2 t3 / #blackturns t1 t3 / #blackwins a b \
                       (each on a line of its own)";

/// The lines of a section that are not blank, each with its number and its words.
type Section<'a> = Vec<(usize, Vec<&'a str>)>;

pub(super) fn parse(setup: &Setup) -> Result<Board, InputError> {
    setup.allow_only(OPTIONS)?;
    let text = setup.single_board(EXAMPLE)?;
    if text.len() > MAX_BYTES {
        let cause = format!("it may have at most {MAX_BYTES} bytes");
        return Err(InputError::new("the .pg file", cause, EXAMPLE));
    }
    let text = text.replace("\r\n", "\n");
    let sections = sections(&text)?;
    let [positions, times, turns, black_sets, white_sets, black, white, openings, _] = &sections;
    let (cells, times) = (Names::new(positions, "#positions")?, Names::new(times, "#times")?);

    let mut plies = vec![Side::X; times.list.len()];
    times.find(turns)?.concat().into_iter().for_each(|ply| plies[ply] = Side::O);

    let mut squares = vec![Square::Free; cells.list.len()];
    for (side, section) in [(Side::O, black), (Side::X, white)] {
        for ((line, _), stones) in section.iter().zip(cells.find(section)?) {
            if let Some(&cell) =
                stones.iter().find(|&&cell| squares[cell] == side.opponent().stone())
            {
                let name = InputError::quote(cells.list[cell]);
                return Err(fault(*line, format!("{name} is among both players' initials")));
            }
            stones.into_iter().for_each(|cell| squares[cell] = side.stone());
        }
    }

    let allowed = Vec::from_iter(BTreeSet::from_iter(cells.find(openings)?.concat()));
    if let Some((line, _)) = openings.first()
        && allowed.iter().all(|&cell| squares[cell] != Square::Free)
    {
        return Err(fault(*line, "none of the #firstmoves is free".into()));
    }

    let distinct = |sets| Vec::from_iter(BTreeSet::from_iter(sets));
    let names = cells.list.iter().map(|&name| name.into()).collect();
    let terms = Terms {
        layout: Layout::Listed { names, text: tidy(&sections) },
        rule: Rule::Weak,
        sets: [cells.find(black_sets)?, cells.find(white_sets)?].map(distinct),
        first: Side::O,
        bias: Bias::NONE,
        plies: Some(plies),
        openings: allowed,
    };
    Board::new(terms, squares)
}

/// The sections, in the order of [`SECTIONS`].
fn sections(text: &str) -> Result<[Section<'_>; 9], InputError> {
    let mut sections: [Option<Section>; 9] = Default::default();
    let mut current = None;
    for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
        let line = line.split('%').next().unwrap_or_default();
        let is_blank = |c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}';
        let mut words: Vec<&str> = line.split(is_blank).filter(|word| !word.is_empty()).collect();
        if words.first().is_some_and(|word| word.starts_with('#')) {
            let word = words.remove(0);
            let place = format!("the .pg file, line {number}");
            let at = (SECTIONS.iter().position(|name| name.eq_ignore_ascii_case(word)))
                .ok_or_else(|| {
                    InputError::unknown_name("section", word, &SECTIONS).within(&place)
                })?;
            if sections[at].replace(Vec::new()).is_some() {
                return Err(fault(number, format!("{} opens a second time", SECTIONS[at])));
            }
            current = Some(at);
        }
        if let Some(word) = words.iter().find(|word| word.starts_with('#')) {
            return Err(fault(number, format!("{} must start a line", InputError::quote(word))));
        } else if let Some(word) = words.first() {
            let Some(at) = current else {
                let word = InputError::quote(word);
                let cause =
                    format!("{word} stands before any section; write @ before a file's name");
                return Err(fault(number, cause));
            };
            sections[at].get_or_insert_default().push((number, words));
        }
    }
    match sections[..REQUIRED].iter().position(Option::is_none) {
        Some(at) => {
            Err(InputError::new("the .pg file", format!("{} is missing", SECTIONS[at]), EXAMPLE))
        }
        None => Ok(sections.map(Option::unwrap_or_default)),
    }
}

/// The file again, in one spelling.
fn tidy(sections: &[Section; 9]) -> String {
    let mut text = String::new();
    for (at, (name, section)) in SECTIONS.iter().zip(sections).enumerate() {
        if at < REQUIRED || !section.is_empty() && *name != "#version" {
            text += &format!("{name}\n");
            section.iter().for_each(|(_, words)| text += &(words.join(" ") + "\n"));
        }
    }
    text
}

/// The names that a section declares, numbered from 0.
struct Names<'a> {
    section: &'static str,
    list: Vec<&'a str>,
    numbers: HashMap<&'a str, usize>,
}

impl<'a> Names<'a> {
    fn new(lines: &Section<'a>, section: &'static str) -> Result<Self, InputError> {
        let mut names = Self { section, list: Vec::new(), numbers: HashMap::new() };
        for (line, words) in lines {
            for word in words {
                if names.numbers.insert(word, names.list.len()).is_some() {
                    let cause = format!("{} is in {section} twice", InputError::quote(word));
                    return Err(fault(*line, cause));
                } else if names.list.len() == Board::MAX_CELLS {
                    let cause = format!("{section} may have at most {} names", Board::MAX_CELLS);
                    return Err(fault(*line, cause));
                }
                names.list.push(word);
            }
        }
        Ok(names)
    }

    /// The numbers of the names on each line, in rising order and without repeats.
    fn find(&self, lines: &Section) -> Result<Vec<Vec<usize>>, InputError> {
        let find_line = |(line, words): &(usize, Vec<&str>)| {
            let number = |word: &&str| {
                let cause = || format!("{} is not in {}", InputError::quote(word), self.section);
                self.numbers.get(word).copied().ok_or_else(|| fault(*line, cause()))
            };
            words.iter().map(number).collect::<Result<BTreeSet<_>, _>>().map(Vec::from_iter)
        };
        lines.iter().map(find_line).collect()
    }
}

fn fault(line: usize, cause: String) -> InputError {
    InputError::new(format!("the .pg file, line {line}"), cause, EXAMPLE)
}
