//! Nim in play. Its picture has a row of counters for each heap. A move takes counters from the right.

use proof::Plan;
use rules::{Game, InputError, Move, placement::Nim};

use super::seam::{Family, MAX_MOVES, Region};
use crate::{
    deadline::Deadline,
    figure::{Anchor, Mark, Path, Scene, Spot, Style, Tint, sheet::LABEL},
    record::Record,
};

const MAX_HEAPS: usize = 100;
const MAX_HEAP: u64 = 100;
const COUNTER: f32 = 0.36;

impl Family for Nim {
    fn cells(&self) -> Option<usize> {
        Some(self.heaps.len())
    }

    fn settle_mover(&mut self) {}

    fn has_values(&self) -> bool {
        true
    }

    fn regions(&self) -> Vec<Region> {
        Vec::new()
    }

    fn ranked(&self, _: Deadline) -> Vec<Move> {
        self.legal_moves().take(MAX_MOVES).collect()
    }

    fn draw(
        &self,
        scene: &mut Scene,
        record: &Record,
        style: Style,
        _: Option<&Plan>,
    ) -> Result<(), InputError> {
        draw(scene, self, record, style)
    }

    fn goal(&self) -> Option<Scene> {
        None
    }
}

fn draw(scene: &mut Scene, start: &Nim, record: &Record, style: Style) -> Result<(), InputError> {
    let longest = start.heaps.iter().copied().max().unwrap_or_default();
    if start.heaps.len() > MAX_HEAPS || longest > MAX_HEAP {
        let cause = format!("a picture holds at most {MAX_HEAPS} heaps of {MAX_HEAP}");
        return Err(InputError::new("heaps", cause, "3,4,5"));
    }
    let centre = |heap: usize, counter: u64| (counter as f32 + 0.5, heap as f32 * 1.15 + 0.5);
    for (heap, &size) in start.heaps.iter().enumerate() {
        let (first, last) = (centre(heap, 0), centre(heap, size.max(1) - 1));
        let tray = Path::pad(first, last, 0.5, 0.5);
        scene.ground.extend([tray.clone().filled(Tint::Cell), tray.stroked(Tint::Rule, 0.03)]);
        scene.include((last.0 + 0.5, last.1 + 0.5));
        scene.include((if style.labels { -0.7 } else { 0.0 }, 0.0));
        let label = Mark::anchored(heap + 1, Anchor::End, (-0.2, first.1), LABEL, Tint::Label);
        scene.ground.extend(style.labels.then_some(label));
    }

    let mut heaps = start.clone();
    for (index, turn) in record.turns().iter().enumerate() {
        let (heap, count) = heaps.legal(&turn.step).expect("it was played before");
        let last = centre(heap, heaps.heaps[heap] - 1);
        heaps.heaps[heap] -= count;
        let first = centre(heap, heaps.heaps[heap]);
        let tint = Tint::of(turn.player)[0];
        let taken = Path::pad(first, last, COUNTER, COUNTER);
        let draw = if tint == Tint::One { Path::stroked } else { Path::dashed };
        scene.pieces.push(draw(taken, tint, 0.04));
        scene.number(index, record, style, (first.0.midpoint(last.0), first.1), tint);
    }

    let mut ends = Vec::new();
    for (heap, &size) in heaps.heaps.iter().enumerate() {
        for counter in 0..size {
            let at = centre(heap, counter);
            scene.pieces.push(Path::circle(at, COUNTER).filled(Tint::Hole));
            scene.spots.push(Spot { name: Move::Take { heap, count: size - counter }, at });
            ends.push(centre(heap, size - 1));
        }
    }
    if style.playable {
        let tint = Tint::of(record.mover())[0];
        scene.offer_spots(|index, at| Some(Path::pad(at, ends[index], 0.45, 0.45).filled(tint)));
    }
    Ok(())
}
