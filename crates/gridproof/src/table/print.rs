//! Writing a table.

use std::{
    io::{self, Write},
    iter,
};

use serde_json::to_string;

use super::{
    conclusions::LeastTrap,
    entry::TableEntry,
    field::Field,
    layout::{self, TableFormat},
    plan::Table,
    term::Term,
};
use crate::{InputError, Player, Winner};

impl Table {
    /// Writes the table whose [`entries`](Self::entries) these are. Any that are lacking show as `?`.
    ///
    /// CSV, JSON and a b-file are written as the entries come. In a b-file, a term that is not an integer
    /// is an error whose source is an [`InputError`].
    pub fn write(
        &self,
        entries: impl IntoIterator<Item = TableEntry>,
        mut out: impl Write,
    ) -> io::Result<()> {
        let (field, mut trap) = (self.shown(), None);
        let entries = entries.into_iter().fuse().inspect(|entry| {
            if field != Field::Score {
                LeastTrap::note(&mut trap, entry);
            }
        });
        match self.format {
            TableFormat::Csv | TableFormat::Spreadsheet => {
                layout::csv(self.grid(entries), self.format, &mut out)
            }
            TableFormat::Bfile => self.bfile(entries, &mut out),
            TableFormat::Json => {
                write!(out, r#"{{"boards":["#)?;
                for (index, entry) in entries.enumerate() {
                    write!(out, "{}{}", if index > 0 { "," } else { "" }, to_string(&entry)?)?;
                }
                write!(out, "]")?;
                trap.iter()
                    .try_for_each(|it| write!(out, r#","least_eater_side":{}"#, to_string(it)?))?;
                self.period()
                    .iter()
                    .try_for_each(|it| write!(out, r#","period":{}"#, to_string(it)?))?;
                writeln!(out, "}}")
            }
            TableFormat::Latex => {
                layout::latex(self.grid(entries), &mut out)?;
                self.period().iter().try_for_each(|period| writeln!(out, "% {period}"))
            }
            TableFormat::Text => {
                layout::text(Vec::from_iter(self.grid(entries)).iter().cloned(), &mut out)?;
                trap.iter().try_for_each(|trap| writeln!(out, "\n{trap}"))?;
                self.period().iter().try_for_each(|period| writeln!(out, "\n{period}"))
            }
        }
    }

    /// A row of headings, then rows that each start with their own.
    fn grid(
        &self,
        mut entries: impl Iterator<Item = TableEntry>,
    ) -> impl Iterator<Item = Vec<Term>> {
        let field = self.shown();
        let headings: Vec<Term> = match self.columns.clone() {
            Some(columns) => iter::once("rows".into()).chain(columns.map(Term::from)).collect(),
            None => vec!["side".into(), Term::Text(field.name().replace('_', " "))],
        };
        let width = headings.len();
        let row = move |rows: usize| {
            let terms =
                (1..width).map(|_| entries.next().map_or(Term::Unknown, |it| field.term(&it)));
            iter::once(rows.into()).chain(terms).collect()
        };
        iter::once(headings).chain(self.rows.clone().map(row))
    }

    fn bfile(
        &self,
        entries: impl Iterator<Item = TableEntry>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let field = match self.shown() {
            Field::WinnerAndLength => Field::Length,
            field => field,
        };
        if field == Field::Winner {
            let codes = "0: second, X, white or runner; 1: first, O, black or eater; 2: vertical; 3: horizontal";
            writeln!(out, "# {codes}; 4: draw; 5: left; 6: right")?;
        }
        for entry in entries.take_while(TableEntry::is_solved) {
            let TableEntry { rows, columns, .. } = entry;
            let term = match field.term(&entry) {
                Term::Winner(winner) => Some(code(winner)),
                Term::Absent if field == Field::Length => Some(0),
                term => term.as_integer(),
            };
            let Some(term) = term else {
                let name = field.name().replace('_', " ");
                let cause = format!(
                    "a b-file holds integers, and the {name} of {rows}x{columns} is not one"
                );
                return Err(io::Error::new(
                    io::ErrorKind::InvalidInput,
                    InputError::about("format", cause, "csv"),
                ));
            };
            writeln!(
                out,
                "{} {term}",
                if self.rows.start() == self.rows.end() { columns } else { rows }
            )?;
        }
        Ok(())
    }
}

const fn code(winner: Winner) -> i64 {
    match winner {
        Winner::Player(Player::Second | Player::X | Player::White | Player::Runner) => 0,
        Winner::Player(Player::Vertical) => 2,
        Winner::Player(Player::Horizontal) => 3,
        Winner::Player(Player::Left) => 5,
        Winner::Player(Player::Right) => 6,
        Winner::Player(_) => 1,
        _ => 4,
    }
}
