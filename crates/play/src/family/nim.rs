//! Nim in play. Its picture has a tray of counters for each heap. A move takes the last of them.

use std::ops::Range;

use proof::Plan;
use rules::{Game, InputError, Move, placement::Nim};

use super::seam::{Family, MAX_MOVES, Region};
use crate::{
    deadline::Deadline,
    figure::{Anchor, Mark, Path, Scene, Spot, Style, Tint, Xy, sheet::LABEL},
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

/// Where the counters lie. A large heap fills several rows, so that its counters stay large.
struct Trays {
    width: u64,
    tops: Vec<f32>,
}

impl Trays {
    fn new(heaps: &[u64]) -> Self {
        let width = if heaps.iter().sum::<u64>() > 250 { 20 } else { 10 };
        let below = |top: &mut f32, size: &u64| {
            Some(std::mem::replace(top, *top + size.div_ceil(width).max(1) as f32 + 0.3))
        };
        Self { width, tops: heaps.iter().scan(0.0, below).collect() }
    }

    fn centre(&self, heap: usize, counter: u64) -> Xy {
        let (row, column) = (counter / self.width, counter % self.width);
        (column as f32 + 0.5, self.tops[heap] + row as f32 + 0.5)
    }

    /// An outline round some counters, in each row that they reach.
    fn outline(&self, heap: usize, counters: Range<u64>, reach: f32) -> Path {
        let in_row = |row: u64| {
            let (first, end) = (row * self.width, (row + 1) * self.width);
            let ends = [first.max(counters.start), end.min(counters.end) - 1];
            let [from, to] = ends.map(|counter| self.centre(heap, counter));
            Path::pad(from, to, reach, reach)
        };
        (counters.start / self.width..counters.end.div_ceil(self.width)).map(in_row).collect()
    }
}

fn draw(scene: &mut Scene, start: &Nim, record: &Record, style: Style) -> Result<(), InputError> {
    if start.heaps.len() > MAX_HEAPS || start.heaps.iter().any(|&size| size > MAX_HEAP) {
        let cause = format!("a picture holds at most {MAX_HEAPS} heaps of {MAX_HEAP}");
        return Err(InputError::new("heaps", cause, "3,4,5"));
    }
    let trays = Trays::new(&start.heaps);
    let mut heaps = start.clone();
    for (index, turn) in record.turns().iter().enumerate() {
        let (heap, count) = heaps.legal(&turn.step).expect("it was played before");
        heaps.heaps[heap] -= count;
        let (left, tint) = (heaps.heaps[heap], Tint::of(turn.player)[0]);
        let draw = if tint == Tint::One { Path::stroked } else { Path::dashed };
        scene.pieces.push(draw(trays.outline(heap, left..left + count, COUNTER), tint, 0.04));
        scene.number(index, record, style, trays.centre(heap, left), tint);
    }

    let mut taken = Vec::new();
    for (heap, (&size, &left)) in start.heaps.iter().zip(&heaps.heaps).enumerate() {
        let first = trays.centre(heap, 0);
        let far = (size.clamp(1, trays.width) as f32 - 0.5, trays.centre(heap, size.max(1) - 1).1);
        let tray = Path::pad(first, far, 0.5, 0.5);
        scene.ground.extend([tray.clone().filled(Tint::Cell), tray.stroked(Tint::Rule, 0.03)]);
        scene.include((0.0, 0.0));
        scene.include((far.0 + 0.5, far.1 + 0.5));
        if style.labels {
            // A tall picture is shown smaller, so its labels grow, until they would overlap.
            let extent = (trays.width as f32).max(trays.tops[trays.tops.len() - 1]);
            let size = (LABEL * extent / 8.0).min(1.2);
            let (name, count) = ((-0.2, first.1), (far.0 + 0.7, first.1));
            scene.ground.push(Mark::anchored(heap + 1, Anchor::End, name, size, Tint::Label));
            let text = format!("{left} left");
            scene.include((name.0 - 1.3 * size, name.1));
            scene.include((count.0 + 0.55 * size * text.len() as f32, count.1));
            scene.ground.push(Mark::anchored(text, Anchor::Start, count, size, Tint::Ink));
        }
        for counter in 0..left {
            let at = trays.centre(heap, counter);
            scene.pieces.push(Path::circle(at, COUNTER).filled(Tint::Hole));
            scene.spots.push(Spot { name: Move::Take { heap, count: left - counter }, at });
            taken.push((heap, counter..left));
        }
    }
    if style.playable {
        let tint = Tint::of(record.mover())[0];
        scene.offer_spots(|index, _| {
            let (heap, counters) = taken[index].clone();
            Some(trays.outline(heap, counters, 0.45).filled(tint))
        });
    }
    Ok(())
}
