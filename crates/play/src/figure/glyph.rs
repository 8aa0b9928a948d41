//! Outlines from the built-in font, which has chess pieces as well as letters.

use self::Stroke::{Close, Curve, Line, Move};
use super::mark::{Anchor, Path, Segment, Xy};

/// A part of an outline, in the font's units. A curve has its control point first.
enum Stroke {
    Move(i16, i16),
    Line(i16, i16),
    Curve(i16, i16, i16, i16),
    Close,
}

/// A character, its width, and its outline.
type Glyph = (char, u16, &'static [Stroke]);

// `EM`, the font's size in its units, and `GLYPHS` in order, which end with the replacement character.
include!(concat!(env!("OUT_DIR"), "/glyphs.rs"));

/// The outline of `text`, with its baseline through `at`.
pub fn outline(text: &str, anchor: Anchor, at: Xy, size: f32) -> Path {
    let (mut path, mut width, mut last) = (Path::default(), 0.0, (0.0, 0.0));
    for character in text.chars() {
        let found = GLYPHS.binary_search_by_key(&character, |glyph| glyph.0);
        let (_, advance, strokes) = GLYPHS[found.unwrap_or(GLYPHS.len() - 1)];
        let point = |x: i16, y: i16| (width + f32::from(x), f32::from(y));
        for stroke in strokes {
            let segment;
            (segment, last) = match *stroke {
                Move(x, y) => (Segment::Move(point(x, y)), point(x, y)),
                Line(x, y) => (Segment::Line(point(x, y)), point(x, y)),
                Curve(x1, y1, x, y) => (cubic(last, point(x1, y1), point(x, y)), point(x, y)),
                Close => (Segment::Close, last),
            };
            path.0.push(segment);
        }
        width += f32::from(advance);
    }
    let start = match anchor {
        Anchor::Start => 0.0,
        Anchor::Middle => width / 2.0,
        Anchor::End => width,
    };
    path.map(|(x, y)| (at.0 + (x - start) * size / EM, at.1 - y * size / EM))
}

/// The cubic that traces a quadratic curve.
fn cubic(from: Xy, control: Xy, to: Xy) -> Segment {
    let pull = |end: Xy| ((end.0 + 2.0 * control.0) / 3.0, (end.1 + 2.0 * control.1) / 3.0);
    Segment::Curve(pull(from), pull(to), to)
}
