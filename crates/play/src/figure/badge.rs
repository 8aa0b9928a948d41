//! The outcome of a move, drawn where it would be played.

use rules::Outcome;
use serde::Deserialize;

use super::{
    mark::{Mark, Path, Tint, Xy},
    scene::Scene,
};

const RADIUS: f32 = 0.24;

/// A disc for a win, a square for a draw and a diamond for a loss, round a short text.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Badge {
    at: Xy,
    outcome: Outcome,
    text: String,
}

impl Badge {
    /// Whether it lies within `scene`, and its text within it.
    pub fn fits(&self, scene: &Scene) -> bool {
        let [(left, top), (right, bottom)] = scene.bounds;
        (left - 1.5..=right + 1.5).contains(&self.at.0)
            && (top - 1.5..=bottom + 1.5).contains(&self.at.1)
            && self.text.chars().count() <= 4
            && !self.text.contains(char::is_control)
    }

    pub fn marks(&self) -> [Mark; 3] {
        let ((x, y), reach) = (self.at, 1.15 * RADIUS);
        let corners = [(x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y)];
        let (shape, [fill, ink]) = match self.outcome {
            Outcome::Win => (Path::circle(self.at, RADIUS), [Tint::Ink, Tint::Paper]),
            Outcome::Draw => (Path::pad(self.at, self.at, 0.2, 0.02), [Tint::Paper, Tint::Ink]),
            Outcome::Loss => (Path::through(corners).closed(), [Tint::Paper, Tint::Label]),
        };
        let size = 0.5 / self.text.chars().count().max(2) as f32;
        [
            shape.clone().filled(fill),
            shape.stroked(ink, 0.02),
            Mark::text(&self.text, self.at, size, ink),
        ]
    }
}
