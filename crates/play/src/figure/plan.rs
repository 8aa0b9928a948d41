//! A proof's current card, zone or pairing, drawn on the board.

use std::collections::HashMap;

use proof::Plan;
use rules::Move;

use super::{
    mark::{Path, Segment, Tint, Xy},
    scene::Scene,
};

/// Draws the part of `plan` that lies within the scene: a dotted wash for the zone, a frame for
/// each held cell, and a tie for each pair.
pub fn draw(scene: &mut Scene, plan: &Plan) {
    let places: HashMap<&Move, Xy> = scene.spots.iter().map(|spot| (&spot.name, spot.at)).collect();
    let place = |name: &Move| places.get(name).copied();
    let each = |names: &[Move], path: fn(Xy) -> Path| {
        names.iter().filter_map(place).map(path).collect::<Path>()
    };
    let pairs = plan.pairs.iter().filter_map(|[a, b]| Some([place(a)?, place(b)?]));
    let ends = pairs.clone().flatten().map(|at| Path::circle(at, 0.13));
    let marks = [
        each(&plan.zone, |at| Path::pad(at, at, 0.46, 0.08)).filled(Tint::Zone),
        each(&plan.zone, |at| Path::circle(at, 0.055)).filled(Tint::Plan),
        each(&plan.held, |at| Path::pad(at, at, 0.46, 0.08)).stroked(Tint::Plan, 0.07),
        pairs.map(tie).collect::<Path>().stroked(Tint::Plan, 0.07),
        ends.collect::<Path>().filled(Tint::Plan),
    ];
    scene.ground.extend(marks);
}

/// A line between neighbours, and otherwise an arc that passes beside the cells between.
pub fn tie([from, to]: [Xy; 2]) -> Path {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let length = dx.hypot(dy);
    let bulge = if length < 1.5 { 0.0 } else { 0.5 / length };
    let control = |part: f32| (from.0 + dx * part - dy * bulge, from.1 + dy * part + dx * bulge);
    Path(vec![Segment::Move(from), Segment::Curve(control(0.25), control(0.75), to)])
}
