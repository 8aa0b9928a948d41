//! What a paper says, put so that a computation can agree or disagree with it.

use std::{
    fmt::{self, Display},
    time::Duration,
};

use crate::Answer;

use super::auditor::Auditor;

/// One claim or question of the papers. It holds what the paper states, and no verdict.
pub struct Item {
    pub id: &'static str,
    /// The claim or question, in our words.
    pub statement: &'static str,
    pub scope: Scope,
    /// The question whose position shows the item best, as arguments of `solve`.
    pub position: &'static str,
    /// The facts that every reading needs.
    pub facts: Vec<Fact>,
    /// Where the text can be read in two ways: each way, with the further facts that it needs.
    pub readings: Vec<(&'static str, Vec<Fact>)>,
    /// What was computed besides. It has no part in the verdict.
    pub asides: Vec<Fact>,
    /// How far a general statement is tested, and what carries it further.
    pub tested: Option<String>,
    /// Who has settled it, in case gridproof cannot.
    pub settled_by: Option<&'static str>,
    /// Credit, or a reading aid.
    pub remark: Option<&'static str>,
}

/// How much an item's facts settle, once all are found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// A claim, all of which they cover.
    Claim,
    /// A claim about infinitely many boards, some of which they cover.
    General,
    /// A question, which they answer.
    Question,
    /// A question that no finite computation answers.
    Theory,
}

impl Item {
    pub fn new(
        scope: Scope,
        id: &'static str,
        statement: &'static str,
        position: &'static str,
    ) -> Self {
        let (facts, readings, asides) = Default::default();
        Self {
            id,
            statement,
            scope,
            position,
            facts,
            readings,
            asides,
            tested: None,
            settled_by: None,
            remark: None,
        }
    }

    pub fn facts(mut self, facts: impl IntoIterator<Item = Fact>) -> Self {
        self.facts.extend(facts);
        self
    }

    pub fn reading(mut self, name: &'static str, facts: impl IntoIterator<Item = Fact>) -> Self {
        self.readings.push((name, facts.into_iter().collect()));
        self
    }

    pub fn asides(mut self, facts: impl IntoIterator<Item = Fact>) -> Self {
        self.asides.extend(facts);
        self
    }

    pub fn tested(self, how_far: impl Display) -> Self {
        Self { tested: Some(how_far.to_string()), ..self }
    }

    pub fn settled_by(self, source: &'static str) -> Self {
        Self { settled_by: Some(source), ..self }
    }

    pub fn remark(self, remark: &'static str) -> Self {
        Self { remark: Some(remark), ..self }
    }
}

/// What a paper says that a fact is.
#[derive(Clone)]
pub enum Stated {
    Is(String),
    AtMost(u64),
}

impl Stated {
    pub fn agrees_with(&self, found: &str) -> bool {
        match self {
            Self::Is(stated) => stated == found,
            Self::AtMost(most) => found.parse().is_ok_and(|found: u64| found <= *most),
        }
    }
}

impl Display for Stated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Is(stated) => f.write_str(stated),
            Self::AtMost(most) => write!(f, "at most {most}"),
        }
    }
}

/// A computation, which gives `None` if it runs into a limit.
type Finder = dyn Fn(&mut Auditor) -> Option<String> + Send + Sync;

/// Something to compute, with what the paper says of it, if anything.
pub struct Fact {
    pub about: String,
    pub stated: Option<Stated>,
    pub find: Box<Finder>,
    /// Its own time limit, if it is not expected to finish.
    pub attempt: Option<Duration>,
}

impl Fact {
    pub fn new(
        about: impl Display,
        find: impl Fn(&mut Auditor) -> Option<String> + Send + Sync + 'static,
    ) -> Self {
        Self { about: about.to_string(), stated: None, find: Box::new(find), attempt: None }
    }

    /// The paper says that it is `stated`.
    pub fn is(self, stated: impl Display) -> Self {
        Self { stated: Some(Stated::Is(stated.to_string())), ..self }
    }

    /// The paper says that it is at most `most`.
    pub fn at_most(self, most: u64) -> Self {
        Self { stated: Some(Stated::AtMost(most)), ..self }
    }

    /// One field of the answer to `question`.
    fn field(
        name: &str,
        question: impl Display,
        option: &'static str,
        read: fn(&Answer) -> Option<String>,
    ) -> Self {
        let question = question.to_string();
        let about = format!("{name} of `{question}`");
        Self::new(about, move |auditor| read(&auditor.prove(&format!("{question}{option}"))))
    }
}

/// Who wins `question`.
pub fn winner(question: impl Display) -> Fact {
    Fact::field("winner", question, "", |answer| Some(answer.winner?.to_string()))
}

/// Who wins `question`, and in how many further turns: `O in 7`, or `draw`.
pub fn quickest(question: impl Display) -> Fact {
    Fact::field("quickest win", question, " --shortest", |answer| {
        answer.reason.is_none().then_some(())?;
        Some(format!(
            "{}{}",
            answer.winner?,
            answer.length.map_or(String::new(), |turns| format!(" in {turns}"))
        ))
    })
}

/// The winning moves of `question`.
pub fn winning_moves(question: impl Display) -> Fact {
    Fact::field("winning moves", question, " --all-moves", |answer| {
        Some(answer.winning_moves.as_ref()?.join(" "))
    })
}

/// The exact score of `question`.
pub fn score(question: impl Display) -> Fact {
    Fact::field("score", question, "", |answer| Some(answer.score?.to_string()))
}

/// The bounds on the score of `question`, which meet if it is known.
pub fn score_bounds(question: impl Display) -> Fact {
    Fact::field("score", question, "", |answer| {
        match (answer.score, answer.score_at_least, answer.score_at_most) {
            (Some(score), ..) => Some(score.to_string()),
            (_, Some(least), Some(most)) => Some(format!("from {least} to {most}")),
            (_, Some(least), None) => Some(format!("at least {least}")),
            (_, None, most) => Some(format!("at most {}", most?)),
        }
    })
}

/// Words joined by blanks, if every one is known.
pub fn list(words: impl IntoIterator<Item = Option<impl Display>>) -> Option<String> {
    Some(
        words
            .into_iter()
            .map(|word| Some(word?.to_string()))
            .collect::<Option<Vec<_>>>()?
            .join(" "),
    )
}

/// How far the audit goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Quick,
    Deep,
}

impl Depth {
    pub fn pick<T>(self, quick: T, deep: T) -> T {
        if self == Self::Deep { deep } else { quick }
    }

    /// A fact that is not expected to be found, with a time limit of its own.
    pub fn attempt(self, fact: Fact) -> Fact {
        Fact { attempt: Some(Duration::from_secs(self.pick(2, 120))), ..fact }
    }
}
