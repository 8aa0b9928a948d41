//! Printing a table.

use crate::{Answer, InputError, Player, Status, Winner};
use serde::Serialize;

use super::{Entry, LeastTrap, Shown, Table};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Aligned columns
    Text,
    /// Comma-separated values
    Csv,
    /// The whole answer for each board
    Json,
    /// A LaTeX tabular
    #[value(alias = "tex")]
    Latex,
    /// An OEIS b-file, which stops at the first unknown term
    #[value(aliases = ["b-file", "oeis"])]
    Bfile,
}

const UNKNOWN: &str = "?";

impl Format {
    pub(super) fn print(self, table: &Table) -> anyhow::Result<String> {
        Ok(match self {
            Self::Text => text(table),
            Self::Csv => grid(table).iter().map(|row| csv_line(row)).collect(),
            Self::Json => json(table)? + "\n",
            Self::Latex => latex(table),
            Self::Bfile => bfile(table)?,
        })
    }
}

/// The table's words: a row of headings, then rows that each start with their own.
fn grid(table: &Table) -> Vec<Vec<String>> {
    let headings = match (table.columns, table.shown) {
        (Some(columns), _) => {
            ["rows".into()].into_iter().chain(columns.range().map(|n| n.to_string())).collect()
        }
        (None, Shown::Winner) => vec!["side".into(), "winner".into()],
        (None, Shown::Value) => vec!["side".into(), "value".into()],
        (None, Shown::Length) => vec!["side".into(), "winner and length".into()],
        (None, Shown::Score) => vec!["side".into(), "score".into()],
    };
    let mut words = table
        .entries
        .iter()
        .map(|entry| word(&entry.answer, table.shown).unwrap_or(UNKNOWN.into()));
    let mut grid: Vec<Vec<String>> = vec![headings];
    for rows in table.rows.range() {
        let row = (1..grid[0].len()).map(|_| words.next().unwrap_or(UNKNOWN.into()));
        grid.push([rows.to_string()].into_iter().chain(row).collect());
    }
    grid
}

/// What the table shows of one answer, if that much is known.
fn word(answer: &Answer, shown: Shown) -> Option<String> {
    let text = |number: Option<i64>| number.map(|n| n.to_string());
    match (shown, answer.length) {
        (Shown::Score, _) => text(answer.score).or_else(|| {
            let bounds = [answer.score_at_least, answer.score_at_most].map(text);
            bounds
                .iter()
                .any(Option::is_some)
                .then(|| bounds.map(|bound| bound.unwrap_or(UNKNOWN.into())).join(".."))
        }),
        _ if answer.status != Status::Solved => None,
        (Shown::Value, _) => {
            answer.value.clone().or(answer.nimber.map(|nimber| nimber.to_string()))
        }
        (Shown::Length, Some(length)) => Some(format!("{} in {length}", answer.winner?)),
        _ => Some(answer.winner?.to_string()),
    }
}

fn text(table: &Table) -> String {
    let grid = grid(table);
    let widths: Vec<usize> = (0..grid[0].len())
        .map(|col| grid.iter().map(|row| row[col].len()).max().unwrap_or(0))
        .collect();
    let line = |row: &Vec<String>| {
        let words: String = row
            .iter()
            .zip(&widths)
            .skip(1)
            .map(|(word, &width)| format!("  {word}{}", " ".repeat(width - word.len())))
            .collect();
        format!("{:>1$}{2}\n", row[0], widths[0], words.trim_end())
    };
    let conclusion = table.least_trap().map(|LeastTrap { at_least, at_most }| match at_most {
        Some(side) if side == at_least => {
            format!("\nThe least square on which the eater wins is {side}x{side}.\n")
        }
        Some(side) if at_least == 1 => {
            format!("\nThe least square on which the eater wins has a side of at most {side}.\n")
        }
        Some(side) => format!(
            "\nThe least square on which the eater wins has a side from {at_least} to {side}.\n"
        ),
        None => format!("\nThe eater wins on no square of side {} or less.\n", at_least - 1),
    });
    grid.iter().map(line).chain(conclusion).collect()
}

fn csv_line(row: &[String]) -> String {
    let field =
        |word: &String| if word.contains(',') { format!("\"{word}\"") } else { word.clone() };
    row.iter().map(field).collect::<Vec<_>>().join(",") + "\n"
}

fn json(table: &Table) -> serde_json::Result<String> {
    #[derive(Serialize)]
    struct Report<'a> {
        boards: &'a [Entry],
        #[serde(skip_serializing_if = "Option::is_none")]
        least_eater_side: Option<LeastTrap>,
    }
    serde_json::to_string(&Report { boards: &table.entries, least_eater_side: table.least_trap() })
}

fn latex(table: &Table) -> String {
    let grid = grid(table);
    let line = |row: &[String], cell: fn(&str) -> String| {
        row.iter().map(|word| cell(word)).collect::<Vec<_>>().join(" & ") + " \\\\\n"
    };
    let cell = if table.shown == Shown::Value { mathematics } else { str::to_owned };
    let body: String = grid[1..].iter().map(|row| line(row, cell)).collect();
    let columns = "c".repeat(grid[0].len() - 1);
    format!(
        "\\begin{{tabular}}{{r|{columns}}}\n{}\\hline\n{body}\\end{{tabular}}\n",
        line(&grid[0], str::to_owned)
    )
}

/// A value in CGSuite's notation, as LaTeX that needs no package.
fn mathematics(value: &str) -> String {
    const SPELLINGS: [(&str, &str); 11] = [
        ("{", r"\{"),
        ("}", r"\}"),
        ("|", r"\mid "),
        ("<", r"\langle "),
        (">", r"\rangle "),
        ("+-", r"{\pm}"),
        ("*", r"{\ast}"),
        ("v", r"{\downarrow}"),
        ("^", r"{\uparrow}"),
        ("Tiny", r"\mathrm{Tiny}"),
        ("Miny", r"\mathrm{Miny}"),
    ];
    format!(
        "${}$",
        SPELLINGS.iter().fold(value.to_owned(), |text, (plain, latex)| text.replace(plain, latex))
    )
}

fn bfile(table: &Table) -> Result<String, InputError> {
    let mut lines = String::new();
    if table.shown == Shown::Winner {
        lines += "# 0: second, X, white or runner; 1: first, O, black or eater; 2: vertical; 3: horizontal; 4: draw\n";
    }
    for Entry { rows, columns, answer } in
        table.entries.iter().take_while(|entry| entry.answer.status == Status::Solved)
    {
        let index = if table.rows.count() == 1 { columns } else { rows };
        let term = match table.shown {
            Shown::Winner => answer.winner.map(winner_code),
            Shown::Length => Some(answer.length.unwrap_or(0).into()),
            Shown::Value | Shown::Score => {
                word(answer, table.shown).and_then(|word| word.parse().ok())
            }
        };
        let term = term.ok_or_else(|| {
            let cause =
                format!("a b-file holds integers, and the value of {rows}x{columns} is not one");
            InputError::new("--format", cause, "--format csv")
        })?;
        lines += &format!("{index} {term}\n");
    }
    Ok(lines)
}

fn winner_code(winner: Winner) -> i128 {
    match winner {
        Winner::Player(Player::Second | Player::X | Player::White | Player::Runner) => 0,
        Winner::Player(Player::Vertical) => 2,
        Winner::Player(Player::Horizontal) => 3,
        Winner::Player(_) => 1,
        _ => 4,
    }
}
