//! Pictures of graphs. A move is a thick edge between its two ends, and the edges that it spoils fade.

use rules::packing::Graph;

use super::{
    layout::{self, extent},
    replayed::Replayed,
};
use crate::{
    family::pieces::sum_of_sheets,
    figure::{Choice, Mark, Path, Scene, Spot, Style, Tint, Xy},
};

const RADIUS: f32 = 0.3;

pub fn draw(scene: &mut Scene, game: &Replayed, graphs: &[Graph], style: Style) {
    let Replayed { start, now, record, .. } = game;
    let places = arranged(scene, graphs, style);
    let line = |ends: &[usize]| Path::through(ends.iter().map(|&end| places[end]));
    let along = |ends: &[usize], share: f32| {
        let (from, to) = (places[ends[0]], places[ends[1]]);
        (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1))
    };
    let spoilt = start.pieces().filter(|(_, edge)| edge.cells.iter().any(|&end| !now.free[end]));
    scene.ground.push(
        spoilt.map(|(_, edge)| line(&edge.cells)).collect::<Path>().stroked(Tint::Rule, 0.04),
    );
    scene.ground.push(
        now.pieces().map(|(_, edge)| line(&edge.cells)).collect::<Path>().stroked(Tint::Ink, 0.05),
    );

    // Each vertex has a rim, a face and a name. One player's are solid and the other's are outlined.
    let plain = |&free| {
        if free {
            [Tint::Ink, Tint::Cell, Tint::Ink]
        } else {
            [Tint::Rule, Tint::Paper, Tint::Label]
        }
    };
    let mut tints = Vec::from_iter(start.free.iter().map(plain));
    for (index, (ends, turn)) in game.played.iter().zip(record.turns()).enumerate() {
        let [strong, soft] = Tint::of(turn.player);
        let tint = if strong == Tint::Two {
            [strong, soft, strong]
        } else {
            [strong, strong, Tint::Paper]
        };
        ends.iter().for_each(|&end| tints[end] = tint);
        scene.pieces.extend([line(ends).stroked(strong, 0.44), line(ends).stroked(tint[1], 0.32)]);
        scene.number(index, record, style, along(ends, 0.5), tint[2]);
    }
    let names = graphs.iter().flat_map(|graph| &graph.names);
    for (vertex, (name, [rim, face, ink])) in names.zip(tints).enumerate() {
        let (at, length) = (places[vertex], name.chars().count() as f32);
        // A long name gets a long vertex.
        let reach = if style.labels { (0.085 * length - 0.2).max(0.0) } else { 0.0 };
        let disc = Path::pad((at.0 - reach, at.1), (at.0 + reach, at.1), RADIUS, RADIUS);
        scene.pieces.extend([disc.clone().filled(face), disc.stroked(rim, 0.05)]);
        scene.pieces.extend(style.labels.then(|| Mark::text(name, at, 0.28, ink)));
        scene.spots.push(Spot { name: start.lists.name(&[vertex]), at });
        scene.include((at.0 - reach - RADIUS, at.1 - RADIUS));
        scene.include((at.0 + reach + RADIUS, at.1 + RADIUS));
    }

    // An edge is pointed at just off its middle, since edges that cross often have the same one.
    let first = scene.spots.len();
    scene.spots.extend(
        game.offered
            .iter()
            .map(|ends| Spot { name: start.lists.name(ends), at: along(ends, 0.44) }),
    );
    scene.offer(game.offered.iter().enumerate().map(|(index, ends)| Choice {
        name: start.lists.name(ends),
        spots: vec![first + index],
        ghost: line(ends).stroked(Tint::of(record.mover())[0], 0.44),
        piece: None,
    }));
}

/// The place of every vertex, with the graphs of a sum side by side.
fn arranged(scene: &mut Scene, graphs: &[Graph], style: Style) -> Vec<Xy> {
    let layouts = Vec::from_iter(graphs.iter().map(layout::places));
    let sizes = layouts
        .iter()
        .map(|places| extent(places))
        .map(|(x, y)| (y.ceil() as usize + 1, x.ceil() as usize + 1));
    let sheets = sum_of_sheets(scene, sizes.collect(), style);
    let centred = layouts.iter().zip(sheets).flat_map(|(places, sheet)| {
        let (width, height) = extent(places);
        let corner = match graphs.len() {
            1 => (RADIUS, RADIUS),
            _ => (
                sheet.corner.0.midpoint(sheet.far().0 - width),
                sheet.corner.1.midpoint(sheet.far().1 - height),
            ),
        };
        places.iter().map(move |at| (corner.0 + at.0, corner.1 + at.1))
    });
    centred.collect()
}
