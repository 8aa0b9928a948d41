//! The graphs of Arc Kayles.
//!
//! A graph is one word of graph6, or lines. A line is a comment, the heading, or edges: names joined by
//! dashes (`1-2 2-3-4`), or names in twos (`1 2`, `1,2`, `[(1, 2), (2, 3)]`). Whatever else a line
//! holds is an error, since one edge more or less is another game.

use std::borrow::Cow;

use rules::{
    InputError,
    packing::{Graph, Lists},
};

use super::{draft::Draft, graph6, statement, title};
use crate::{
    fingerprint,
    text::{Passage, clean, is_among, is_number, words},
};

/// What the columns of a table of edges are called.
const COLUMNS: [&str; 16] = [
    "source", "target", "from", "to", "src", "dst", "dest", "start", "end", "head", "tail", "node",
    "vertex", "edge", "edges", "graph",
];

type Edge = [String; 2];

fn fault(line: usize, cause: impl std::fmt::Display) -> InputError {
    InputError::new(format!("board, line {line}"), cause, "'1-2 2-3', one pair a line, or graph6")
}

/// Reads the graphs of a sum. Bare edges that the shell has split at their blanks are one graph.
pub fn read_sum(draft: &mut Draft, texts: &[String]) -> Result<(), InputError> {
    let is_bare = |text: &str| {
        let edge = text.trim_end_matches([',', ';']);
        edge.contains('-') && edge.chars().all(|c| c == '-' || Graph::is_in_names(c))
    };
    for run in texts.chunk_by(|one, other| is_bare(one) && is_bare(other)) {
        if run != ["+"] {
            read_terms(draft, &run.join(" "))?;
        }
    }
    Ok(())
}

fn read_terms(draft: &mut Draft, text: &str) -> Result<(), InputError> {
    let raw = text.trim_start_matches('\u{feff}').trim();
    if let Some(edges) = graph6::edges(raw) {
        let edges = edges
            .take(Lists::MAX_PIECES + 1)
            .map(|(from, to)| [from, to].map(|end| end.to_string()));
        draft.setup.boards.push(spell(&Vec::from_iter(edges)));
        return Ok(());
    } else if raw.lines().nth(1).is_some()
        && raw.lines().all(|line| graph6::edges(line.trim()).is_some())
    {
        return Err(fault(2, "a second graph begins here; give one at a time"));
    } else if raw.starts_with([':', '&']) || raw.starts_with(">>") {
        return Err(fault(1, "this is not graph6; sparse6 and digraph6 are not read"));
    }
    let text = clean(text);
    let mut passage = Passage::whole(without_graphviz_heading(&text));
    if raw.starts_with("Arc Kayles on ") {
        // This is what gridproof prints: a title, the edges, and then the answer.
        let title = passage.next_line();
        if title.is_some_and(|title| title.text.contains(fingerprint::WORD)) {
            return Err(fault(1, "this graph was too large to be printed; give its edges"));
        }
        title.map(|title| statement::honour(draft, title)).transpose()?;
        passage = passage.split_at_line(title::is_answer).0;
        if let (before, terms) = title::sections(passage, "board")
            && before.text.trim().is_empty()
            && !terms.is_empty()
        {
            return terms.into_iter().try_for_each(|(_, term)| read(draft, term));
        }
    }
    read(draft, passage)
}

/// `text` from the brace on, if it begins as `strict graph G {` does.
fn without_graphviz_heading(text: &str) -> &str {
    let Some(brace) = text.find('{') else { return text };
    let heading =
        Vec::from_iter(words(&text[..brace]).skip_while(|&word| word == "strict").take(3));
    if matches!(heading[..], ["graph"] | ["graph", _]) { &text[brace..] } else { text }
}

fn read(draft: &mut Draft, passage: Passage) -> Result<(), InputError> {
    let mut lines = Vec::new();
    for line in passage.lines() {
        let start = ["#", "%", "//", "```"].iter().filter_map(|mark| line.text.find(mark)).min();
        let (text, comment) = line.text.split_at(start.unwrap_or(line.text.len()));
        if let Some(error) = spreadsheet_error(comment) {
            let cause = format!("{} is a spreadsheet's error", InputError::quote(error));
            return Err(fault(line.line, cause));
        } else if !comment.is_empty() {
            statement::honour_all(draft, &[line.part(comment)])?;
        }
        if text.contains(|c: char| !c.is_whitespace() && !",;|()[]{}".contains(c)) {
            lines.push(line.part(text));
        }
        if lines.len() > 2 * Lists::MAX_PIECES {
            return Err(fault(line.line, too_many()));
        }
    }
    let Some((&first, rest)) = lines.split_first() else {
        let is_empty_list = passage.text.contains("{}") || passage.text.contains("[]");
        draft.setup.boards.extend(is_empty_list.then(|| spell(&[])));
        return if is_empty_list {
            Ok(())
        } else {
            Err(fault(passage.line, "there is no edge here"))
        };
    };
    let mut edges = Vec::new();
    let has_dashes = lines.iter().any(|line| with_plain_dashes(line.text).contains('-'));
    rest.iter().try_for_each(|&line| add_edges(line, has_dashes, &mut edges))?;
    if is_heading(first.text, rest, &edges) {
        statement::honour(draft, first)?;
        draft.notes.push(format!(
            "Line {} of the board is read as a heading: {}.",
            first.line,
            InputError::quote(first.text.trim())
        ));
    } else if is_count(first.text, rest, &edges) {
        let cause = "this may be an edge, or the numbers of vertices and edges; leave the line out, or write it with a dash";
        return Err(fault(first.line, cause));
    } else {
        let later = edges.len();
        add_edges(first, has_dashes, &mut edges)?;
        let is_new =
            |name: &String| !is_number(name) && !edges[..later].as_flattened().contains(name);
        if !has_dashes && later > 0 && edges[later..].iter().flatten().all(is_new) {
            draft.notes.push(format!("Line {} is read as an edge, not as a heading.", first.line));
        }
    }
    draft.setup.boards.push(spell(&edges));
    Ok(())
}

/// The `#REF!`, `#NAME?` or `#N/A` with which `text` begins, and which only looks like a comment.
fn spreadsheet_error(text: &str) -> Option<&str> {
    let field = text.split([',', ';', '\t', ' ', '"']).next()?;
    let is_named = field.strip_prefix('#')?.starts_with(char::is_uppercase)
        && !field.contains(char::is_lowercase);
    (is_named && field.contains(['!', '?', '/'])).then_some(field)
}

fn too_many() -> String {
    format!("this game may have at most {} edges in all", Lists::MAX_PIECES)
}

fn spell(edges: &[Edge]) -> String {
    Vec::from_iter(edges.iter().map(|edge| edge.join("-"))).join(" ")
}

/// Whether the first line is a title or the names of columns. It has no dash and names no vertex, and
/// it could not be an edge among the `rest`.
fn is_heading(first: &str, rest: &[Passage], edges: &[Edge]) -> bool {
    let names = || edges.iter().flatten();
    let in_letters = Vec::from_iter(words(first).filter(|word| !is_number(word)));
    let is_column = |word: &&str| is_among(word.trim_end_matches(char::is_numeric), &COLUMNS);
    let has_dashes = rest.iter().any(|line| line.text.contains('-'));
    let is_unlike = words(first).count() != 2
        || first.trim_end().ends_with(':')
        || in_letters.len() == 2
            && (in_letters.iter().any(is_column)
                || has_dashes
                || names().all(|name| is_number(name)));
    let is_plain_text = !first.contains(['-', '[', '{']) && !first.trim_start().starts_with('(');
    let has_numeric_field = first.split([',', ';', '\t']).any(|field| is_number(field.trim()));
    is_unlike
        && is_plain_text
        && !has_numeric_field
        && !edges.is_empty()
        && in_letters.len() * 2 > words(first).count()
        && !names().any(|name| in_letters.contains(&name.as_str()))
}

/// Whether the first line could give the numbers of vertices and of edges, as programming contests do.
fn is_count(first: &str, rest: &[Passage], edges: &[Edge]) -> bool {
    let numbers = Vec::from_iter(
        first.split([' ', '\t', ',']).filter(|it| !it.is_empty()).map(str::parse::<usize>),
    );
    let [Ok(vertices), Ok(count)] = numbers[..] else { return false };
    let is_vertex = |name: &String| name.parse().is_ok_and(|number: usize| number <= vertices);
    count == edges.len() && !rest.is_empty() && edges.iter().flatten().all(is_vertex)
}

fn with_plain_dashes(text: &str) -> String {
    unquoted(text).replace("<->", "-").replace(['↔', '~'], "-").replace("--", "-")
}

/// Adds the edges of one line. In a graph that `has_dashes`, two bare words are no edge.
fn add_edges(line: Passage, has_dashes: bool, edges: &mut Vec<Edge>) -> Result<(), InputError> {
    let text = with_plain_dashes(line.text);
    let is_known = |c: char| c.is_whitespace() || Graph::is_in_names(c) || "-,;|()[]{}".contains(c);
    match text.chars().find(|&c| !is_known(c)) {
        Some('>' | '<' | '→') => {
            return Err(fault(line.line, "an edge has no direction; write `-` for the arrow"));
        }
        Some(stray) => {
            let stray = InputError::quote(&stray.to_string());
            return Err(fault(line.line, format!("{stray} has no place in a list of edges")));
        }
        None => {}
    }
    let mut depths = text.chars().scan(0, |depth, c| {
        *depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        Some(*depth)
    });
    if depths.any(|depth| depth > 2) {
        return Err(fault(line.line, "a vertex has one name, and no brackets"));
    }
    for part in text.split(['(', ')', '[', ']', '{', '}', '|']) {
        if has_dashes && !part.contains('-') && !words(part).all(is_number) {
            let part = InputError::quote(part.trim());
            let cause = format!("{part} has no dash, as the edges have; begin a remark with `#`");
            return Err(fault(line.line, cause));
        }
        let paths = paths(part).ok_or_else(|| {
            let part = InputError::quote(part.trim());
            fault(line.line, format!("{part} is not edges; an edge is two names, with no weight"))
        })?;
        for ends in paths.iter().flat_map(|path| path.windows(2)) {
            let [from, to] = [ends[0], ends[1]].map(vertex);
            if from == to {
                return Err(fault(
                    line.line,
                    format!("{} is joined to itself", InputError::quote(&from)),
                ));
            } else if edges.len() > 2 * Lists::MAX_PIECES {
                return Err(fault(line.line, too_many()));
            }
            edges.push([from, to]);
        }
    }
    Ok(())
}

/// The paths in `text`, each as its names: `1-2-3 4-5`, or `1 2`, or `1,2 3,4`, or `1 2, 3 4`.
fn paths(text: &str) -> Option<Vec<Vec<&str>>> {
    let is_gap = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let names = |text| Vec::from_iter(str::split(text, is_gap).filter(|name| !name.is_empty()));
    if !text.contains('-') {
        let in_twos = |parts: &dyn Fn(char) -> bool| {
            let pairs =
                Vec::from_iter(text.split(parts).map(names).filter(|pair| !pair.is_empty()));
            pairs.iter().all(|pair| pair.len() == 2).then_some(pairs)
        };
        let splits: [&dyn Fn(char) -> bool; 4] =
            [&|_| false, &|c| c == ';', &char::is_whitespace, &|c| c == ','];
        return splits.into_iter().find_map(in_twos);
    }
    // Each dash joins the last name before it to the first after it.
    let mut paths = vec![Vec::new()];
    for between in text.split('-') {
        let names = names(between);
        paths.last_mut()?.push(*names.first()?);
        paths.extend(names[1..].iter().map(|&name| vec![name]));
    }
    let is_signed = text.contains(",-") || text.contains(", -") || text.contains("-,");
    (!is_signed && paths.iter().all(|path| path.len() > 1)).then_some(paths)
}

/// `text` without its quotes. A blank or a dash between quotes is part of a name, and becomes `_`.
fn unquoted(text: &str) -> Cow<'_, str> {
    let Some(quote) = text.chars().find(|c| "\"'".contains(*c)) else { return text.into() };
    if text.matches(quote).count() % 2 == 1 {
        return text.into();
    }
    let is_edge =
        |part: &str| part.contains('-') && part.split('-').all(|end| is_number(end.trim()));
    let part = |(index, part): (usize, &str)| match index % 2 == 1 && !is_edge(part) {
        true => part.trim().replace([' ', '-'], "_"),
        false => part.into(),
    };
    text.split(quote).enumerate().map(part).collect::<String>().into()
}

/// The name of a vertex. `07` and `7.0` are the number 7.
fn vertex(name: &str) -> String {
    let number = name.strip_suffix(".0").unwrap_or(name).parse::<u64>();
    number.map_or_else(|_| name.into(), |number| number.to_string())
}
