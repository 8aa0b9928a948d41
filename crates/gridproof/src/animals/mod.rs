//! Harary's classification of the animals.

mod text;

use std::fmt;

use engine::Instant;
use engine::achievement::plane::animals::{Animal, Classification, MAX_SIDE, Nonwinner, Numbers};
use rules::achievement::Point;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::{Limits, Spelling, Status, Stop, wording};

/// Which polyominoes the first player can make, on which squares, and how fast.
///
/// It prints as the text of `gridproof animals`, and serialises as its JSON.
///
/// ```
/// use gridproof::{Animals, Limits, Status, check};
///
/// let limits = Limits::default();
/// let animals = Animals::prove(&limits);
/// assert_eq!(animals.status(), Status::Solved);
/// assert!(animals.proofs().all(|(_, proof)| check(proof, &limits).is_ok()));
/// ```
#[derive(Clone, Debug)]
pub struct Animals {
    found: Classification,
    /// What ended the work early.
    reason: Option<String>,
    nodes: u64,
    seconds: f64,
}

impl Animals {
    /// Derives the classification. The time limit is for the whole of it.
    pub fn derive(limits: &Limits) -> Self {
        Self::new(limits, false)
    }

    /// Derives the classification, with a proof of each result.
    pub fn prove(limits: &Limits) -> Self {
        Self::new(limits, true)
    }

    fn new(limits: &Limits, proofs: bool) -> Self {
        let budget = limits.budget().renewed(limits.time);
        let (start, nodes_before) = (Instant::now(), budget.nodes());
        let found = Classification::derive(proofs, &budget);
        let seconds = start.elapsed().as_micros() as f64 / 1e6;
        let reason = found.unfinished.map(|stop| stop.to_string());
        Self { found, reason, nodes: budget.nodes() - nodes_before, seconds }
    }

    /// Unknown if a limit ended the work. What was found until then holds.
    pub fn status(&self) -> Status {
        if self.found.unfinished.is_some() { Status::Unknown } else { Status::Solved }
    }

    /// The same classification, which says what limit to raise, as `spell` writes it.
    #[must_use]
    pub fn worded(self, spell: Spelling) -> Self {
        Self { reason: self.found.unfinished.map(|stop| Stop::of(stop).worded(spell)), ..self }
    }

    /// Each proof's name, such as `skinny-strong-7x7`, and the contents of its file.
    pub fn proofs(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.found.proofs.iter().map(|(name, proof)| (name.as_str(), proof.as_slice()))
    }
}

impl fmt::Display for Animals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let nodes = wording::count(self.nodes, "node");
        let page = text::page(&self.found, self.reason.as_deref());
        write!(f, "{page}\nSearched {nodes} in {:.3} s.", self.seconds)
    }
}

impl Serialize for Animals {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let found = &self.found;
        let numbers = |numbers: Option<Numbers>| {
            numbers.map(|Numbers { board, moves }| json!({"board": board, "moves": moves}))
        };
        let winners = found.winners.iter().map(|winner| {
            let facts = json!({
                "strong": numbers(winner.strong),
                "weak": numbers(winner.weak),
                "torus": numbers(winner.torus),
                "weak_torus": numbers(winner.weak_torus),
                "harary": numbers(winner.printed()),
                "economical": winner.is_economical(),
            });
            entry(&winner.animal, facts)
        });
        let nonwinners = found.nonwinners.iter().map(|Nonwinner { animal, paving }| {
            let [across, down] = paving.periods();
            let block = Point::rectangle(across.x, down.y);
            let pairs =
                block.filter_map(|at| Some([at, paving.partner(at)?])).filter(|[a, b]| a < b);
            let paving = json!({
                "periods": [[across.x, across.y], [down.x, down.y]],
                "pairs": Vec::from_iter(pairs.map(|pair| pair.map(|at| [at.x, at.y]))),
            });
            entry(animal, json!({ "paving": paving }))
        });
        let open = found.open.iter().map(|open| entry(open, json!({"blocked_up_to": MAX_SIDE})));
        let mut report = json!({
            "status": self.status(),
            "counts": found.counts,
            "winners": Vec::from_iter(winners),
            "nonwinners": Vec::from_iter(nonwinners),
            "open": Vec::from_iter(open),
            "nodes": self.nodes,
            "seconds": self.seconds,
        });
        if let Some(reason) = &self.reason {
            report["reason"] = reason.as_str().into();
        }
        report.serialize(serializer)
    }
}

/// The object `facts`, with what identifies `animal`.
fn entry(animal: &Animal, mut facts: Value) -> Value {
    facts["name"] = animal.name.as_str().into();
    facts["shape"] = animal.shape.to_string().into();
    facts["cells"] = animal.shape.cells().len().into();
    facts
}
