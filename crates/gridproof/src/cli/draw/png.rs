//! A scene as PNG. Its text is set in the built-in font, so it is the same on every machine.

use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};

use super::PIXELS;
use crate::scene::{Mark, Path, Scene, Segment, Tint, glyph};

/// The longest side in pixels.
const LARGEST: f32 = 3000.0;

pub fn write(scene: &Scene) -> Vec<u8> {
    // Twice the SVG's size is sharp in print.
    let scale = (2.0 * PIXELS).min(LARGEST / scene.width().max(scene.height()));
    let pixels = |length: f32| ((length * scale).round() as u32).max(1);
    let mut canvas =
        Pixmap::new(pixels(scene.width()), pixels(scene.height())).expect("it has a size");
    canvas.fill(colour(Tint::Paper));
    let (left, top) = scene.bounds[0];
    let convert =
        |path: &Path| convert(&path.map(|(x, y)| ((x - left) * scale, (y - top) * scale)));
    let fill = |canvas: &mut Pixmap, path: &Path, tint: Tint| {
        if let Some(path) = convert(path) {
            canvas.fill_path(&path, &paint(tint), FillRule::Winding, Transform::identity(), None);
        }
    };
    for mark in scene.marks() {
        match mark {
            Mark::Fill { path, tint } => fill(&mut canvas, path, *tint),
            Mark::Text { text, at, size, anchor, tint } => {
                fill(&mut canvas, &glyph::outline(text, *anchor, *at, *size), *tint);
            }
            Mark::Stroke { path, tint, width, dashed } => {
                let stroke = Stroke {
                    width: width * scale,
                    line_cap: LineCap::Round,
                    line_join: LineJoin::Round,
                    dash: StrokeDash::new(vec![Mark::DASH * scale; 2], 0.0).filter(|_| *dashed),
                    ..Stroke::default()
                };
                if let Some(path) = convert(path) {
                    canvas.stroke_path(&path, &paint(*tint), &stroke, Transform::identity(), None);
                }
            }
        }
    }
    canvas.encode_png().expect("writing to memory cannot fail")
}

fn colour(tint: Tint) -> Color {
    let [_, red, green, blue] = tint.rgb().to_be_bytes();
    Color::from_rgba8(red, green, blue, u8::MAX)
}

fn paint(tint: Tint) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(colour(tint));
    paint
}

/// The same path for the rasteriser, unless it is empty.
fn convert(path: &Path) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    for segment in &path.0 {
        match *segment {
            Segment::Move((x, y)) => builder.move_to(x, y),
            Segment::Line((x, y)) => builder.line_to(x, y),
            Segment::Curve(a, b, (x, y)) => builder.cubic_to(a.0, a.1, b.0, b.1, x, y),
            Segment::Close => builder.close(),
        }
    }
    builder.finish()
}
