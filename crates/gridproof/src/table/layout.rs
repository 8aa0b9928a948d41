//! Rows of terms as text, CSV or LaTeX. The first row holds the headings.

use std::io::{self, Write};

use super::term::Term;
use crate::Value;

/// How a [`Table`](crate::Table) or a [`Census`](crate::Census) is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableFormat {
    /// Aligned columns.
    #[default]
    Text,
    /// Comma-separated values, for scripts.
    Csv,
    /// The same for a spreadsheet, in which values stay text.
    Spreadsheet,
    /// One object, with all that is known of each board.
    Json,
    /// A `tabular` that needs no package.
    Latex,
    /// An OEIS b-file, which stops at the first unknown term. A census has none.
    Bfile,
}

impl TableFormat {
    /// The format with this name, in either case.
    pub fn named(name: &str) -> Option<Self> {
        match name.to_lowercase().as_str() {
            "text" | "txt" => Some(Self::Text),
            "csv" => Some(Self::Csv),
            "spreadsheet" | "excel" => Some(Self::Spreadsheet),
            "json" => Some(Self::Json),
            "latex" | "tex" => Some(Self::Latex),
            "bfile" | "b-file" | "oeis" => Some(Self::Bfile),
            _ => None,
        }
    }
}

/// Aligned columns. The rows are gone through twice, so that none need be kept.
pub fn text(rows: impl Iterator<Item = Vec<Term>> + Clone, out: &mut dyn Write) -> io::Result<()> {
    let mut widths = Vec::new();
    for row in rows.clone() {
        widths.resize(row.len(), 0);
        for (width, term) in widths.iter_mut().zip(row) {
            *width = term.to_string().len().max(*width);
        }
    }
    for row in rows {
        let mut line = format!("{:>1$}", row[0].to_string(), widths[0]);
        let mut end = line.len();
        for (term, width) in row.iter().zip(&widths).skip(1) {
            line += &" ".repeat(end + 2 - line.len());
            line += &term.to_string();
            end += 2 + width;
        }
        writeln!(out, "{line}")?;
    }
    Ok(())
}

pub fn csv(
    rows: impl Iterator<Item = Vec<Term>>,
    format: TableFormat,
    out: &mut dyn Write,
) -> io::Result<()> {
    let field = if format == TableFormat::Spreadsheet { Term::spreadsheet } else { Term::csv };
    rows.into_iter()
        .try_for_each(|row| writeln!(out, "{}", Vec::from_iter(row.iter().map(field)).join(",")))
}

/// A `tabular`. A value too wide for a cell gets a letter there, and is set below.
pub fn latex(mut rows: impl Iterator<Item = Vec<Term>>, out: &mut dyn Write) -> io::Result<()> {
    /// The longest plain text of a value in a cell, and of one that is set at all.
    const WIDEST: usize = 24;
    const LONGEST: usize = 5000;
    let headings = Vec::from_iter(rows.next().into_iter().flatten().map(|term| term.to_string()));
    let columns = "c".repeat(headings.len().saturating_sub(1));
    writeln!(out, "\\begin{{tabular}}{{r|{columns}}}\n{} \\\\\n\\hline", headings.join(" & "))?;
    let mut wide: Vec<Value> = Vec::new();
    for row in rows {
        let cell = |term: Term| match term {
            Term::Value(value) if value.0.as_str().len() > WIDEST => {
                wide.push(value);
                format!("$G_{{{}}}$", wide.len())
            }
            term => term.latex(),
        };
        // Without the extra space, fractions touch those of the next row.
        writeln!(out, "{} \\\\[2pt]", Vec::from_iter(row.into_iter().map(cell)).join(" & "))?;
    }
    writeln!(out, "\\end{{tabular}}")?;
    for (number, value) in (1..).zip(wide) {
        let definition = match value.0.as_str().len() {
            ..=LONGEST => format!("$G_{{{number}}} = {}$", value.latex()),
            length => format!("$G_{{{number}}}$ is too long to set: it has {length} characters."),
        };
        writeln!(out, "\n{{\\raggedright {definition}\\par}}")?;
    }
    Ok(())
}
