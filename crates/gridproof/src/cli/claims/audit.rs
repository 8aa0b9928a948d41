//! From an item and a fresh computation to a verdict.

use std::{fmt, time::Instant};

use serde::{Serialize, Serializer};

use super::{
    item::{Fact, Item, Scope},
    lab::Lab,
};

/// What the audit concludes, from the worst for the author to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Refuted,
    Open,
    Cited,
    Answered,
    ConfirmedUpTo,
    Confirmed,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Refuted => "refuted",
            Self::Open => "open",
            Self::Cited => "cited",
            Self::Answered => "answered",
            Self::ConfirmedUpTo => "confirmed-up-to",
            Self::Confirmed => "confirmed",
        })
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A fact, computed.
#[derive(Serialize)]
pub struct Finding {
    pub about: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stated: Option<String>,
    /// `None` where a limit was reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub found: Option<String>,
    #[serde(skip)]
    pub contradicts: bool,
    /// The last question asked for it, which is the one that decided it.
    #[serde(skip)]
    pub question: Option<String>,
}

/// One way to read an item, with its own verdict.
#[derive(Serialize)]
pub struct Reading {
    pub reading: &'static str,
    pub verdict: Verdict,
    pub facts: Vec<Finding>,
}

/// An item, settled as far as it can be.
#[derive(Serialize)]
pub struct Report {
    pub id: &'static str,
    /// Where there are two readings, the verdict of the kinder.
    pub verdict: Verdict,
    pub statement: &'static str,
    /// What was computed, in a sentence or a few.
    pub result: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tested: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub settled_by: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remark: Option<&'static str>,
    pub command: String,
    pub seconds: f64,
    pub facts: Vec<Finding>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub readings: Vec<Reading>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub asides: Vec<Finding>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub proofs: Vec<String>,
}

/// Computes the facts of `item`, and compares them with what it states.
pub fn settle(item: &Item, lab: &mut Lab) -> anyhow::Result<Report> {
    let start = Instant::now();
    lab.begin(item.id);
    let facts = find(&item.facts, lab);
    let read = |(reading, more): &(&'static str, Vec<Fact>)| {
        let more = find(more, lab);
        Reading { reading, verdict: judge(item, facts.iter().chain(&more)), facts: more }
    };
    let readings: Vec<Reading> = item.readings.iter().map(read).collect();
    let asides = find(&item.asides, lab);
    let verdict = readings
        .iter()
        .map(|reading| reading.verdict)
        .max()
        .unwrap_or_else(|| judge(item, facts.iter()));

    let of_reading =
        |it: &Reading| format!("{} ({}): {}", it.reading, it.verdict, summary(&it.facts));
    let sentences = [summary(&facts)].into_iter().chain(readings.iter().map(of_reading));
    let besides = (!asides.is_empty()).then(|| format!("besides, {}", summary(&asides)));
    let result = sentences
        .chain(besides)
        .filter(|text| !text.is_empty())
        .map(|text| sentence(&text))
        .collect::<Vec<_>>()
        .join(" ");

    // The question that refutes the item, or else the last of those that bear on it and were solved.
    let solved =
        || facts.iter().rev().chain(asides.iter().rev()).filter(|fact| fact.found.is_some());
    let decisive = facts
        .iter()
        .filter(|fact| fact.contradicts)
        .chain(solved())
        .find_map(|fact| fact.question.as_ref());
    Ok(Report {
        id: item.id,
        verdict,
        statement: item.statement,
        result,
        tested: item.tested.clone(),
        settled_by: item.settled_by,
        remark: item.remark,
        command: decisive
            .map_or(format!("gridproof claims {}", item.id), |question| command(question)),
        seconds: start.elapsed().as_millis() as f64 / 1000.0,
        proofs: lab.take_proofs()?,
        facts,
        readings,
        asides,
    })
}

/// The command line that asks `question`.
pub fn command(question: &str) -> String {
    format!("gridproof solve {question}")
}

fn find(facts: &[Fact], lab: &mut Lab) -> Vec<Finding> {
    let find = |fact: &Fact| {
        let found = (fact.find)(lab);
        Finding {
            about: fact.about.clone(),
            stated: fact.stated.as_ref().map(ToString::to_string),
            contradicts: fact
                .stated
                .as_ref()
                .zip(found.as_ref())
                .is_some_and(|(stated, found)| !stated.agrees_with(found)),
            found,
            question: lab.take_asked().pop(),
        }
    };
    facts.iter().map(find).collect()
}

fn judge<'a>(item: &Item, mut facts: impl Iterator<Item = &'a Finding> + Clone) -> Verdict {
    if facts.clone().any(|fact| fact.contradicts) {
        return Verdict::Refuted;
    }
    match (item.scope, facts.all(|fact| fact.found.is_some())) {
        (Scope::Claim, true) => Verdict::Confirmed,
        (Scope::General, true) => Verdict::ConfirmedUpTo,
        (Scope::Question, true) => Verdict::Answered,
        _ if item.settled_by.is_some() => Verdict::Cited,
        _ => Verdict::Open,
    }
}

/// The facts that say something new. Of many that merely agree with the paper, only their number.
fn summary(facts: &[Finding]) -> String {
    const FEW: usize = 3;
    let agrees =
        |fact: &&Finding| fact.stated.is_some() && fact.found.is_some() && !fact.contradicts;
    let agreeing = facts.iter().filter(agrees).count();
    let mut parts: Vec<String> = facts
        .iter()
        .filter(|fact| agreeing <= FEW || !agrees(fact))
        .map(Finding::to_string)
        .collect();
    if agreeing > FEW {
        parts.push(format!(
            "{} {agreeing} cases are as stated",
            if parts.is_empty() { "all" } else { "the other" }
        ));
    }
    parts.join("; ")
}

fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    format!("{}{}.", letters.next().unwrap_or_default().to_uppercase(), letters.as_str())
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.about, self.found.as_deref().unwrap_or("unknown"))?;
        match &self.stated {
            Some(stated) if self.contradicts => write!(f, ", where the paper has {stated}"),
            _ => Ok(()),
        }
    }
}
