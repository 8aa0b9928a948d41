//! A scene as PNG. Its text is set in the built-in font, so it is the same on every machine.

use std::io::Write;

use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};

use super::{
    glyph,
    mark::{Mark, PIXELS, Path, Segment, Tint},
    scene::Scene,
};

/// The longest side in pixels.
const LARGEST: f32 = 3000.0;
/// The rows that are painted at a time, so that a large figure takes little memory.
const BAND: u32 = 128;

pub fn write(scene: &Scene) -> Vec<u8> {
    // Twice the SVG's size is sharp in print.
    let scale = (2.0 * PIXELS).min(LARGEST / scene.width().max(scene.height()));
    let [width, height] =
        [scene.width(), scene.height()].map(|length| ((length * scale).round() as u32).max(1));
    let mut file = Vec::new();
    let mut encode = || {
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        let mut rows = writer.stream_writer()?;
        for top in (0..height).step_by(BAND as usize) {
            let mut band = Pixmap::new(width, BAND.min(height - top)).expect("it has a size");
            paint_band(&mut band, scene, scale, top as f32);
            rows.write_all(band.data())?;
        }
        rows.finish().and_then(|()| writer.finish())
    };
    encode().expect("writing to memory cannot fail");
    file
}

/// Paints the rows of the scene from `first_row` down.
fn paint_band(band: &mut Pixmap, scene: &Scene, scale: f32, first_row: f32) {
    band.fill(colour(Tint::Paper));
    let (left, top) = scene.bounds[0];
    let convert =
        |path: &Path| convert(&path.map(|(x, y)| ((x - left) * scale, (y - top) * scale)));
    let shift = Transform::from_translate(0.0, -first_row);
    let rows = first_row..first_row + band.height() as f32;
    let fill = |band: &mut Pixmap, path: &Path, tint: Tint| {
        if let Some(path) = convert(path) {
            band.fill_path(&path, &paint(tint), FillRule::Winding, shift, None);
        }
    };
    for mark in scene.marks() {
        match mark {
            Mark::Fill { path, tint } => fill(band, path, *tint),
            Mark::Text { text, at, size, anchor, tint } => {
                let [above, below] = [at.1 - size, at.1 + size].map(|y| (y - top) * scale);
                if below >= rows.start && above <= rows.end {
                    fill(band, &glyph::outline(text, *anchor, *at, *size), *tint);
                }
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
                    band.stroke_path(&path, &paint(*tint), &stroke, shift, None);
                }
            }
        }
    }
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
