//! Where the audit's questions are solved, and their proofs filed.

use std::{
    collections::HashMap,
    mem,
    path::{Path, PathBuf},
    rc::Rc,
};

use gridproof::{Animals, Answer, Limits, Question, Solver, Status};
use serde_json::Value;

use crate::{files, solve};

/// Solves questions that are written as the arguments of `solve`, each once.
pub struct Lab {
    limits: Limits,
    solver: Solver,
    folder: Option<PathBuf>,
    answers: HashMap<String, Rc<Answer>>,
    item: &'static str,
    asked: Vec<String>,
    proofs: Vec<String>,
    failure: Option<anyhow::Error>,
}

impl Lab {
    /// A lab that gives each question `limits`, and writes proofs into `folder` if there is one.
    pub fn new(limits: &Limits, folder: Option<&Path>) -> Self {
        let (answers, item, asked, proofs, failure) = Default::default();
        Self {
            limits: limits.clone(),
            solver: Solver::new(limits),
            folder: folder.map(Into::into),
            answers,
            item,
            asked,
            proofs,
            failure,
        }
    }

    /// The answer to `question`, whose proof is filed if proofs are wanted.
    pub fn prove(&mut self, question: &str) -> Rc<Answer> {
        let answer = self.answer(question, self.folder.is_some());
        if let Some(proof) = &answer.proof {
            self.file(&file_stem(question), proof);
        }
        answer
    }

    /// The JSON of Harary's classification, whose proofs are filed if proofs are wanted.
    pub fn classify(&mut self) -> Option<Value> {
        self.solver = Solver::new(&self.limits);
        let animals =
            if self.folder.is_some() { Animals::prove } else { Animals::derive }(&self.limits);
        animals.proofs().for_each(|(name, proof)| self.file(name, proof));
        serde_json::to_value(&animals).ok().filter(|_| animals.status() == Status::Solved)
    }

    fn file(&mut self, stem: &str, proof: &[u8]) {
        let Some(folder) = &self.folder else { return };
        let name = format!("{}-{stem}.proof", self.item);
        let output = files::Output::new(&folder.join(&name)).map_err(Into::into);
        match output.and_then(|output| output.write(proof)) {
            Ok(()) => self.proofs.push(name),
            Err(error) => self.failure = Some(error),
        }
    }

    /// The answer to a question whose proof would be too large, or would add nothing.
    pub fn consult(&mut self, question: &str) -> Rc<Answer> {
        self.answer(question, false)
    }

    fn answer(&mut self, text: &str, proof: bool) -> Rc<Answer> {
        self.asked.push(text.into());
        if let Some(known) = self.answers.get(text).filter(|known| !proof || known.proof.is_some())
        {
            return known.clone();
        }
        let args = solve::Args::from_line(text);
        let question = args.question().expect("the audit reads no files");
        let question = if proof { Question::proof(question) } else { question };
        let answer = match args.search.time_limit {
            Some(limit) => {
                self.solver = Solver::new(&self.limits);
                gridproof::solve(&question, &self.limits.clone().time(limit))
            }
            None => self.solver.solve(&question),
        };
        let answer =
            Rc::new(answer.unwrap_or_else(|error| panic!("the audit asks `{text}`: {error}")));
        self.answers.insert(text.into(), answer.clone());
        answer
    }

    /// Starts on an item.
    pub fn begin(&mut self, item: &'static str) {
        self.item = item;
        self.asked.clear();
    }

    /// The questions asked since the last call.
    pub fn take_asked(&mut self) -> Vec<String> {
        mem::take(&mut self.asked)
    }

    /// The names of the proofs filed since the last call, unless one could not be written.
    pub fn take_proofs(&mut self) -> anyhow::Result<Vec<String>> {
        let mut names = mem::take(&mut self.proofs);
        names.sort();
        names.dedup();
        self.failure.take().map_or(Ok(names), Err)
    }
}

/// A name that every file system takes, and that differs for different questions.
fn file_stem(question: &str) -> String {
    let question = question.split(" --time-limit").next().unwrap_or_default();
    question
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-")
}
