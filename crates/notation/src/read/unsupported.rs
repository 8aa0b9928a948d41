//! Remarks that would change the question in a way that the reader cannot follow.

use crate::text::words;

/// Refuses a remark, in lower case, that gives the board other edges or its symbols other meanings.
pub fn refuse(text: &str) -> Result<(), &'static str> {
    const JOINED: [&str; 9] = [
        "wrap",
        "wraps",
        "wrapped",
        "wrapping",
        "wraparound",
        "möbius",
        "mobius",
        "moebius",
        "klein",
    ];
    let has = |list: &[&str]| words(text).any(|word| list.contains(&word));
    let is_joined = has(&JOINED) || text.contains("periodic bound");
    if is_joined && !has(&["torus", "cylinder", "no", "not", "without"]) {
        return Err(
            "it joins the board's edges; say `torus` or `cylinder`, which are the two ways",
        );
    }
    match text.split([',', ';']).any(is_other_legend) {
        true => Err("it gives a symbol another meaning; `.` and `0` are free, `#` and `1` filled"),
        false => Ok(()),
    }
}

/// Whether `clause` is such as `1 = free`, or `. is blocked`.
fn is_other_legend(clause: &str) -> bool {
    let Some((symbol, meaning)) =
        ["=", " is ", " means ", ":"].iter().find_map(|sign| clause.rsplit_once(sign))
    else {
        return false;
    };
    let symbol = symbol.split_whitespace().last().unwrap_or("").trim_matches(['`', '"', '\'', '(']);
    matches!(
        (symbol, words(meaning).find(|word| !["a", "an"].contains(word))),
        ("1" | "#", Some("free" | "empty" | "open" | "available"))
            | ("0" | ".", Some("blocked" | "filled" | "hole" | "taken" | "wall" | "occupied"))
    )
}
