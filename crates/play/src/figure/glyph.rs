//! Outlines from the built-in font, which has chess pieces as well as letters.

use ttf_parser::{Face, OutlineBuilder};

use super::mark::{Anchor, Path, Segment, Xy};

/// The outline of `text`, with its baseline through `at`.
pub fn outline(text: &str, anchor: Anchor, at: Xy, size: f32) -> Path {
    let face = Face::parse(dejavu::sans::regular(), 0).expect("the built-in font is sound");
    let mut pen = Pen::default();
    for glyph in text.chars().map(|c| face.glyph_index(c).unwrap_or_default()) {
        face.outline_glyph(glyph, &mut pen);
        pen.advance += f32::from(face.glyph_hor_advance(glyph).unwrap_or_default());
    }
    let start = match anchor {
        Anchor::Start => 0.0,
        Anchor::Middle => pen.advance / 2.0,
        Anchor::End => pen.advance,
    };
    let scale = size / f32::from(face.units_per_em());
    pen.path.map(|(x, y)| (at.0 + (x - start) * scale, at.1 - y * scale))
}

/// Collects outlines in the font's units, each glyph to the right of the last.
#[derive(Default)]
struct Pen {
    path: Path,
    advance: f32,
    last: Xy,
}

impl Pen {
    fn reach(&mut self, x: f32, y: f32) -> Xy {
        self.last = (x, y);
        (x + self.advance, y)
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.reach(x, y);
        self.path.0.push(Segment::Move(to));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.reach(x, y);
        self.path.0.push(Segment::Line(to));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let pull = |end: f32, control: f32| (end + 2.0 * control) / 3.0;
        self.curve_to(pull(self.last.0, x1), pull(self.last.1, y1), pull(x, x1), pull(y, y1), x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let curve = Segment::Curve(self.reach(x1, y1), self.reach(x2, y2), self.reach(x, y));
        self.path.0.push(curve);
    }

    fn close(&mut self) {
        self.path.0.push(Segment::Close);
    }
}
