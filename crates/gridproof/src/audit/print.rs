//! The audit's reports as text and as a page of the manual.

use std::{collections::BTreeMap, fmt};

use super::report::{Finding, Report, Verdict};

const WIDTH: usize = 100;

/// The sentences that follow a report's statement.
fn findings(report: &Report) -> String {
    let notes = [
        Some(report.result.clone()),
        report.tested.as_ref().map(|how_far| format!("Tested {how_far}.")),
        report.settled_by.map(|source| format!("Settled by {source}.")),
        report.remark.map(Into::into),
    ];
    notes.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// An item in a few lines.
fn brief(report: &Report) -> String {
    let paragraph = |text: &str| {
        textwrap::fill(
            text,
            textwrap::Options::new(WIDTH).initial_indent("     ").subsequent_indent("     "),
        )
    };
    let Report { id, verdict, seconds, statement, command, .. } = report;
    format!(
        "{id:<4} {verdict}, in {seconds:.2} s\n{}\n{}\n     $ {command}\n",
        paragraph(statement),
        paragraph(&findings(report))
    )
}

/// Every fact of an item, each with the command that decided it.
fn facts(report: &Report) -> String {
    let line = |fact: &Finding| {
        let mark = match (&fact.stated, &fact.found) {
            _ if fact.contradicts => "false",
            (Some(_), Some(_)) => "true",
            _ => "",
        };
        format!(
            "{mark:>7}  {fact}\n{}",
            fact.command
                .as_ref()
                .map_or(String::new(), |command| format!("         $ {command}\n"))
        )
    };
    let section = |title: &str, facts: &[Finding]| match facts {
        [] => String::new(),
        _ => format!("{title}:\n{}", facts.iter().map(line).collect::<String>()),
    };
    let readings =
        report.readings.iter().map(|it| section(&format!("Read as {}", it.reading), &it.facts));
    [section("Computed", &report.facts)]
        .into_iter()
        .chain(readings)
        .chain([section("Besides", &report.asides)])
        .collect()
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&brief(self))?;
        if f.alternate() { write!(f, "\n{}", facts(self)) } else { Ok(()) }
    }
}

impl Report {
    /// How many claims have each verdict.
    pub fn tally(reports: &[Self]) -> String {
        let mut counts = BTreeMap::<Verdict, usize>::new();
        reports.iter().for_each(|report| *counts.entry(report.verdict).or_default() += 1);
        let counts: Vec<_> =
            counts.iter().rev().map(|(verdict, count)| format!("{count} {verdict}")).collect();
        let seconds: f64 = reports.iter().map(|report| report.seconds).sum();
        format!("{}; {seconds:.0} s in all.", counts.join(", "))
    }

    /// The reports as a page of the manual.
    pub fn markdown(reports: &[Self]) -> String {
        let mut page = format!(
            "# The two papers, settled\n\nThis page is the output of `gridproof claims --markdown`. [The audit](audit.md) explains it.\n\n{}\n",
            Self::tally(reports)
        );
        for (letter, title) in [
            ('G', "Gardner's claims, 1974"),
            ('H', "Harary's claims, 1981"),
            ('Q', "Their questions"),
        ] {
            page += &format!(
                "\n## {title}\n\n| Id | Statement | Verdict | Computed | Seconds |\n|---|---|---|---|--:|\n"
            );
            for report in reports.iter().filter(|report| report.id.starts_with(letter)) {
                let Report { id, statement, verdict, command, seconds, .. } = report;
                let verdict = if *verdict == Verdict::Refuted {
                    format!("**{verdict}**")
                } else {
                    verdict.to_string()
                };
                let computed = format!("{}<br>`{command}`", findings(report)).replace('|', "\\|");
                page +=
                    &format!("| {id} | {statement} | {verdict} | {computed} | {seconds:.2} |\n");
            }
        }
        page
    }
}
