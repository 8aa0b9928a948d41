//! The thermograph of a partisan game. As is the custom, larger values lie to the left.

use values::{Dyadic, Game};

use super::{
    mark::{Anchor, Mark, Path, Tint, Xy},
    scene::Scene,
};

const WIDTH: f32 = 5.0;
const HEIGHT: f32 = 3.0;
const MAST: f32 = 1.0;
const TEXT: f32 = 0.4;

impl Scene {
    /// The thermograph of `game`.
    pub fn thermograph(game: &Game) -> Self {
        let levels = game.thermograph();
        let corners: Vec<_> = levels.iter().map(|level| level.map(Dyadic::to_f64)).collect();
        let ([_, left, right], [heat, mean, _]) = (corners[0], corners[corners.len() - 1]);
        // One scale for both axes keeps the walls at 45 degrees.
        let scale = 1.0 / f64::max((left - right) / f64::from(WIDTH), heat / f64::from(HEIGHT));
        let scale = if scale.is_finite() { scale } else { 1.0 };
        let place = |heat: f64, stop: f64| -> Xy {
            let middle = left.midpoint(right);
            (WIDTH / 2.0 + ((middle - stop) * scale) as f32, -(heat * scale) as f32)
        };
        let wall = |side: usize| corners.iter().map(move |corner| place(corner[0], corner[side]));
        let foot = place(heat, mean);
        let tip = (foot.0, foot.1 - MAST);
        let (west, east) = (-0.4, WIDTH + 0.4);

        let mut scene = Self { title: format!("The thermograph of {game}"), ..Self::default() };
        scene.ground = vec![
            Path::through(wall(1).chain(wall(2).rev())).closed().filled(Tint::Zone),
            Path::through([(west, foot.1), foot]).dashed(Tint::Rule, 0.03),
            Path::through([(foot.0, 0.0), foot]).dashed(Tint::Rule, 0.03),
            Path::through([(west, tip.1), (west, 0.0), (east, 0.0)]).stroked(Tint::Label, 0.035),
            Path::through(wall(1)).stroked(Tint::One, 0.08),
            Path::through(wall(2)).stroked(Tint::Two, 0.08),
            Path::through([foot, tip]).stroked(Tint::Ink, 0.08),
            Path::through([(tip.0 - 0.14, tip.1 + 0.2), tip, (tip.0 + 0.14, tip.1 + 0.2)])
                .stroked(Tint::Ink, 0.08),
        ];
        scene.include((east, 0.0));
        scene.include((west, tip.1));

        let mut write = |text: &dyn ToString, anchor: Anchor, at: Xy| {
            let text = text.to_string();
            let length = 0.62 * TEXT * text.len() as f32;
            let reach = if anchor == Anchor::Middle { length / 2.0 } else { length };
            scene
                .include((at.0 + if anchor == Anchor::Start { reach } else { -reach }, at.1 + 0.1));
            scene.include((at.0 + if anchor == Anchor::End { -reach } else { reach }, at.1));
            scene.pieces.push(Mark::anchored(text, anchor, at, TEXT, Tint::Ink));
        };
        let mut written = f32::INFINITY;
        for (corner, [heat, ..]) in corners.iter().zip(levels).rev() {
            let y = place(corner[0], mean).1;
            if (y - written).abs() > TEXT {
                write(heat, Anchor::End, (west - 0.15, y));
                written = y;
            }
        }
        let [_, left_stop, right_stop] = &levels[0];
        if left == right {
            write(left_stop, Anchor::Middle, (place(0.0, left).0, 0.4));
        } else {
            write(left_stop, Anchor::End, (place(0.0, left).0 + 0.1, 0.4));
            write(right_stop, Anchor::Start, (place(0.0, right).0 - 0.1, 0.4));
        }
        write(
            &format!("mean {}", levels[levels.len() - 1][1]),
            Anchor::Start,
            (tip.0 + 0.3, tip.1 + 0.35),
        );
        scene
    }
}
